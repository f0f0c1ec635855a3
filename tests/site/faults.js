// List what is wrong with the open page, and the links and anchors that it has.
async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  all("details").forEach((answer) => answer.closest("article") && (answer.open = true));
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  await Promise.allSettled(all("img").map((image) => image.decode()));

  const prose = (document.querySelector("article") ?? document.body).cloneNode(true);
  prose.querySelectorAll("pre, code, .cell_output, .math").forEach((node) => node.remove());
  const leftovers = prose.textContent.match(/\$[^$\s](?:[^$\n]*[^$\s])?\$(?!\d)|\\[a-z]+\{/g) ?? [];
  const typeset = (math) =>
    math.querySelector("mjx-container > svg") && !math.querySelector("[data-mjx-error]");
  const name = (image) => image.getAttribute("src");

  return {
    links: all("a[href]").map((link) => link.href),
    anchors: all("[id]").map((node) => node.id),
    faults: {
      "missing picture": all("img").filter((image) => !image.naturalWidth).map(name),
      "missing alt text": all("img")
        .filter((image) => !image.alt.trim() || /\.(png|svg|jpe?g)$/.test(image.alt))
        .map(name),
      "unrendered formula": [
        ...all(".math").filter((math) => !typeset(math)).map((math) => math.textContent),
        ...leftovers,
      ],
    },
  };
}
