//! The reply of `get_disclosure_ledger`.

use screening::{
    findings::{Findings, Reason},
    ledger::{Crossing, Replied},
};
use serde_json::{Value, json};

use crate::reply::{Failure, LONGEST_REPLY};

/// Room in a reply for the case's id, the counts and the cursor.
const HEADING: usize = 250;

/// The crossings after entry `cursor`, as many as fit.
pub(crate) fn page(findings: &Findings, cursor: Option<&str>) -> Result<Value, Failure> {
    let crossings = findings.ledger().crossings();
    let start = match cursor {
        None | Some("") => 0,
        Some(cursor) => {
            let position =
                crossings.iter().position(|crossing| crossing.number.to_string() == cursor);
            position.ok_or_else(|| {
                Failure::bad_arguments(
                    "cursor: use the next_cursor of the page before, or leave it out.".into(),
                )
            })? + 1
        }
    };
    let mut room = LONGEST_REPLY - HEADING;
    let mut entries = Vec::new();
    for entry in crossings[start..].iter().map(|crossing| entry(findings, crossing)) {
        let length = entry.to_string().chars().count() + 1;
        if length > room && !entries.is_empty() {
            break;
        }
        room = room.saturating_sub(length);
        entries.push(entry);
    }
    let (end, headline) = (start + entries.len(), findings.ledger().headline());
    Ok(json!({
        "answers_released": headline.released,
        "questions_asked": headline.asked,
        "record_fields_disclosed": headline.record_fields_disclosed,
        "entries": entries,
        "next_cursor": (end < crossings.len()).then(|| crossings[end - 1].number.to_string()),
    }))
}

fn entry(findings: &Findings, crossing: &Crossing) -> Value {
    let asked = crossing.asked;
    let in_force = findings.in_force(crossing);
    let status = match crossing.reply {
        Some(Replied::Discarded) => json!("discarded"),
        Some(Replied::Rejected { .. }) => json!(Reason::InvalidAnswer),
        Some(Replied::NoReply) | None => json!("no_reply"),
        _ if !in_force => findings
            .release(&asked.agency)
            .reason()
            .map_or(json!("replaced"), |reason| json!(reason)),
        Some(Replied::Refused(refusal)) => json!(refusal),
        Some(Replied::Answer { .. }) => json!("answered"),
    };
    json!({
        "number": crossing.number,
        "agency": asked.agency,
        "predicate": asked.question,
        "attested": crossing.attested().filter(|_| in_force),
        "status": status,
        "actor": asked.actor,
    })
}
