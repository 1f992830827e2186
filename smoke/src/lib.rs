//! Runs Attestry's sites on loopback and drives them in real browsers.
//!
//! ```ignore
//! let sites = Sites::demo()?;
//! let browser = Browser::launch(Engine::WebMcp).await?;
//! let page = browser.open(&sites.url("broker", "/#/sample/open-0098")).await?;
//! page.press("Screen household").await?;
//! page.wait_for_text("answers released").await?;
//! ```

pub mod assistant;
pub mod browser;
pub mod case_file;
pub mod desk;
mod inspecting;
pub mod meddling;
pub mod network;
pub mod node;
pub mod paper;
pub mod pdf;
pub mod population;
mod server;
pub mod sites;
pub mod soak;
pub mod story;
pub mod team;
mod wait;
pub mod weight;
pub mod workbench;

use std::path::{Path, PathBuf};

pub use anyhow::Result;
pub use thirtyfour;

pub use crate::{
    browser::{Browser, Engine, Page},
    server::Next,
    sites::Sites,
    wait::{PATIENCE, wait_for},
};

/// A path from the top of the repository.
pub fn repository(path: &str) -> PathBuf {
    let smoke = Path::new(env!("CARGO_MANIFEST_DIR"));
    smoke.parent().unwrap_or(smoke).join(path)
}

/// The first of `names` on the `PATH`, unless the environment variable `setting` names a program.
pub fn program(setting: &str, names: &[&str]) -> Result<PathBuf> {
    // Where smoke/setup.sh installs a tool of its own, and where Debian puts nginx.
    let beyond_path = std::env::join_paths([repository("target/tools/bin"), "/usr/sbin".into()])?;
    let find =
        |name| which::which(name).or_else(|_| which::which_in(name, Some(&beyond_path), "."));
    let found = || names.iter().find_map(|name| find(name).ok());
    std::env::var_os(setting).map(PathBuf::from).or_else(found).ok_or_else(|| {
        anyhow::anyhow!(
            "{} is missing. Run smoke/setup.sh, or set {setting} to its path.",
            names[0]
        )
    })
}

/// A loopback port that was free a moment ago, for a program that cannot choose its own.
pub fn free_port() -> Result<u16> {
    Ok(std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// An HTTP client that reaches every name on loopback.
pub fn http() -> Result<reqwest::Client> {
    Ok(attestry::client::loopback().timeout(PATIENCE).build()?)
}
