// List what axe-core, with all its usual rules, finds serious or critical in the open page.
async () => {
  // Most of its time would go on lines of code. One that shows no new kind of token is left out.
  const seen = new Set();
  for (const line of document.querySelectorAll("pre .line")) {
    const [box, before] = [line.closest("div[class]:not(.highlight)").className, seen.size];
    const place = `${box} ${Boolean(line.closest("details"))}`;
    [line, ...line.children].forEach((token) => seen.add(`${place} ${token.className}`));
    line.toggleAttribute("data-repeated", seen.size === before);
  }
  const context = { exclude: ["[data-repeated]"] };
  const { violations } = await axe.run(context, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ id, nodes }) => `${id}, ${nodes.length} times: ${nodes[0].html.slice(0, 150)}`);
}
