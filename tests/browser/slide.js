// What is wrong with the slide on the screen: a list of sentences, empty if all is well.
async () => {
  const SMALLEST_TYPE = 20; // pixels
  const SMALLEST_PICTURE = 0.98; // of the size at which it was drawn
  const cells = [...document.querySelectorAll(".jp-Deck .jp-deck-mod-onscreen")];
  const all = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
  const frame = () => new Promise(requestAnimationFrame);
  const drawn = () =>
    cells.every((cell) => cell.querySelector(".jp-MarkdownOutput > *, .jp-OutputArea")) &&
    all(".jp-MarkdownOutput").every((text) => !text.textContent.includes("$")) &&
    all("img[src]").every((image) => image.complete);

  await frame();
  for (let tries = 0; !drawn(); tries++) {
    if (tries === 1000) return ["it was never fully drawn"];
    await frame();
  }
  await document.fonts.ready;

  const faults = new Set(cells.length ? [] : ["it is empty"]);
  if (!cells[0]?.querySelector(".jp-MarkdownOutput > :is(h1, h2, h3):first-child"))
    faults.add("it has no title");
  const inside = (box, limit) =>
    box.left >= limit.left - 1 &&
    box.right <= limit.right + 1 &&
    box.top >= limit.top - 1 &&
    box.bottom <= limit.bottom + 1;
  // A fixed box is cut off by the screen, and by any box around it that has containment.
  const limits = [new DOMRect(0, 0, innerWidth, innerHeight)];
  for (let around = cells[0]?.parentElement; around; around = around.parentElement) {
    if (/strict|content|paint/.test(getComputedStyle(around).contain))
      limits.push(around.getBoundingClientRect());
  }
  for (const cell of cells) {
    if (!limits.every((limit) => inside(cell.getBoundingClientRect(), limit)))
      faults.add("a cell runs off the screen");
  }

  const shown = all("*:not(mjx-container *)").filter((element) => element.checkVisibility());
  for (const element of [cells[0]?.parentElement ?? document.body, ...shown]) {
    const style = getComputedStyle(element);
    const bounded = style.overflowX !== "visible" || element.matches("p, li");
    if (bounded && element.scrollWidth > element.clientWidth + 2)
      faults.add("something is too wide");
    // The tails of letters and formulas reach a few pixels below their line.
    if (style.overflowY !== "visible" && element.scrollHeight > element.clientHeight + 6)
      faults.add("something is too tall");
    const words = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (words && parseFloat(style.fontSize) < SMALLEST_TYPE)
      faults.add(`type is only ${style.fontSize}`);
    if (element.naturalWidth) {
      const box = element.getBoundingClientRect();
      const width = Math.min(box.width, (box.height * element.naturalWidth) / element.naturalHeight);
      const scale = width / (element.getAttribute("width") ?? element.naturalWidth);
      if (scale < SMALLEST_PICTURE) faults.add(`a picture is shrunk to ${scale.toFixed(2)}`);
    }
  }
  return [...faults];
}
