// Runs in a page before its own code, and makes WebMCP behave as Chrome 160 is reported to.
(() => {
  const context = document["modelContext"];
  const [getTools, executeTool, registerTool] = ["getTools", "executeTool", "registerTool"].map((name) =>
    context[name].bind(context),
  );
  const listedIn = new WeakMap();
  let generation = 0;
  // A handle goes stale when its tool is registered again. A test can make that happen to all.
  const chrome160 = { staleCalls: 0, expireHandles: () => ++generation };
  Object.assign(window, { chrome160 });

  context.getTools = async (options) => {
    const tools = await getTools(options);
    for (const tool of tools) listedIn.set(tool, generation);
    return tools;
  };

  context.executeTool = async (tool, input, options) => {
    if (!listedIn.has(tool)) throw new TypeError("The tool is not from getTools().");
    if (listedIn.get(tool) !== generation) {
      chrome160.staleCalls += 1;
      throw new DOMException("The tool is gone.", "NotFoundError");
    }
    return executeTool(tool, input, options);
  };

  // A call fails if its tool is removed before the task in which it returns has ended.
  context.registerTool = (tool, options) => {
    const execute = async (input, call) => {
      const output = await tool.execute(input, call);
      for (let microtask = 0; microtask < 20; microtask++) await Promise.resolve();
      if (options?.signal?.aborted) throw new DOMException("The tool is gone.", "UnknownError");
      return output;
    };
    return registerTool({ ...tool, execute }, options);
  };
})();
