//! Starting and stopping a browser and its `WebDriver` server.

use std::{
    io::{Read, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use thirtyfour::{Capabilities, WebDriver};

use super::Engine;
use crate::{PATIENCE, free_port, program, wait_for};

/// The first Chromium whose `executeTool` takes an object.
const OLDEST_CHROMIUM: u32 = 155;

/// The address bar's pop-ups are web pages, which Chromium loads for every window, even a headless
/// one. They take more processor time than the rest of its start.
const UNUSED_FEATURES: &str = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup";

pub(super) struct Driver {
    pub(super) web: WebDriver,
    server: Server,
}

struct Server {
    process: Child,
    port: u16,
}

impl Driver {
    pub(super) async fn start(engine: Engine, folder: &Path, flags: &[String]) -> Result<Self> {
        let (server, mut wanted) = match engine {
            Engine::Firefox => (program("GECKODRIVER", &["geckodriver"])?, firefox(folder, flags)?),
            _ => (program("CHROMEDRIVER", &["chromedriver"])?, chromium(engine, folder, flags)?),
        };
        wanted["acceptInsecureCerts"] = json!(true);
        wanted["timeouts"] = json!({ "script": PATIENCE.as_millis() });

        let port = free_port()?;
        let mut command = Command::new(server);
        command.arg(format!("--port={port}")).stdout(Stdio::null()).stderr(Stdio::null());
        if engine == Engine::Firefox {
            command.arg("--websocket-port=0");
        }
        let server = Server { process: command.spawn()?, port };
        wait_for("the WebDriver server", async || Ok(server.connect().ok())).await?;

        let wanted: Capabilities = serde_json::from_value(wanted)?;
        let client = attestry::client::loopback().timeout(PATIENCE * 2).build()?;
        let web = WebDriver::builder(format!("http://127.0.0.1:{port}"), wanted)
            .client(client)
            .connect()
            .await?;
        // The session is ended in `drop`, which works during a panic too.
        web.clone().leak()?;
        let driver = Self { web, server };
        if engine == Engine::WebMcp {
            driver.require_webmcp()?;
        }
        Ok(driver)
    }

    pub(super) fn capability(&self, pointer: &str) -> String {
        let granted = json!(self.web.capabilities());
        granted.pointer(pointer).and_then(Value::as_str).unwrap_or_default().to_owned()
    }

    fn require_webmcp(&self) -> Result<()> {
        let version = self.capability("/browserVersion");
        let major: u32 = version.split('.').next().unwrap_or_default().parse()?;
        ensure!(
            major >= OLDEST_CHROMIUM,
            "Chromium {version} is too old for the WebMCP tests, which need {OLDEST_CHROMIUM} or \
             later. Run smoke/setup.sh."
        );
        Ok(())
    }
}

impl Server {
    fn connect(&self) -> std::io::Result<TcpStream> {
        TcpStream::connect(("127.0.0.1", self.port))
    }
}

impl Drop for Driver {
    /// Lets the browser write out its profile and end its own processes.
    fn drop(&mut self) {
        let (session, port) = (self.web.session_id(), self.server.port);
        let request =
            format!("DELETE /session/{session} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n");
        let _ = self.server.connect().and_then(|mut stream| {
            stream.set_read_timeout(Some(PATIENCE))?;
            stream.write_all(request.as_bytes())?;
            stream.read_exact(&mut [0])
        });
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn chromium(engine: Engine, folder: &Path, flags: &[String]) -> Result<Value> {
    let mut arguments = [
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--disable-dev-shm-usage",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-first-run",
        "--no-proxy-server",
        "--window-size=1280,1000",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE *.localhost, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    ]
    .map(str::to_owned)
    .to_vec();
    if engine == Engine::WebMcp {
        arguments.push(attestry::chromium::WEBMCP.to_owned());
        arguments.push(format!("--disable-features={UNUSED_FEATURES}"));
    } else {
        arguments.push(format!("--disable-features={UNUSED_FEATURES},WebMCP"));
    }
    arguments.push(format!("--user-data-dir={}", folder.join("profile").display()));
    arguments.extend(attestry::chromium::sandbox_flag().map(str::to_owned));
    arguments.extend_from_slice(flags);
    Ok(json!({
        "browserName": "chrome",
        "goog:chromeOptions": {
            "binary": program("CHROMIUM", attestry::chromium::NAMES)?,
            "args": arguments,
            "prefs": {
                "download.default_directory": folder.join("downloads"),
                "profile.default_content_setting_values.automatic_downloads": 1,
            },
        },
    }))
}

fn firefox(folder: &Path, flags: &[String]) -> Result<Value> {
    let mut arguments =
        ["-headless", "-width=1280", "-height=1000", "-profile"].map(str::to_owned).to_vec();
    arguments.push(folder.join("profile").display().to_string());
    arguments.extend_from_slice(flags);
    Ok(json!({
        "browserName": "firefox",
        "moz:firefoxOptions": {
            "binary": program("FIREFOX", &["firefox-esr", "firefox"])?,
            "args": arguments,
            "prefs": {
                "browser.download.folderList": 2,
                "browser.download.dir": folder.join("downloads"),
                "browser.download.alwaysOpenPanel": false,
                // Loopback is exempt from a proxy, so this leaves Firefox nothing else to reach.
                "network.proxy.type": 1,
                "network.proxy.socks": "127.0.0.1",
                "network.proxy.socks_port": free_port()?,
                "network.proxy.socks_remote_dns": true,
                "network.proxy.failover_direct": false,
            },
        },
    }))
}
