// Which cells make which slides, and which lesson comes next.

export const tagsOf = (cell) => [cell.model.getMetadata("tags") ?? []].flat();

// Whether a cell would put anything on the screen.
function shows(cell) {
  const outputsOnly = tagsOf(cell).some((tag) => ["slide-output", "slide-picture"].includes(tag));
  if (cell.model.type === "code" && outputsOnly) return cell.model.outputs.length > 0;
  return cell.model.sharedModel.getSource().trim() !== "";
}

// The slides of a notebook. Each has its `cells`, and its `stops`: the cells that a key press
// brings. Both are positions in the notebook. With no core slide, the core path is the first slide.
export function outline(notebook, coreOnly) {
  const slides = [];
  notebook.widgets.forEach((cell, position) => {
    const type = cell.model.getMetadata("slideshow")?.slide_type;
    if (type === "notes" || type === "skip" || cell.model.type === "raw") return;
    if (type === "slide" || type === "subslide" || !slides.length)
      slides.push({ cells: [], stops: [], optional: tagsOf(cell).includes("slide-optional") });
    const slide = slides.at(-1);
    slide.cells.push(position);
    if (shows(cell) && (type === "fragment" || !slide.stops.length)) slide.stops.push(position);
  });
  const all = slides.filter((slide) => slide.stops.length);
  const core = all.filter((slide) => !slide.optional);
  return !coreOnly ? all : core.length ? core : all.slice(0, 1);
}

// The path of the lesson after (+1) or before (-1) this one, if there is one. Lessons are the
// numbered notebooks of a folder. Of several with one number, such as copies, the shortest name wins.
export async function neighbour(contents, path, direction) {
  const number = (name) => direction * parseInt(name, 10);
  const parts = path.split("/");
  const here = number(parts.pop());
  const folder = await contents.get(parts.join("/"));
  return folder.content
    .filter((file) => file.type === "notebook" && number(file.name) > here)
    .sort((a, b) => number(a.name) - number(b.name) || a.name.length - b.name.length)[0]?.path;
}
