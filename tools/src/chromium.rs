//! Opening the demo in a browser that has WebMCP.

use std::{
    env,
    io::{self, IsTerminal},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result};

/// What Chromium and Chrome are called on the `PATH`, or where they are installed.
pub const NAMES: &[&str] = &[
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];
pub const WEBMCP: &str = "--enable-features=WebMCP";

/// The browser that `CHROMIUM` names, or else the first that is installed.
pub fn find() -> Option<PathBuf> {
    let installed = || NAMES.iter().find_map(|name| which::which(name).ok());
    env::var_os("CHROMIUM").map(PathBuf::from).or_else(installed)
}

/// Chromium refuses to run as root with its sandbox on. Nobody else should turn it off.
pub fn sandbox_flag() -> Option<&'static str> {
    #[cfg(unix)]
    if rustix::process::geteuid().is_root() {
        return Some("--no-sandbox");
    }
    None
}

/// Asks whether to open `url`, if there is someone to ask and a screen to open it on.
pub(crate) fn offer(url: &str, profile: &Path) -> Result<()> {
    let display = cfg!(any(target_os = "macos", windows))
        || ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| env::var(name).is_ok_and(|it| !it.is_empty()));
    let attended = display && io::stdin().is_terminal() && io::stderr().is_terminal();
    let Some(browser) = find().filter(|_| attended) else {
        eprintln!(
            "Open it in any browser. For native WebMCP, start Chromium or Chrome with {WEBMCP}."
        );
        return Ok(());
    };
    let name = browser.file_name().unwrap_or_default().display();
    eprint!("Open it in {name}, with WebMCP turned on? [Y/n] ");
    let Some(reply) = io::stdin().lines().next().transpose()? else { return Ok(()) };
    if matches!(reply.trim().to_lowercase().as_str(), "" | "y" | "yes") {
        // A browser that is already running would ignore the flag, so this one has its own profile.
        Command::new(&browser)
            .args([WEBMCP, "--no-first-run", "--no-default-browser-check"])
            .arg(format!("--user-data-dir={}", profile.display()))
            .args(sandbox_flag())
            .arg(url)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .with_context(|| format!("cannot start {}", browser.display()))?;
    }
    Ok(())
}
