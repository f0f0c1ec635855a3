// What JupyterLab loads. A bundler usually writes this file, but all that JupyterLab asks of it is
// `init`, which is handed the packages that extensions share, and `get`, which returns the plugin.
(() => {
  const beside = ((address) => (name) => new URL(name, address).href)(document.currentScript.src);
  let packages;
  const shared = async (name) => (await Object.values(packages[name])[0].get())();

  async function get() {
    const [{ IDeckManager }, { Dialog }, { NotebookActions, NotebookPanel }, { Signal }] =
      await Promise.all(
        [
          "@deathbeds/jupyterlab-deck",
          "@jupyterlab/apputils",
          "@jupyterlab/notebook",
          "@lumino/signaling",
        ].map(shared),
      );
    const [{ Presenter }, { takeKeys }] = await Promise.all(
      ["presenter.js", "keys.js"].map((name) => import(beside(name))),
    );
    const plugin = {
      id: "coursetools-slides:plugin",
      autoStart: true,
      requires: [IDeckManager],
      activate(app, decks) {
        const lab = { app, decks, Dialog, NotebookActions, NotebookPanel, Signal };
        const presenter = new Presenter(lab);
        decks.addPresenter(presenter);
        takeKeys(lab, presenter);
      },
    };
    return () => ({ __esModule: true, default: plugin });
  }

  for (const name of ["sliders.css", "slides.css"]) {
    const link = { rel: "stylesheet", href: beside(name) };
    document.head.append(Object.assign(document.createElement("link"), link));
  }
  // ipywidgets gives a slider's handle no name for a screen reader.
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches?.(".widget-slider .noUi-handle"))
      target.ariaLabel = target.closest(".widget-slider").querySelector(".widget-label").textContent;
  });
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["coursetools-slides"] = { init: (scope) => (packages = scope), get };
})();
