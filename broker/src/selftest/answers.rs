//! The checks on what crosses: they screen the case, and ask one question that must be refused.

use attest::{
    encoding::from_json,
    envelope::{Rejection, Reply},
    question::{Argument, Question},
    text::counted,
    tool::Refusal,
};
use screening::{
    ledger::{Event, Replied},
    screener::Transport,
};

use super::report::Finding;
use crate::state::OpenCase;

pub(super) struct Findings {
    pub outside: Finding,
    pub keys: Finding,
    pub signatures: Finding,
    pub ledger: Finding,
}

const NO_ANSWERS: Finding = Finding::Skipped("This needs an open case with a granted release.");

pub(super) async fn check(case: Option<&OpenCase>) -> Findings {
    let Some(case) = case else {
        return Findings {
            outside: NO_ANSWERS,
            keys: NO_ANSWERS,
            signatures: NO_ANSWERS,
            ledger: NO_ANSWERS,
        };
    };
    let agencies = case.screener.transport().agencies();
    let before = (agencies.calls_received().await, logged_calls(case));
    case.screen().await;
    let outside = outside(case).await;
    let (received, logged) =
        (agencies.calls_received().await.saturating_sub(before.0), logged_calls(case) - before.1);
    let ledger = match (received, logged) {
        (0, 0) => NO_ANSWERS,
        _ => Finding::unless(
            (received != logged).then(|| {
                format!(
                    "The agencies' frames counted {}, and the ledger {logged}.",
                    counted(received, "call")
                )
            }),
            format!(
                "The agencies' frames counted {}, and so does the ledger.",
                counted(received, "call")
            ),
        ),
    };
    Findings { outside, keys: keys(case), signatures: signatures(case).await, ledger }
}

fn logged_calls(case: &OpenCase) -> usize {
    case.findings()
        .ledger()
        .entries()
        .iter()
        .filter(|entry| matches!(entry.event, Event::Asked(_) | Event::Probe { .. }))
        .count()
}

async fn outside(case: &OpenCase) -> Finding {
    let Some((agency, question)) = unreleased(case) else { return NO_ANSWERS };
    if let Err(error) =
        case.screener.log(Event::Probe { agency: agency.clone(), tool: question.to_string() }).await
    {
        return Finding::Failed(error.to_string());
    }
    let reply = case.screener.transport().ask(&agency, &question).await;
    let refused =
        reply.is_some_and(|reply| Reply::parse(&reply) == Ok(Reply::Refusal(Refusal::NotReleased)));
    Finding::unless(
        (!refused).then(|| format!("{question} was not refused as unreleased.")),
        format!("{question} got not_released."),
    )
}

/// A released question about an amount, with the amount moved to the nearest one not released.
fn unreleased(case: &OpenCase) -> Option<(String, Question)> {
    let findings = case.findings();
    case.book.schemas.iter().find_map(|schema| {
        let released = findings.released(&schema.agency);
        released.iter().rev().find_map(|question| {
            let position = schema
                .predicate(question)?
                .parameters
                .iter()
                .position(|parameter| parameter.dollars && parameter.values.is_empty())?;
            let Argument::Whole(amount) = question.arguments[position] else { return None };
            let mut moved = (amount + 1..).map(|amount| {
                let mut question = question.clone();
                question.arguments[position] = Argument::Whole(amount);
                question
            });
            Some((schema.agency.clone(), moved.find(|question| !released.contains(question))?))
        })
    })
}

/// The replies under the releases in force: their agency, and their text or why they were rejected.
fn replies(case: &OpenCase) -> Vec<(String, Result<String, String>)> {
    let findings = case.findings();
    let crossings =
        findings.ledger().crossings().into_iter().filter(|crossing| findings.in_force(crossing));
    crossings
        .filter_map(|crossing| match crossing.reply? {
            Replied::Answer { text, .. } => Some((crossing.asked.agency.clone(), Ok(text.clone()))),
            Replied::Rejected { why, .. } => {
                Some((crossing.asked.agency.clone(), Err(why.clone())))
            }
            _ => None,
        })
        .collect()
}

fn is_malformed(why: &str) -> bool {
    why == Rejection::Malformed.to_string()
}

fn keys(case: &OpenCase) -> Finding {
    let replies = replies(case);
    if replies.is_empty() {
        return NO_ANSWERS;
    }
    let count = |text: &str| {
        from_json::<serde_json::Value>(text.as_bytes())
            .ok()
            .and_then(|reply| Some(reply.as_object()?.len()))
    };
    let odd = replies.iter().find(|(_, reply)| {
        reply.as_ref().map_or_else(|why| is_malformed(why), |text| count(text) != Some(5))
    });
    Finding::unless(
        odd.map(|(agency, _)| format!("A reply from {agency} had other keys.")),
        format!(
            "{} had attested, predicate, agency, ref and ts, and nothing else.",
            counted(replies.len(), "answer")
        ),
    )
}

async fn signatures(case: &OpenCase) -> Finding {
    let (replies, mut verified) = (replies(case), 0);
    for schema in &case.book.schemas {
        let keys = case.screener.transport().keys(&schema.agency).await.unwrap_or_default();
        for (agency, reply) in replies.iter().filter(|(agency, _)| *agency == schema.agency) {
            let checked = match reply.as_deref().map(Reply::parse) {
                Ok(Ok(Reply::Answer(envelope))) => {
                    envelope.reference.verify(&keys).map_err(|why| why.to_string())
                }
                Err(why) if !is_malformed(why) => Err(why.clone()),
                _ => continue,
            };
            if let Err(why) = checked {
                return Finding::Failed(format!("An answer from {agency} does not count: {why}."));
            }
            verified += 1;
        }
    }
    if verified == 0 {
        NO_ANSWERS
    } else {
        Finding::Passed(format!(
            "{} checked against the keys published just now.",
            counted(verified, "ref")
        ))
    }
}
