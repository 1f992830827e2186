// Runs in the workbench before its own code. It keeps what passes to and from the frames, and lets
// a test call a frame's tools as a dishonest broker could.
(() => {
  const tap = { pairings: {}, heard: [], calls: 0 };
  Object.assign(window, { tap });

  const origins = new WeakMap();
  addEventListener("message", ({ ports: [port], origin }) => {
    if (!port) return;
    origins.set(port, origin);
    port.addEventListener("message", ({ data }) => tap.heard.push(data));
  });

  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function (text) {
    const command = origins.has(this) && JSON.parse(text).command;
    if (command?.pair) tap.pairings[origins.get(this)] = { port: this, ...command.pair };
    if (command?.call) tap.calls += 1;
    post.call(this, text);
  };

  const context = document["modelContext"];
  const execute = context?.executeTool?.bind(context);
  if (execute) {
    context.executeTool = async (tool, input, options) => {
      if (tool.origin !== origin) tap.calls += 1;
      const output = await execute(tool, input, options);
      tap.heard.push(output);
      return output;
    };
  }

  let id = 1e9;
  tap.command = (origin, command) =>
    new Promise((resolve) => {
      const { port } = tap.pairings[origin];
      const mine = id++;
      port.addEventListener("message", ({ data }) => {
        const { reply } = JSON.parse(data);
        if (reply?.id === mine) resolve(reply.response);
      });
      post.call(port, JSON.stringify({ id: mine, command }));
    });

  /** The tool's reply, or null if there is no such tool. */
  tap.call = async (origin, tool, input) => {
    const { token, native } = tap.pairings[origin];
    const paired = { pairing: token, ...input };
    if (!native) {
      const { output } = await tap.command(origin, { call: { tool, input: JSON.stringify(paired) } });
      return JSON.parse(output ?? "null");
    }
    const tools = await context.getTools({ fromOrigins: [origin] });
    const found = tools.find(({ name }) => name === tool);
    return found ? JSON.parse(await execute(found, paired).catch(() => "null")) : null;
  };
})();
