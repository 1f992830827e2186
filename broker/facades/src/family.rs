//! A feature's tools, and the state that they share.

use std::rc::Rc;

use casework::documents::DisclosureCounts;
use futures_util::future::LocalBoxFuture;
use screening::{findings::Findings, rules::Rulebook};
use serde_json::Value;

use crate::{Call, Definition, Facade, Failure, Tool, arguments::Arguments};

/// The tools of one feature. Give it to [`Surface::with_family`](crate::Surface::with_family).
pub trait Family {
    /// Adds every tool that the family can ever have. [`Tool::exists`] says which it has now.
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>);

    /// Access has been switched off, or the assistant has handed the case over for review. End
    /// every call that is waiting, and forget what was granted to the assistant. This can be called
    /// more than once.
    fn stand_down(&self) {}

    /// A call has been cancelled. End the wait of each call whose [`Call::cancellation`] says so.
    fn dismiss_cancelled(&self) {}

    /// What has left the case's documents, for `get_disclosure_ledger`, if this family knows.
    fn document_disclosures(&self) -> Option<DisclosureCounts> {
        None
    }
}

/// Collects a [`Family`]'s tools.
#[non_exhaustive]
pub struct Toolbox<'a> {
    book: &'a Rulebook,
    tools: Vec<AnyTool>,
}

impl<'a> Toolbox<'a> {
    /// The open case's rule pack and agencies.
    pub fn book(&self) -> &'a Rulebook {
        self.book
    }

    /// Adds a tool after those that are there.
    ///
    /// # Panics
    ///
    /// If its reply is not a struct, or holds something with keys that its type does not list, such
    /// as a `Value` or a map of any text. [`Keyed`](crate::Keyed) is a map that lists its keys.
    pub fn add(&mut self, tool: impl Tool) {
        let definition = Definition::complete(&tool, self.book);
        self.tools.push(AnyTool { definition, tool: Box::new(tool) });
    }
}

pub(crate) fn tools_of(family: Rc<dyn Family>, book: &Rulebook) -> Vec<AnyTool> {
    let mut toolbox = Toolbox { book, tools: Vec::new() };
    family.add_tools(&mut toolbox);
    toolbox.tools
}

impl Facade {
    /// Every tool that `family` can have, whether or not it exists now.
    pub fn of_family(family: Rc<dyn Family>, book: &Rulebook) -> Vec<Self> {
        tools_of(family, book).into_iter().map(|tool| tool.definition.facade).collect()
    }
}

/// A [`Tool`] with its types erased, so that tools of all types fit in one list.
pub(crate) struct AnyTool {
    pub definition: Definition,
    tool: Box<dyn JsonTool>,
}

impl AnyTool {
    pub(crate) fn name(&self) -> &str {
        &self.definition.facade.name
    }

    pub(crate) fn exists(&self, findings: &Findings) -> bool {
        (self.definition.exists_in_review || !findings.case().in_review)
            && self.tool.exists(findings)
    }

    pub(crate) fn status(&self) -> Option<String> {
        self.tool.status()
    }

    pub(crate) async fn run(&self, call: &Call<'_>, input: Arguments) -> Result<Value, Failure> {
        self.tool.run(call, input).await.inspect_err(|failure| {
            let is_declared = self.definition.error_codes.contains(&failure.code());
            debug_assert!(is_declared, "{} does not declare {:?}", self.name(), failure.code());
        })
    }
}

/// The object-safe form of [`Tool`].
trait JsonTool {
    fn exists(&self, findings: &Findings) -> bool;

    fn status(&self) -> Option<String>;

    fn run<'a>(
        &'a self,
        call: &'a Call<'a>,
        input: Arguments,
    ) -> LocalBoxFuture<'a, Result<Value, Failure>>;
}

impl<T: Tool> JsonTool for T {
    fn exists(&self, findings: &Findings) -> bool {
        Tool::exists(self, findings)
    }

    fn status(&self) -> Option<String> {
        Tool::status(self)
    }

    fn run<'a>(
        &'a self,
        call: &'a Call<'a>,
        input: Arguments,
    ) -> LocalBoxFuture<'a, Result<Value, Failure>> {
        Box::pin(async move {
            let reply = Tool::run(self, call, input.parse()?).await?;
            Ok(serde_json::to_value(reply).expect("a reply is plain data with text keys"))
        })
    }
}
