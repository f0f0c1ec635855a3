// A box whose content is too wide scrolls by itself. Say so, and let the keyboard reach it.
addEventListener("DOMContentLoaded", () => {
  const BOXES = ".picture, div.math, .pst-scrollable-table-container, .text_html, .wide";
  const boxes = [...document.querySelectorAll(`.bd-article :is(${BOXES})`)];
  const watcher = new ResizeObserver(() => {
    const overflows = boxes.map((box) => box.scrollWidth > box.clientWidth + 1);
    boxes.forEach((box, i) => {
      box.classList.toggle("scrolls", overflows[i]);
      if (overflows[i]) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    });
  });
  const watch = () => boxes.forEach((box) => [...box.children].forEach((n) => watcher.observe(n)));
  watch();
  addEventListener("resize", () => (watcher.disconnect(), watch()));
  addEventListener("load", () => window.MathJax?.startup?.promise.then(watch));
});

// The theme leaves a menu's toggle with no name, and names its search button unlike what it shows.
addEventListener("DOMContentLoaded", () => {
  for (const toggle of document.querySelectorAll(".bd-docs-nav a + details > summary")) {
    toggle.ariaLabel = `Pages of ${toggle.parentElement.previousElementSibling.textContent.trim()}`;
  }
  for (const button of document.querySelectorAll(".search-button-field")) button.ariaLabel = null;
});
