// List what cannot be read or reached in the open page, at the window's present width.
async () => {
  const all = (selector) => [...document.querySelectorAll(`article :is(${selector})`)];
  const frame = () => new Promise(requestAnimationFrame);
  await frame();
  await Promise.allSettled(all("img").map((image) => image.decode()));
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  await frame().then(frame);

  const { scrollWidth, clientWidth } = document.documentElement;
  const brief = (node) => node.outerHTML.slice(0, 120);
  const overflows = (node) => node.scrollWidth > node.clientWidth + 1;
  const scroller = (node) => getComputedStyle(node).overflowX === "auto" && overflows(node);
  const scrolls = (node) =>
    node.matches("article *") && (scroller(node) || scrolls(node.parentElement));
  // The theme may cut off what sticks out, which is no better than scrolling the page.
  const sticksOut = (node) => {
    const { left, right } = node.getBoundingClientRect();
    return left < -1 || right > clientWidth + 1;
  };
  const marked = (box) =>
    box.getAttribute("tabindex") === "0" && /scroll/i.test(getComputedStyle(box, ":before").content);

  // The course draws no type under 14 pt. A PNG's pHYs chunk says how many pixels make a metre.
  const typeSize = async (image) => {
    const bytes = await (await fetch(image.currentSrc)).arrayBuffer();
    const at = new TextDecoder("latin1").decode(bytes.slice(0, 999)).indexOf("pHYs");
    const header = new DataView(bytes);
    const inches = header.getUint32(16) / (at < 0 ? 96 : header.getUint32(at + 4) * 0.0254);
    return (14 / 72) * (image.getBoundingClientRect().width / inches);
  };
  const small = [];
  for (const image of all("img:not(.explorer *)").filter((image) => image.naturalWidth)) {
    // It may go a little under 10 px to be seen whole.
    const [size, least] = [await typeSize(image), scrolls(image) ? 10 : 9.3];
    if (size < least) small.push(`${size.toFixed(1)} px in ${image.alt.slice(0, 60)}`);
  }
  const tiny = (code) => parseFloat(getComputedStyle(code).fontSize) < 10;

  return {
    "too wide": [
      ...(scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`] : []),
      ...all("p, img, table, dt, svg")
        .filter((node) => sticksOut(node) && !scrolls(node.parentElement))
        .map(brief),
    ],
    "code cut off": all("pre")
      .filter((code) => overflows(code) || sticksOut(code) || scrolls(code))
      .map(brief),
    "small type": [...small, ...all("pre").filter(tiny).map(brief)],
    "unmarked scrolling": all("div, figure, table, mjx-container, .math, .picture")
      .filter((box) => scroller(box) && !marked(box))
      .map(brief),
  };
}
