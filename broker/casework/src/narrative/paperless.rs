//! The fields of a case's signed forms, in words.

use attest::text::{Language::En, counted};
use screening::rules::Rulebook;
use serde_json::Value;

use super::Described;
use crate::{
    fields::values::split,
    paperless::{
        Milestone,
        fields::{SECRET, SENDING, SIGNED, StoredSigning},
    },
};

/// `None` for a field of another kind. No name, signature or secret is told.
pub(super) fn describe(name: &str, value: &Value, book: &Rulebook) -> Option<Described> {
    let (kind, rest) = split(name);
    let agency = book.agency_title(split(rest).0, En);
    let (label, value) = match kind {
        SECRET => ("The household's own page".to_owned(), "made".to_owned()),
        SIGNED => {
            let signers = StoredSigning::read(value)?.submission.form.signatures.len();
            let text = format!("signed on screen by {}", counted(signers, "adult"));
            (format!("Form for {agency}"), text)
        }
        SENDING => {
            let milestone = rest.rsplit('/').next()?;
            let text = match Milestone::ALL.into_iter().find(|known| known.name() == milestone)? {
                Milestone::Filed => "saved in a file for the agency",
                Milestone::Sent => "sent to the agency's inbox",
                Milestone::Received => "received at the agency's desk",
                Milestone::Withdrawn => "the agency's site took the withdrawal",
            };
            (format!("Request to {agency}"), text.to_owned())
        }
        _ => return None,
    };
    Some(Described { label, value, is_private: false })
}
