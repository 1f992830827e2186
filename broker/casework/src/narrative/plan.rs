//! The fields of a household's plan in words.

use screening::rules::Rulebook;
use serde::Deserialize;
use serde_json::Value;

use crate::{
    fields::values::split,
    journal::programs,
    plan::{
        Proposal, Score, Weight,
        stored::{MADE, PROPOSAL, SCORE, WEIGHT},
    },
};

/// The label and the value of the field `plan/<name>`.
pub(super) fn describe(name: &str, value: &Value, book: &Rulebook) -> (String, String) {
    let (kind, rest) = split(name);
    let subject = || {
        let (program, rest) = split(rest);
        format!("the {} of {}", split(rest).0, programs(book, &[program.to_owned()]))
    };
    let (label, if_removed, text) = match kind {
        MADE => ("The household's plan".into(), "removed", Some("made".into())),
        WEIGHT => (
            format!("How much {rest} matters"),
            "not set",
            Weight::deserialize(value).ok().map(|weight| weight.label().to_lowercase()),
        ),
        SCORE => (
            format!("Score for {}", subject()),
            "not set",
            Score::deserialize(value).ok().map(out_of_five),
        ),
        PROPOSAL => (
            format!("Proposed score for {}", subject()),
            "no longer waiting",
            Proposal::deserialize(value).ok().map(|it| proposed(&it)),
        ),
        _ => ("A detail of the household's plan".into(), "removed", None),
    };
    let text = if value.is_null() { Some(if_removed.into()) } else { text };
    (label, text.unwrap_or_else(|| "changed".into()))
}

fn out_of_five(score: Score) -> String {
    format!("{} of 5", score.get())
}

fn proposed(proposal: &Proposal) -> String {
    format!("{}, with the reason “{}”", out_of_five(proposal.score), proposal.reason)
}
