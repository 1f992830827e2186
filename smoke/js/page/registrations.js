// Runs in a page before its own code. It keeps each tool as the page defined it, since a browser
// lists only the parts that it knows, and counts the calls that their callers gave up on.
(() => {
  const registrations = { tools: {}, abandoned: 0 };
  Object.assign(window, { registrations });
  const context = document["modelContext"];
  const registerTool = context.registerTool.bind(context);
  context.registerTool = (tool, options) => {
    registrations.tools[tool.name] = JSON.parse(JSON.stringify(tool));
    const execute = (input, call) => {
      call?.signal?.addEventListener("abort", () => (registrations.abandoned += 1));
      return tool.execute(input, call);
    };
    return registerTool({ ...tool, execute }, options);
  };
})();
