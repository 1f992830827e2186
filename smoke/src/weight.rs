//! What a browser downloads for each page, counted as the host sends it.

use anyhow::{Context, Result};
use attest::protocol::FRAME_PATH;
use site::pages::{self, Bundle, Role};

use crate::Sites;

/// Bytes of response bodies, to a client that accepts Brotli and gzip.
#[derive(Debug, Clone, Copy)]
pub struct Weight {
    /// The HTML and all that it names.
    pub first_use: usize,
    /// What the page fetches behind that.
    pub later: usize,
}

impl Sites {
    pub async fn workbench_weight(&self) -> Result<Weight> {
        self.weight("broker", Some("/"), &pages::BROKER).await
    }

    pub async fn desk_weight(&self, agency: &str) -> Result<Weight> {
        self.weight(agency, Some("/"), &pages::DESK).await
    }

    pub async fn frame_weight(&self, agency: &str) -> Result<Weight> {
        self.weight(agency, Some(FRAME_PATH), &pages::FRAME).await
    }

    pub async fn weight(&self, site: &str, html: Option<&str>, bundle: &Bundle) -> Result<Weight> {
        let mut weight = Weight { first_use: 0, later: 0 };
        let files = bundle.0.iter().map(|asset| (asset.path(), asset.role == Role::Later));
        for (path, is_later) in files.chain(html.map(|path| (path.to_owned(), false))) {
            let request = crate::http()?.get(self.url(site, &path));
            let response = request.header("accept-encoding", "gzip, br").send().await?;
            let bytes = response.error_for_status().context(path)?.bytes().await?.len();
            *if is_later { &mut weight.later } else { &mut weight.first_use } += bytes;
        }
        Ok(weight)
    }
}
