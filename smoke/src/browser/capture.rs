//! What Chromium's pages, frames and workers request and log, heard over the `DevTools` protocol.
//! `WebDriver`'s own logs leave out cross-site frames, which are the point here.

use std::{
    net::TcpStream,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

use anyhow::Result;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

#[derive(Debug, Clone)]
pub struct NetworkRequest {
    pub method: String,
    pub url: String,
    /// The address of the document that made the request.
    pub from: String,
    /// The protocol's whole description, with its headers and any body.
    pub details: Value,
}

#[derive(Debug, Clone)]
pub struct ConsoleMessage {
    /// `error`, `warning`, `log` and so on. An uncaught exception is an `error`.
    pub level: String,
    pub text: String,
}

#[derive(Default)]
pub(super) struct Heard {
    pub(super) requests: Vec<NetworkRequest>,
    pub(super) console: Vec<ConsoleMessage>,
}

#[derive(Clone, Default)]
pub(super) struct Capture(Arc<Mutex<Heard>>);

impl Capture {
    /// Listens until the browser exits.
    pub(super) fn listen(&self, endpoint: &str) -> Result<()> {
        let mut socket = super::devtools::connect(endpoint)?;
        attach(&mut socket, None)?;
        let capture = self.clone();
        thread::spawn(move || while capture.next(&mut socket).is_ok() {});
        Ok(())
    }

    pub(super) fn heard(&self) -> MutexGuard<'_, Heard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self, socket: &mut WebSocket<TcpStream>) -> Result<()> {
        let Message::Text(message) = socket.read()? else { return Ok(()) };
        let event: Value = serde_json::from_str(&message).unwrap_or_default();
        let details = &event["params"];
        let text = |pointer| words(details.pointer(pointer).unwrap_or(&Value::Null));
        let log = |level, text| self.heard().console.push(ConsoleMessage { level, text });
        match event["method"].as_str().unwrap_or_default() {
            "Target.attachedToTarget" => {
                let session = details["sessionId"].as_str();
                for method in ["Network.enable", "Log.enable", "Runtime.enable"] {
                    send(socket, session, method, &json!({}))?;
                }
                attach(socket, session)?;
                send(socket, session, "Runtime.runIfWaitingForDebugger", &json!({}))?;
            }
            // A service worker that starts again waits again, in its old session.
            "Inspector.targetReloadedAfterCrash" => {
                let session = event["sessionId"].as_str();
                send(socket, session, "Runtime.runIfWaitingForDebugger", &json!({}))?;
            }
            "Network.requestWillBeSent" if text("/documentURL").contains("http") => {
                self.heard().requests.push(NetworkRequest {
                    method: text("/request/method"),
                    url: text("/request/url"),
                    from: text("/documentURL"),
                    details: details["request"].clone(),
                });
            }
            "Log.entryAdded" => {
                log(
                    text("/entry/level"),
                    format!("{} {}", text("/entry/text"), text("/entry/url")),
                );
            }
            "Runtime.exceptionThrown" => {
                log("error".to_owned(), text("/exceptionDetails/exception/description"));
            }
            "Runtime.consoleAPICalled" => {
                let arguments = details["args"].as_array().into_iter().flatten();
                let shown =
                    arguments.map(|it| words(it.get("value").unwrap_or(&it["description"])));
                log(text("/type"), shown.collect::<Vec<_>>().join(" "));
            }
            _ => {}
        }
        Ok(())
    }
}

fn words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

/// Has each new target wait until it is being listened to.
fn attach(socket: &mut WebSocket<TcpStream>, session: Option<&str>) -> Result<()> {
    let how = json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true });
    send(socket, session, "Target.setAutoAttach", &how)
}

fn send(
    socket: &mut WebSocket<TcpStream>,
    session: Option<&str>,
    method: &str,
    params: &Value,
) -> Result<()> {
    // No reply is read, but commands in flight need different ids.
    let mut command =
        json!({ "id": rand::random::<u32>() >> 1, "method": method, "params": params });
    if let Some(session) = session {
        command["sessionId"] = json!(session);
    }
    Ok(socket.send(Message::text(command.to_string()))?)
}
