//! Commands to one of Chromium's pages or frames. `WebDriver` cannot send any to a cross-site frame.

use std::net::TcpStream;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

pub struct Target {
    socket: WebSocket<TcpStream>,
    session: Option<String>,
}

pub(super) fn connect(endpoint: &str) -> Result<WebSocket<TcpStream>> {
    let address = endpoint.split('/').nth(2).context("the endpoint has no address")?;
    Ok(tungstenite::client(endpoint, TcpStream::connect(address)?)?.0)
}

impl Target {
    pub(super) fn attach(endpoint: &str, address: &str) -> Result<Self> {
        let mut target = Self { socket: connect(endpoint)?, session: None };
        let all = target.send("Target.getTargets", &json!({}))?;
        let all = all["targetInfos"].as_array().into_iter().flatten();
        // A site's service worker has the same origin as its page.
        let mut all = all.filter(|it| it["type"] == "page" || it["type"] == "iframe");
        let found = all.find(|it| it["url"].as_str().is_some_and(|url| url.starts_with(address)));
        let id = &found.with_context(|| format!("nothing is at {address}"))?["targetId"];
        let attached =
            target.send("Target.attachToTarget", &json!({"targetId": id, "flatten": true}))?;
        target.session = attached["sessionId"].as_str().map(str::to_owned);
        Ok(target)
    }

    pub fn send(&mut self, method: &str, params: &Value) -> Result<Value> {
        let mut command = json!({"id": 1, "method": method, "params": params});
        if let Some(session) = &self.session {
            command["sessionId"] = json!(session);
        }
        self.socket.send(Message::text(command.to_string()))?;
        loop {
            let mut reply: Value = serde_json::from_slice(&self.socket.read()?.into_data())?;
            match reply.get("error") {
                Some(error) => bail!("{method}: {error}"),
                None if reply["id"] == 1 => return Ok(reply["result"].take()),
                None => {}
            }
        }
    }

    /// What the body of an async function returns.
    pub fn eval(&mut self, body: &str) -> Result<Value> {
        let expression = format!("(async () => {{ {body} }})()");
        let how = json!({"expression": expression, "awaitPromise": true, "returnByValue": true});
        Ok(self.send("Runtime.evaluate", &how)?["result"]["value"].take())
    }
}
