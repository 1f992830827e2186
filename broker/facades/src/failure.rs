//! Why a call failed.

use screening::{
    case::CaseError,
    screener::{EditError, StoreError},
};
use serde::Serialize;
use serde_json::{Value, json};

/// The `error` of a failure's reply.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ErrorCode(&'static str);

impl ErrorCode {
    pub(crate) const ACCESS_OFF: Self = Self("access_off");
    pub(crate) const BAD_ARGUMENTS: Self = Self("bad_arguments");
    pub(crate) const CANCELLED: Self = Self("cancelled");
    pub(crate) const NOT_CHOSEN: Self = Self("not_chosen");
    pub(crate) const NOT_SAVED: Self = Self("not_saved");
    pub(crate) const TERMS_FIXED: Self = Self("terms_fixed");
    pub(crate) const TOO_LONG: Self = Self("too_long");
    pub(crate) const TOO_MANY_FLAGS: Self = Self("too_many_flags");
    pub(crate) const UNAVAILABLE: Self = Self("unavailable");
    pub(crate) const WRONG_CASE: Self = Self("wrong_case");

    /// The codes that every tool's output schema lists. A new code does not go here, but in the
    /// definition of the tool that returns it.
    pub(crate) const STANDARD: [Self; 10] = [
        Self::ACCESS_OFF,
        Self::BAD_ARGUMENTS,
        Self::CANCELLED,
        Self::NOT_CHOSEN,
        Self::NOT_SAVED,
        Self::TERMS_FIXED,
        Self::TOO_LONG,
        Self::TOO_MANY_FLAGS,
        Self::UNAVAILABLE,
        Self::WRONG_CASE,
    ];

    /// A family's own code, in snake case. Each tool that returns it must name it in
    /// [`Definition::may_fail_with`](crate::Definition::may_fail_with).
    pub const fn new(code: &'static str) -> Self {
        Self(code)
    }
}

/// A failure is sent as a reply, because browsers lose the message of anything thrown.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    code: ErrorCode,
    message: String,
}

impl Failure {
    /// The assistant reads `message`, so it should give the remedy and no personal data.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// The input is wrong. Start `message` with the argument's name.
    pub fn bad_arguments(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::BAD_ARGUMENTS, message)
    }

    /// The call was stopped before its end.
    pub fn cancelled() -> Self {
        Self::new(ErrorCode::CANCELLED, "The call was cancelled, so nothing more was done.")
    }

    pub(crate) fn access_off() -> Self {
        Self::new(ErrorCode::ACCESS_OFF, "Assistant access to this case is off.")
    }

    pub(crate) fn code(&self) -> ErrorCode {
        self.code
    }

    pub(crate) fn to_value(&self) -> Value {
        json!({"error": self.code, "message": self.message})
    }
}

impl From<StoreError> for Failure {
    fn from(_: StoreError) -> Self {
        // The store's message is left out, because it is written for the caseworker.
        Self::new(
            ErrorCode::NOT_SAVED,
            "The case could not be saved, so nothing more was done. Tell the caseworker.",
        )
    }
}

impl From<CaseError> for Failure {
    fn from(error: CaseError) -> Self {
        Self::bad_arguments(error.to_string())
    }
}

impl From<EditError> for Failure {
    fn from(error: EditError) -> Self {
        match error {
            EditError::Case(error) => error.into(),
            EditError::Store(error) => error.into(),
        }
    }
}
