// Connects chrome-devtools-mcp to a running Chromium as an assistant's client would, makes the given
// calls to it one after another, and prints the text of each reply.
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

/** @typedef {{ name: string, arguments: Record<string, unknown> }} Call */
const { endpoint, page, calls } = /** @type {{ endpoint: string, page: string, calls: Call[] }} */ (
  await json(process.stdin)
);

const server = fileURLToPath(new URL("../node_modules/.bin/chrome-devtools-mcp", import.meta.url));
const flags = [
  "--categoryExperimentalWebmcp",
  // A tool with the `debugging` hint is offered only in this category.
  "--categoryExperimentalThirdParty",
  "--no-usage-statistics",
  "--no-performance-crux",
];
const client = new Client({ name: "attestry-smoke", version: "1" });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [server, "--wsEndpoint", endpoint, ...flags],
    env: { CI: "1", CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1" },
  }),
);

/** @param {Call} call */
async function text(call) {
  const { content } = await client.callTool(call, undefined, { timeout: 120_000 });
  return /** @type {{ text: string }[]} */ (content).map((part) => part.text).join("\n");
}

const pages = await text({ name: "list_pages", arguments: {} });
const pageId = Number.parseInt(pages.split("\n").find((line) => line.includes(page)) ?? "", 10);
if (Number.isNaN(pageId)) throw new Error(`No page is at ${page}:\n${pages}`);

const replies = [];
for (const call of calls) replies.push(await text({ ...call, arguments: { pageId, ...call.arguments } }));
await client.close();
console.log(JSON.stringify(replies));
