//! The fields of a case's review, in words. The Review page has what each act says, and checks who
//! signed it.

use screening::rules::Rulebook;
use serde_json::Value;

use super::Described;
use crate::fields::values::split;

/// The `review` crate, which depends on this one, writes these fields.
const REVIEW_ACT: &str = "review_act";

/// `None` for a field of another kind.
pub(super) fn describe(name: &str, value: &Value, _book: &Rulebook) -> Option<Described> {
    if split(name).0 != REVIEW_ACT {
        return None;
    }
    let signed = value["text"].as_str().and_then(|text| serde_json::from_str(text).ok());
    let signed: Value = signed.unwrap_or_default();
    let what = match signed["act"]["kind"].as_str() {
        Some("open") => "opened",
        Some("propose") => "proposed a conclusion",
        Some("amend") => "proposed an amendment",
        Some("second") => "seconded a proposal",
        Some("object") => "objected to a proposal",
        Some("retract") => "took back a vote",
        Some("ratify") => "ratified a proposal",
        _ => "an act that cannot be read",
    };
    Some(Described { label: "Review".into(), value: what.into(), is_private: false })
}
