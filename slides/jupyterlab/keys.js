// While the deck is on, every key comes here first, and JupyterLab sees only those that are passed on.

const CLICKER = { PageDown: "forward", PageUp: "back" };
const STEPS = {
  ...CLICKER,
  ArrowRight: "forward",
  ArrowDown: "forward",
  " ": "forward",
  ArrowLeft: "back",
  ArrowUp: "back",
};
const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
const CONTROL = ".jp-deck-mod-visible :is(a, button, summary, input, select, textarea, .noUi-handle)";

export function takeKeys({ app, decks, Dialog }, presenter) {
  const body = document.body;
  let clicked = false; // whether a code cell was clicked since the last key
  let last = null; // the last notebook that had the keys

  // Each of these returns what a key does: a function, "browser" for only what the browser does
  // with it, or nothing, which leaves it to JupyterLab.
  function anywhere(event) {
    if (body.classList.contains("ct-blank")) return () => body.classList.remove("ct-blank");
    // A clicker's start button. A browser may refuse the full screen.
    if (event.key === "F5") return () => body.parentElement.requestFullscreen().catch(() => {});
    if (event.key === "Escape" && event.shiftKey) return () => decks.stop();
    if (event.key in CLICKER && !event.ctrlKey) return () => step(CLICKER[event.key]);
    if (decks.activePresenter !== presenter) return;
    if (event.target.closest(".jp-Dialog, .lm-Menu, .lm-CommandPalette")) return;
    if (!presenter.panel) return "browser"; // a lesson is still opening
    if (event.key === "Escape") return () => presenter.release();
    if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey))
      return () => presenter.run();
    if (event.target.matches(".cm-content")) return inEditor(event);
    if (event.key === "Tab" && !event.ctrlKey) return () => tab(event);
    return event.target.matches(":read-write") ? undefined : onSlide(event);
  }

  function inEditor({ key, code, ctrlKey, metaKey, shiftKey }) {
    if (code === "Minus" && shiftKey && (ctrlKey || metaKey)) return "browser"; // splits the cell
    if (document.querySelector(".jp-Completer:not(.lm-mod-hidden)")) return;
    // At an editor's edge, an arrow would go on into the next cell.
    const { editor } = presenter.panel.content.activeCell;
    const edge = { ArrowUp: 0, ArrowDown: editor.lineCount - 1 }[key];
    if (editor.getCursorPosition().line === edge) return () => {};
  }

  function onSlide({ key, code, target, ctrlKey, metaKey, altKey, shiftKey }) {
    if (ctrlKey || metaKey) {
      const savesOrOpensPalette = code === (shiftKey ? "KeyC" : "KeyS");
      return savesOrOpensPalette ? undefined : "browser";
    }
    if (target.matches(".noUi-handle") && !shiftKey && /^(Arrow|Home|End)/.test(key)) return;
    if (target.matches("input, select") && /^(Arrow| )/.test(key)) return "browser";
    if (key === " " && shiftKey) return () => step("back");
    if (key in STEPS) return () => step(STEPS[key]);
    if (key === "Enter" && target.matches(CONTROL)) return "browser";
    if (key === "Enter") return clicked ? () => presenter.edit() : () => {};
    const blank = () => body.classList.add("ct-blank");
    const others = {
      b: blank,
      ".": blank,
      c: () => presenter.switchPath(),
      f2: () => presenter.edit(),
      home: () => presenter.show(0),
      end: () => presenter.show(Infinity),
    };
    return (!altKey && others[key.toLowerCase()]) || "browser";
  }

  function step(direction) {
    Dialog.tracker.forEach((dialog) => dialog.reject());
    app.contextMenu.menu.close();
    // A link may have led to a file that has no slides.
    if (!decks.activePresenter && last) decks.activateWidget(last);
    else void decks.go(direction);
  }

  // Go round the slide's controls. Past the last, the browser's address bar would get the keys.
  function tab({ target, shiftKey }) {
    const usable = document.querySelectorAll(`${CONTROL}:not([disabled], [disabled] *)`);
    const controls = [...usable].filter((control) => control.checkVisibility());
    if (shiftKey) controls.reverse();
    (controls[controls.indexOf(target) + 1] ?? controls[0])?.focus();
  }

  function listen(type, listener) {
    addEventListener(type, (event) => body.dataset.jpDeckMode && listener(event), true);
  }

  listen("keydown", (event) => {
    if (!event.key || MODIFIERS.includes(event.key)) return;
    last = presenter.panel ?? last;
    const action = anywhere(event);
    clicked = false;
    if (action) event.stopImmediatePropagation();
    if (typeof action !== "function") return;
    event.preventDefault();
    action();
  });
  listen("pointerdown", ({ target }) => {
    last = presenter.panel ?? last;
    body.classList.remove("ct-blank");
    clicked = Boolean(target.closest(".jp-CodeCell"));
  });
  listen("dblclick", (event) => {
    if (event.target.closest(".jp-Deck .jp-MarkdownCell")) event.stopImmediatePropagation();
  });
}
