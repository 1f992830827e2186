// Measures a desk from the choice of an extract to its summary or refusal, and leaves the figures
// in `window.loading`. It must run before the page's own scripts, to see each wasm memory made.

const memories = [];
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (source, imports) => {
  const made = await instantiate(source, imports);
  // A page's later code shares the memory of its first.
  if (made.instance.exports.memory) memories.push(made.instance.exports.memory);
  return made;
};

function bytesInUse() {
  return memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
}

function measure() {
  const [start, before, steps] = [performance.now(), bytesInUse(), new Set()];
  let [last, stall] = [start, 0];
  const timer = setInterval(() => {
    const now = performance.now();
    [last, stall] = [now, Math.max(stall, now - last)];
    steps.add(document.querySelector("progress")?.value);
    const outcome = document.querySelector("#loaded, .error")?.textContent;
    if (!outcome) return;
    clearInterval(timer);
    steps.delete(undefined);
    const figures = { milliseconds: now - start, longest_stall: stall, progress_steps: steps.size };
    Object.assign(window, { loading: { ...figures, bytes: bytesInUse() - before, outcome } });
  }, 4);
}

window.addEventListener("change", measure, { capture: true, once: true });
