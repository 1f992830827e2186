// Runs axe-core inside the page, and gives a line for each fault.
/* exported audit */

async function audit() {
  /** @type {typeof import("axe-core")} */
  const axe = Reflect.get(window, "axe");
  const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  // Preloading would fetch stylesheets in a way that the page itself never does.
  const { violations } = await axe.run(document, { runOnly, iframes: false, preload: false });
  return violations
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`))
    .join("\n");
}
