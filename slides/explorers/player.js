// Moves each <figure class="explorer"> on the page. Python drew every state; this only picks one.
(() => {
  "use strict";
  const films = new Map(); // by name, a promise of an explorer's states
  const arrivals = new Map(); // by name, what to call when its script has run
  const shown = new WeakMap(); // by figure, its states once they are here
  const drawn = new WeakMap(); // by layer, the drawing that it has now

  // A script, and not fetch, which a page opened from a disk may not use.
  function fetched({ name, states }) {
    return new Promise((resolve, reject) => {
      arrivals.set(name, resolve);
      const script = Object.assign(document.createElement("script"), { src: states });
      script.onload = script.onerror = reject; // too late to matter, if the states came
      document.head.append(script);
    });
  }
  window.explorerStates = (name, packed) => arrivals.get(name)(packed);

  const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

  async function unpacked(packed) {
    const stream = new Blob([bytes(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    const film = await new Response(stream).json();
    for (const [family, file] of Object.entries(film.fonts))
      document.fonts.add(await new FontFace(family, bytes(file)).load());
    return film;
  }

  async function start(figure) {
    const { dataset } = figure;
    if (dataset.stage === "loading" || dataset.stage === "live") return;
    dataset.stage = "loading";
    const status = figure.querySelector(".explorer-status");
    try {
      if (!films.has(dataset.name)) films.set(dataset.name, fetched(dataset).then(unpacked));
      const film = await films.get(dataset.name);
      const layers = `<g>${markup(film, film.backdrop)}</g>${"<g></g>".repeat(film.states[0].parts.length)}`;
      for (const view of figure.querySelectorAll(".explorer-picture > svg"))
        paint(view, `<g transform="scale(${1 / film.fineness})">${layers}</g>`);
      shown.set(figure, film);
      status.textContent = "";
      dataset.stage = "live";
      draw(figure);
      new ResizeObserver(() => draw(figure)).observe(figure); // which may show other views
    } catch {
      films.delete(dataset.name);
      dataset.stage = "failed";
      status.textContent = "The picture cannot move: its file did not load. Move a control to retry.";
    }
  }

  // A drawing is a list of marks, as scripts/explorer_svg.py describes.
  function markup({ drawings, pieces }, drawing) {
    const marks = drawings[drawing].map(([look, shape, places], i, all) => {
      const opening = look === all[i - 1]?.[0] ? "" : (i ? "</svg>" : "") + pieces[look];
      return opening + places.split(",").map((place) => pieces[shape].replace("@", place)).join("");
    });
    return marks.length ? `${marks.join("")}</svg>` : "";
  }

  // Each copy of a pattern has its own id, as one in a hidden view would paint nothing.
  let copies = 0;
  function paint(layer, svg) {
    layer.innerHTML = svg.replaceAll("hatch:", `hatch${copies++}-`);
  }

  // The stop that each control is at, and how many it has.
  function controls(figure) {
    return [...figure.querySelector("form").children].map((control) => {
      const inputs = [...control.querySelectorAll("input")];
      const [{ type, checked, value, max }] = inputs;
      if (type === "range") return { stop: +value, stops: +max + 1 };
      if (type === "checkbox") return { stop: +checked, stops: 2 };
      return { stop: inputs.findIndex((input) => input.checked), stops: inputs.length };
    });
  }

  function draw(figure) {
    const film = shown.get(figure);
    const number = controls(figure).reduce((sum, { stop, stops }) => sum * stops + stop, 0);
    const { parts, idle, now } = film.states[number];
    const views = [...figure.querySelectorAll(".explorer-picture > svg")];
    for (const view of views.filter((each) => getComputedStyle(each).display !== "none"))
      parts.forEach((drawing, i) => {
        const layer = view.firstChild.children[i + 1];
        if (drawn.get(layer) !== drawing) paint(layer, markup(film, drawing));
        drawn.set(layer, drawing);
      });
    for (const input of figure.querySelectorAll("input"))
      input.disabled = idle.includes(input.name);
    figure.querySelector("img").alt = `${figure.dataset.alt} Now: ${now}.`;
    return now;
  }

  function on(type, act) {
    document.addEventListener(type, (event) => {
      const figure = event.target.closest?.("figure.explorer");
      if (figure) act(figure, event.target, event);
    });
  }
  on("pointerdown", start);
  on("focusin", start);
  on("input", (figure, input) => {
    if (input.type === "range") {
      const reading = input.dataset.readings.split("|")[input.value];
      input.setAttribute("aria-valuetext", reading);
      input.nextElementSibling.textContent = reading;
    }
    if (shown.has(figure)) draw(figure);
    else start(figure);
  });
  on("change", (figure) => {
    if (shown.has(figure)) figure.querySelector(".explorer-status").textContent = draw(figure);
  });

  // The arrows, Home and End are the control's, and the keys of a clicker are the page's.
  function pressed(event) {
    const { key, target } = event;
    if (key === "PageUp" || key === "PageDown") {
      if (event.defaultPrevented || target.type !== "range") return;
      event.preventDefault();
      window.scrollBy(0, (key === "PageUp" ? -0.875 : 0.875) * window.innerHeight);
    } else if (/^(Arrow.*|Home|End)$/.test(key)) {
      event.stopPropagation();
      if (target.type === "range" || (target.type === "radio" && key.startsWith("Arrow"))) return;
      event.preventDefault();
      const forward = /End|Right|Up/.test(key);
      const wanted = [...target.form.querySelectorAll(`[name="${target.name}"]`)].at(-forward);
      wanted.focus();
      if (wanted.checked !== (forward || target.type === "radio")) wanted.click();
    }
  }

  function watch() {
    const inView = new Set();
    // reveal.js keeps the slides next to this one in the same place, but hidden.
    const startInView = () => inView.forEach((figure) => figure.closest("[hidden]") || start(figure));
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries)
        inView[isIntersecting ? "add" : "delete"](target);
      startInView();
    });
    document.addEventListener("slidechanged", startInView);
    for (const figure of document.querySelectorAll("figure.explorer")) {
      figure.querySelector("form").addEventListener("keydown", pressed);
      observer.observe(figure);
    }
  }
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watch);
  else watch();
})();
