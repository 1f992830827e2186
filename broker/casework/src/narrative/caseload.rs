//! The fields of a case's follow-up, in words.

use screening::rules::Rulebook;
use serde_json::Value;

use super::Described;

/// `None` for a field of another kind.
pub(super) fn describe(_name: &str, _value: &Value, _book: &Rulebook) -> Option<Described> {
    None
}
