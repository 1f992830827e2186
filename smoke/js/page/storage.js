// Reads everything that this origin has stored, as pairs of a name and bytes. Runs inside the page.
/* exported storage */

function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function storage() {
  const found = [["", [document.cookie, window.name, history.state, { ...localStorage }, { ...sessionStorage }]]];
  for (const { name } of await indexedDB.databases()) {
    const database = await settled(indexedDB.open(name ?? ""));
    for (const store of database.objectStoreNames) {
      const records = database.transaction(store).objectStore(store);
      const [keys, values] = await Promise.all([settled(records.getAllKeys()), settled(records.getAll())]);
      found.push(...keys.map((key, index) => [key, values[index]]));
    }
  }
  const files = await (await navigator.storage.getDirectory()).keys().next();
  if (!files.done) throw new Error("The page has used a file system, which this does not read.");
  // The service worker's copy is of public files, which were built before there was any data.
  for (const name of await caches.keys()) {
    for (const { url } of await (await caches.open(name)).keys()) {
      const isCode = url === `${origin}/` || url.startsWith(`${origin}/assets/`);
      if (!isCode) throw new Error(`The page has cached ${url}, which this does not read.`);
    }
  }
  const bytes = (it) => (it instanceof Uint8Array ? it : new TextEncoder().encode(JSON.stringify(it)));
  return found.map(([name, value]) => [name, [...bytes(value)]]);
}
