// What a room could not read, on each slide that is laid out: a list of sentences.
() => {
  const SMALLEST_TYPE = 20; // pixels, on a slide of 1280 x 720
  const SMALLEST_PICTURE = 0.98; // of the size at which it was drawn
  const faults = new Set();
  document.querySelectorAll(".page").forEach((page, i) => {
    if (!page.checkVisibility()) return;
    const title = page.querySelector("header > :last-child")?.textContent;
    const add = (fault) => faults.add(`slide ${i + 1}${title ? ` (${title})` : ""}: ${fault}`);
    const room = page.querySelector(".content").getBoundingClientRect();
    const zoom = page.getBoundingClientRect().width / page.offsetWidth;
    if (!title) add("it has no title");
    if (page.querySelector("[data-mjx-error]")) add("a formula has a mistake in it");
    for (const part of page.querySelectorAll(".content *:not(svg *)")) {
      if (!part.checkVisibility()) continue;
      const box = part.getBoundingClientRect();
      if (box.bottom > room.bottom + 6 * zoom || box.top < room.top - 6 * zoom) add("it is too tall");
      const column = part.closest(".column")?.getBoundingClientRect() ?? room;
      const spills = part.matches("p, li, td") && part.scrollWidth > part.clientWidth + 2;
      if (spills || box.right > column.right + 2 * zoom) add("it is too wide");
      const words = [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
      const size = parseFloat(getComputedStyle(part).fontSize);
      if (words && size < SMALLEST_TYPE) add(`type is only ${size}px`);
      if (part.matches("img") && !part.naturalWidth && part.complete) add("a picture is missing");
      if (part.matches(":is(.picture, .beside) > img")) {
        const shown = Math.min(box.width, (box.height * part.naturalWidth) / part.naturalHeight);
        const scale = shown / zoom / (part.getAttribute("width") ?? part.naturalWidth);
        if (scale < SMALLEST_PICTURE) add(`a picture is shrunk to ${Math.round(100 * scale)}%`);
      }
    }
  });
  return [...faults];
}
