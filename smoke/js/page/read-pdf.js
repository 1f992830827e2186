// Times our reader and pdf.js on one PDF, from its bytes to the text of its last page.

/**
 * @param {string} script our worker's
 * @param {ArrayBuffer} bytes
 */
async function timeOurs(script, bytes) {
  const worker = new Worker(script, { type: "module" });
  /** @returns {Promise<[string]>} */
  const reply = () => new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  /** @param {object} request @param {ArrayBuffer[]} buffers */
  const ask = async (request, ...buffers) => {
    worker.postMessage([JSON.stringify(request), ...buffers], buffers);
    return JSON.parse((await reply())[0]).Ok;
  };
  await reply();
  const start = performance.now();
  const [, pages] = await ask({ Open: { password: null } }, bytes);
  for (let index = 0; index < pages; index++) {
    if (!(await ask({ Read: { index } }))) throw new Error(`Page ${index + 1} was not read.`);
  }
  const time = performance.now() - start;
  worker.terminate();
  return time;
}

/** @param {ArrayBuffer} data */
async function timePdfJs(data) {
  const pdfjs = await import(`${origin}/pdf.min.mjs`);
  pdfjs.GlobalWorkerOptions.workerSrc = "/pdf.worker.min.mjs";
  const worker = new pdfjs.PDFWorker();
  await worker.promise;
  const start = performance.now();
  const pdf = await pdfjs.getDocument({ data, worker }).promise;
  for (let page = 1; page <= pdf.numPages; page++) await (await pdf.getPage(page)).getTextContent();
  const time = performance.now() - start;
  worker.destroy();
  return time;
}

/* exported timeReaders */
/** @param {string} script @param {string} path */
async function timeReaders(script, path) {
  const bytes = await (await fetch(path)).arrayBuffer();
  return [await timeOurs(script, bytes.slice(0)), await timePdfJs(bytes)];
}
