//! The copy of a page that its service worker keeps.

use anyhow::Result;
use serde_json::json;

use super::Page;

impl Page {
    /// Waits until the worker that the site names now is in charge, and gives the paths that this
    /// origin has cached, sorted.
    pub async fn wait_for_offline_copy(&self) -> Result<Vec<String>> {
        let script = "
            const { service_worker } = await (await fetch('/.well-known/attestry.json')).json();
            const worker = navigator.serviceWorker.controller;
            if (worker?.scriptURL !== origin + service_worker || worker.state !== 'activated') return false;
            const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
            const requests = await Promise.all(stores.map((store) => store.keys()));
            return requests.flat().map(({ url }) => url.slice(origin.length)).sort();";
        Ok(serde_json::from_value(self.wait_until(script).await?)?)
    }

    /// Reloads with the browser's ordinary cache emptied, so that only a worker can stand in for
    /// the host. Chromium only.
    pub async fn reload_uncached(&self) -> Result<()> {
        self.cdp("Network.clearBrowserCache", json!({})).await?;
        self.reload().await
    }

    /// Removes the worker and its copy, once it has one. Chromium only.
    pub async fn forget_offline_copy(&self) -> Result<()> {
        self.wait_for_offline_copy().await?;
        let origin = self.eval("return origin", &[]).await?;
        let what = json!({ "origin": origin, "storageTypes": "service_workers,cache_storage" });
        self.cdp("Storage.clearDataForOrigin", what).await.map(drop)
    }

    /// Whether the page itself, as opposed to its worker, has loaded a path with this in it.
    pub async fn has_loaded(&self, part: &str) -> Result<bool> {
        let script = "return performance.getEntriesByType('resource').some(({ name }) => name.includes(arguments[0]))";
        Ok(self.eval(script, &[json!(part)]).await? == true)
    }
}
