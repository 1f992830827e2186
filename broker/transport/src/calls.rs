//! The two ways to list and call an agency's tools.

use attest::protocol::{Command, Response};
use futures_util::future::LocalBoxFuture;
use serde_json::Value;
use web::webmcp::{Definition, Discovered, ModelContext};

use crate::link::{CALL_TIMEOUT_MS, Link};

/// A tool as a caller sees it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Listed {
    pub name: String,
    pub description: String,
    pub read_only: bool,
}

pub(crate) trait Calls {
    fn list<'a>(&'a self, link: &'a Link) -> LocalBoxFuture<'a, Vec<Listed>>;

    /// The tool's output, or `None` if it could not be called.
    fn call<'a>(
        &'a self,
        link: &'a Link,
        tool: &'a str,
        input: &'a Value,
    ) -> LocalBoxFuture<'a, Option<String>>;
}

/// The tools of `origin`. The browser lists the caller's own with them.
pub(crate) async fn discover(context: &ModelContext, origin: &str) -> Vec<Discovered> {
    let tools = web::within(CALL_TIMEOUT_MS, context.tools(&[origin])).await.flatten();
    tools.into_iter().flatten().filter(|tool| tool.origin == origin).collect()
}

impl From<Discovered> for Listed {
    fn from(Discovered { name, description, read_only, .. }: Discovered) -> Self {
        Self { name, description, read_only }
    }
}

impl Calls for ModelContext {
    fn list<'a>(&'a self, link: &'a Link) -> LocalBoxFuture<'a, Vec<Listed>> {
        Box::pin(async {
            let tools = discover(self, &link.origin).await;
            link.listed.replace(tools.clone());
            tools.into_iter().map(Listed::from).collect()
        })
    }

    fn call<'a>(
        &'a self,
        link: &'a Link,
        tool: &'a str,
        input: &'a Value,
    ) -> LocalBoxFuture<'a, Option<String>> {
        Box::pin(async move {
            let find = || link.listed.borrow().iter().find(|found| found.name == tool).cloned();
            if find().is_none() {
                self.list(link).await;
            }
            web::within(CALL_TIMEOUT_MS, self.execute(&find()?, input)).await?
        })
    }
}

pub(crate) struct ByMessage;

impl Calls for ByMessage {
    fn list<'a>(&'a self, link: &'a Link) -> LocalBoxFuture<'a, Vec<Listed>> {
        Box::pin(async {
            let Some(Response::Tools(tools)) = link.send(Command::ListTools).await else {
                return Vec::new();
            };
            let listed = |Definition { name, description, read_only, .. }| Listed {
                name,
                description,
                read_only,
            };
            tools.iter().map(Definition::from).map(listed).collect()
        })
    }

    fn call<'a>(
        &'a self,
        link: &'a Link,
        tool: &'a str,
        input: &'a Value,
    ) -> LocalBoxFuture<'a, Option<String>> {
        Box::pin(async move {
            match link
                .send(Command::Call { tool: tool.to_owned(), input: input.to_string() })
                .await?
            {
                Response::Output(output) => Some(output),
                _ => None,
            }
        })
    }
}
