// Runs axe-core inside the page, and gives a line for each fault.
/* global axe */
/* exported audit */

async function audit() {
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // Preloading would fetch stylesheets in a way that the page itself never does.
  const { violations } = await axe.run(document, { runOnly, iframes: false, preload: false });
  return violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`))
    .join("\n");
}
