//! Turns a reply into the text that an assistant is given.

use serde_json::Value;

use crate::{ErrorCode, Failure};

/// The most characters in a reply. A longer one has its prose shortened, or fails with `too_long`.
pub const LONGEST_REPLY: usize = 1500;

/// The reply of a tool that was called just as it was being removed.
pub fn access_off() -> String {
    Failure::access_off().to_value().to_string()
}

/// The reply as JSON, with no nulls and within the length limit.
pub(crate) fn to_text(mut reply: Value) -> String {
    remove_nulls(&mut reply);
    loop {
        let text = reply.to_string();
        let excess = text.chars().count().saturating_sub(LONGEST_REPLY);
        if excess == 0 {
            return text;
        }
        if !longest_sentence(&mut reply).is_some_and(|sentence| shorten(sentence, excess)) {
            return Failure::new(
                ErrorCode::TOO_LONG,
                "The reply does not fit. The caseworker can read the result on the page.",
            )
            .to_value()
            .to_string();
        }
    }
}

fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.retain(|_, value| {
            remove_nulls(value);
            !value.is_null()
        }),
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

fn longest_sentence(value: &mut Value) -> Option<&mut String> {
    match value {
        Value::String(text) => Some(text),
        Value::Array(items) => {
            items.iter_mut().filter_map(longest_sentence).max_by_key(|text| text.len())
        }
        Value::Object(fields) => {
            fields.values_mut().filter_map(longest_sentence).max_by_key(|text| text.len())
        }
        _ => None,
    }
}

/// Cuts the end off a long sentence, and says whether it did. Text as short as a name or a code is
/// never cut.
fn shorten(sentence: &mut String, by: usize) -> bool {
    const SHORTEST: usize = 80;
    let length = sentence.chars().count();
    let kept = length.saturating_sub(by + 1).max(SHORTEST);
    let shortens = kept + 1 < length;
    if shortens {
        *sentence = sentence.chars().take(kept).chain(['…']).collect();
    }
    shortens
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_null_is_left_out_at_any_depth() {
        let reply = json!({"entries": [{"attested": null, "number": 1}], "reason": null});
        assert_eq!(to_text(reply), r#"{"entries":[{"number":1}]}"#);
    }

    #[test]
    fn a_long_reply_loses_prose_and_keeps_its_outcome() {
        let text = to_text(
            json!({"outcome": "eligible", "next_step": "ñ\"".repeat(900), "text": "x".repeat(1400)}),
        );
        assert!(text.chars().count() <= LONGEST_REPLY);
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()["outcome"], "eligible");
        assert!(to_text(json!({"programs": vec!["snap"; 400]})).contains("too_long"));
    }
}
