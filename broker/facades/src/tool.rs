//! One tool: what it says of itself, what it takes and returns, and how it runs.

use schemars::JsonSchema;
use screening::{findings::Findings, rules::Rulebook};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{Call, ErrorCode, Facade, Failure, schema};

/// A tool for assistants. A [`Family`](crate::Family) adds it to a surface.
#[expect(async_fn_in_trait, reason = "a case never leaves its thread")]
pub trait Tool: 'static {
    /// A struct of the arguments, apart from `case_id`. It gives the input schema, in which each
    /// field's doc comment is that argument's description.
    type Input: DeserializeOwned + JsonSchema;

    /// A struct of all that a successful call may tell the assistant, apart from `case_id`. It
    /// gives the output schema. A field that is `None` is left out of the reply.
    type Reply: Serialize + JsonSchema;

    /// The tool's name, description and hints.
    fn definition(&self) -> Definition;

    /// Whether the tool can be used now. It is asked before each call and each listing.
    fn exists(&self, _findings: &Findings) -> bool {
        true
    }

    /// A sentence on how things stand now, which follows the description. Assistants trust a
    /// description, so this must hold no text that a user wrote.
    fn status(&self) -> Option<String> {
        None
    }

    /// Adds to the input schema what depends on the rule pack, such as a number's range. Calls are
    /// checked against the result.
    fn refine_input(&self, _schema: &mut Value, _book: &Rulebook) {}

    /// Adds to the schema of [`Self::Reply`] what depends on the rule pack.
    fn refine_reply(&self, _schema: &mut Value, _book: &Rulebook) {}

    /// Does the work, once the call has passed the surface's guards.
    async fn run(&self, call: &Call<'_>, input: Self::Input) -> Result<Self::Reply, Failure>;
}

/// The input of a tool that takes only `case_id`.
#[derive(Debug, Clone, Copy, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NoArguments {}

/// What a tool says of itself.
#[derive(Debug, Clone)]
#[must_use]
#[non_exhaustive]
pub struct Definition {
    /// Its schemas are null until [`Self::complete`].
    pub(crate) facade: Facade,
    pub(crate) error_codes: Vec<ErrorCode>,
    pub(crate) exists_in_review: bool,
    /// Its reply tells the assistant which case is open, so it may be called after a switch of case.
    pub(crate) introduces_case: bool,
    /// Its reply `status: "cancelled"` holds nothing from the case, so it is sent even when access
    /// has been switched off meanwhile.
    pub(crate) reports_cancellation: bool,
}

impl Definition {
    /// A tool with no hints, which does not exist while the case is in review.
    pub fn new(
        name: impl Into<String>,
        title: impl Into<String>,
        description: impl Into<String>,
    ) -> Self {
        Self {
            facade: Facade {
                name: name.into(),
                title: title.into(),
                description: description.into(),
                input_schema: Value::Null,
                output_schema: Value::Null,
                read_only: false,
                consequential: false,
                untrusted_content: false,
            },
            error_codes: ErrorCode::STANDARD.into(),
            exists_in_review: false,
            introduces_case: false,
            reports_cancellation: false,
        }
    }

    /// Sets the hint [`Facade::read_only`].
    pub fn read_only(mut self) -> Self {
        self.facade.read_only = true;
        self
    }

    /// Sets the hint [`Facade::consequential`].
    pub fn consequential(mut self) -> Self {
        self.facade.consequential = true;
        self
    }

    /// Sets the hint [`Facade::untrusted_content`].
    pub fn untrusted_content(mut self) -> Self {
        self.facade.untrusted_content = true;
        self
    }

    /// Keeps the tool after the case has been handed over with `request_review`.
    pub fn exists_in_review(self) -> Self {
        Self { exists_in_review: true, ..self }
    }

    /// Adds one of the family's own error codes to the output schema.
    pub fn may_fail_with(mut self, code: ErrorCode) -> Self {
        if !self.error_codes.contains(&code) {
            self.error_codes.push(code);
        }
        self
    }

    pub(crate) fn introduces_case(self) -> Self {
        Self { introduces_case: true, ..self }
    }

    pub(crate) fn reports_cancellation(self) -> Self {
        Self { reports_cancellation: true, ..self }
    }

    /// The definition of `tool`, with its schemas under `book`.
    pub(crate) fn complete<T: Tool>(tool: &T, book: &Rulebook) -> Self {
        let mut definition = tool.definition();

        let mut input = schema::input::<T::Input>(book);
        tool.refine_input(&mut input, book);
        definition.facade.input_schema = schema::with_case_id(input);

        let mut reply = schema::reply::<T::Reply>(book);
        tool.refine_reply(&mut reply, book);
        definition.facade.output_schema = schema::output(reply, &definition.error_codes);
        definition
    }
}
