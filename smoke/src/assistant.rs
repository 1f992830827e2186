//! The workbench's tools, as an assistant in the same browser uses them.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::Page;

/// Makes a page's WebMCP behave as Chrome 160 is reported to, and defines `window.chrome160`.
pub const CHROME_160: &str = include_str!("../js/page/chrome-160.js");
/// Defines `window.registrations`, which has each tool as the page defined it.
pub const REGISTRATIONS: &str = include_str!("../js/page/registrations.js");

const OWN_TOOLS: &str = "const tools = (await document.modelContext.getTools()).filter((tool) => tool.origin === origin);";

pub struct Assistant<'a>(pub &'a Page);

impl Assistant<'_> {
    /// Each tool's `name`, `title`, `description`, `inputSchema` and `annotations`.
    pub async fn tools(&self) -> Result<Vec<Value>> {
        let script = "return tools.map(({ name, title, description, inputSchema, annotations }) => ({ name, title, description, inputSchema, annotations }));";
        Ok(serde_json::from_value(self.0.eval(&format!("{OWN_TOOLS} {script}"), &[]).await?)?)
    }

    /// Waits until there are `count` tools, and gives their names in alphabetical order.
    pub async fn wait_for_tools(&self, count: usize) -> Result<Vec<String>> {
        let script = format!(
            "{OWN_TOOLS} return tools.length === {count} && tools.map((tool) => tool.name).sort();"
        );
        Ok(serde_json::from_value(self.0.wait_until(&script).await?)?)
    }

    pub async fn call(&self, tool: &str, input: Value) -> Result<Value> {
        self.reply(self.start(tool, input).await?).await
    }

    /// Waits for the reply to a call that was started.
    pub async fn reply(&self, call: u64) -> Result<Value> {
        Ok(serde_json::from_str(&self.finish(call).await?)?)
    }

    /// Makes a call without waiting for its reply, and gives its number.
    pub async fn start(&self, tool: &str, input: Value) -> Result<u64> {
        self.0
            .wait_until(&format!(
                "{OWN_TOOLS} return tools.some(({{ name }}) => name === {});",
                json!(tool)
            ))
            .await?;
        let script = "
            const [name, input] = arguments, call = { stop: new AbortController() };
            document.modelContext.executeTool(tools.find((tool) => tool.name === name), input, { signal: call.stop.signal })
                .then((reply) => (call.reply = reply), (error) => (call.reply = String(error)));
            return (window.assistantCalls ??= []).push(call) - 1;";
        self.0
            .eval(&format!("{OWN_TOOLS} {script}"), &[json!(tool), input])
            .await?
            .as_u64()
            .context("the call has no number")
    }

    /// Waits for a call's reply, and gives it as it came.
    pub async fn finish(&self, call: u64) -> Result<String> {
        Ok(serde_json::from_value(
            self.0.wait_until(&format!("return assistantCalls[{call}].reply")).await?,
        )?)
    }

    pub async fn abandon(&self, call: u64) -> Result<()> {
        self.0.eval(&format!("assistantCalls[{call}].stop.abort()"), &[]).await.map(drop)
    }

    /// Every entry of `get_disclosure_ledger`, from all its pages.
    pub async fn ledger(&self) -> Result<Vec<Value>> {
        let (mut entries, mut input) = (Vec::new(), json!({}));
        loop {
            let page = self.call("get_disclosure_ledger", input).await?;
            entries.extend(
                page["entries"].as_array().with_context(|| page.to_string())?.iter().cloned(),
            );
            match page.get("next_cursor") {
                Some(cursor) => input = json!({"cursor": cursor}),
                None => return Ok(entries),
            }
        }
    }
}
