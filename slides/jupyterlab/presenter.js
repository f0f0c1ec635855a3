// Shows a notebook as slides. jupyterlab-deck starts and stops it, and sends it its commands.
import { neighbour, outline, tagsOf } from "./outline.js";

const [ON_SLIDE, REVEALED] = ["jp-deck-mod-onscreen", "jp-deck-mod-visible"];

function setWindowing(notebook, windowingMode) {
  notebook.notebookConfig = { ...notebook.notebookConfig, windowingMode };
  notebook.update();
}

export class Presenter {
  id = "coursetools-slides";
  rank = 50; // ahead of jupyterlab-deck's own presenter of notebooks
  capabilities = {};
  panel = null; // the notebook that is being presented
  #lab;
  #at = 0; // the position of the cell that the last key press brought
  #coreOnly = false;
  #arrival = null; // the lesson that is being opened, and where it will start
  #windowing;

  constructor(lab) {
    this.#lab = lab;
    this.activeChanged = new lab.Signal(this);
  }

  accepts(widget) {
    return widget instanceof this.#lab.NotebookPanel ? widget : null;
  }

  style() {} // slides.css does it all

  async start(panel) {
    panel.addClass("jp-Deck");
    await panel.revealed;
    await new Promise(requestAnimationFrame); // a new notebook's windowing is set up by then
    if (panel === this.panel || panel !== this.#lab.decks.activeWidget) return;
    const notebook = panel.content;
    this.panel = panel;
    // With windowing, JupyterLab leaves out or puts off the cells that seem to be out of sight.
    this.#windowing = notebook.notebookConfig.windowingMode;
    setWindowing(notebook, "none");
    notebook.activeCellChanged.connect(this.#follow, this);
    notebook.stateChanged.connect(this.#keepRendered, this);
    // Run All ends on the last cell, and a lecture comes next.
    const ranAll = notebook.activeCellIndex === notebook.widgets.length - 1;
    const arriving = this.#arrival?.path === panel.context.path;
    this.show(arriving ? this.#arrival.position : ranAll ? 0 : notebook.activeCellIndex);
    this.#arrival = null;
  }

  stop(panel) {
    panel.removeClass("jp-Deck");
    if (panel !== this.panel) return;
    this.panel = null;
    if (panel.isDisposed) return;
    const notebook = panel.content;
    notebook.activeCellChanged.disconnect(this.#follow, this);
    notebook.stateChanged.disconnect(this.#keepRendered, this);
    setWindowing(notebook, this.#windowing);
    for (const cell of notebook.widgets) cell.node.classList.remove(ON_SLIDE, REVEALED, "ct-open");
    void notebook.scrollToItem(notebook.activeCellIndex, "start").catch(() => {});
  }

  canGo() {
    return { forward: true, back: true };
  }

  async go(panel, direction) {
    if (panel !== this.panel) return;
    const onward = direction === "forward" || direction === "down";
    const stops = this.#slides().flatMap((slide) => slide.stops);
    const next = onward ? stops.find((s) => s > this.#at) : stops.findLast((s) => s < this.#at);
    if (next !== undefined) this.show(next);
    else await this.#changeLesson(onward);
  }

  switchPath() {
    this.#coreOnly = !this.#coreOnly;
    this.show(this.#at);
  }

  // Show the last step at or before a position in the notebook, and take the keys back.
  show(position) {
    const notebook = this.panel.content;
    const slides = this.#slides();
    const slide = slides.findLast((each) => each.cells[0] <= position) ?? slides[0];
    const { cells, stops } = slide ?? { cells: [], stops: [0] };
    this.#at = stops.findLast((stop) => stop <= position) ?? stops[0];
    const end = stops.find((stop) => stop > this.#at) ?? Infinity;
    notebook.widgets.forEach((cell, i) => {
      cell.toggleClass(ON_SLIDE, cells.includes(i));
      cell.toggleClass(REVEALED, cells.includes(i) && i < end);
      cell.toggleClass("ct-opener", i === cells[0]);
      cell.node.dataset.slideTags = tagsOf(cell).join(" ");
      for (const answer of cell.node.querySelectorAll("details[open]")) answer.open = false;
    });
    const number = `${slides.indexOf(slide) + 1} / ${slides.length}`;
    this.#say(`${this.#coreOnly ? "core " : ""}${number}`);
    notebook.activeCellIndex = this.#at;
    this.release();
    notebook.viewportNode.scrollTop = 0;
  }

  // Leave any editor or control.
  release() {
    const notebook = this.panel.content;
    notebook.mode = "command";
    notebook.deselectAll();
    for (const cell of notebook.widgets) cell.removeClass("ct-open");
    this.#keepRendered();
    document.activeElement?.blur();
  }

  // Bring out the code that a lecturer means, with the cursor in it.
  edit() {
    const cell = this.#code();
    if (!cell) return;
    cell.addClass("ct-open");
    cell.inputHidden = false;
    this.panel.content.mode = "edit";
    cell.editor.focus();
  }

  // Run that code, and stay on the slide.
  run() {
    const { content, sessionContext } = this.panel;
    if (this.#code()) void this.#lab.NotebookActions.run(content, sessionContext);
    this.release();
  }

  // Select the code cell that was clicked, or else the slide's first.
  #code() {
    const notebook = this.panel.content;
    const cell = [notebook.activeCell, ...notebook.widgets].find(
      (each) => each?.model.type === "code" && each.hasClass(REVEALED),
    );
    notebook.deselectAll();
    if (cell) notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    return cell;
  }

  #slides() {
    return outline(this.panel.content, this.#coreOnly);
  }

  #say(words) {
    this.panel.content.viewportNode.dataset.slideNumber = words;
  }

  // Something other than a key, such as a link, has chosen a cell.
  #follow(notebook, cell) {
    if (cell && !cell.hasClass(REVEALED)) this.show(notebook.activeCellIndex);
  }

  #keepRendered() {
    for (const cell of this.panel.content.widgets)
      if (cell.model.type === "markdown") cell.rendered = true;
  }

  // jupyterlab-deck moves to whichever notebook comes to the front.
  async #changeLesson(onward) {
    const { commands, serviceManager } = this.#lab.app;
    const [from, at] = [this.panel, this.#at];
    try {
      const path = await neighbour(serviceManager.contents, from.context.path, onward ? 1 : -1);
      if (!path || this.panel !== from || this.#at !== at) return;
      this.#arrival = { path, position: onward ? 0 : Infinity };
      await commands.execute("docmanager:open", { path, factory: "Notebook" });
    } catch (error) {
      if (this.panel) this.#say(`Cannot open the other lesson: ${error.message}`);
    }
  }
}
