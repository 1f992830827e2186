//! From a request and a record to the answers that staff may release.

use attest::{
    calendar::{Day, Timestamp},
    question::Question,
    record::Record,
    release::{Decision, Grant},
    request::{LONGEST_DAYS, PackId, Request},
    schema::{Schema, Unanswerable},
};
use screening::pack::{Pack, PackError};

/// Why a desk does not take up a request.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("This request is for another agency, \"{0}\". Use the form's code for this one.")]
    OtherAgency(String),
    #[error("This request expired on {0}. Ask the caseworker for a new one.")]
    Expired(Day),
    #[error(
        "This request would last until {0}, and a release lasts a year at most. Ask the caseworker for a new one."
    )]
    TooLong(Day),
    #[error(
        "This request uses the rule pack {0}, which this desk does not have. Ask whoever runs \
         this site to add it, or the caseworker for a request under a pack that it has."
    )]
    UnknownPack(PackId),
    #[error("This request does not fit its rule pack. {0}")]
    Terms(#[from] PackError),
}

/// What a record says to one question.
#[derive(Debug, Clone, PartialEq)]
pub struct Answer {
    pub question: Question,
    pub attested: Result<bool, Unanswerable>,
}

/// The desk's own copy of the request's pack, and the questions that it gives.
pub fn admit<'a>(
    request: &Request,
    packs: &'a [Pack],
    schema: &Schema,
    now: Timestamp,
) -> Result<(&'a Pack, Vec<Question>), Refusal> {
    if request.agency != schema.agency {
        return Err(Refusal::OtherAgency(request.agency.clone()));
    }
    if request.expires <= now {
        return Err(Refusal::Expired(request.expires.day()));
    }
    // A day's grace, for two clocks that disagree.
    if request.expires > now.plus_days(LONGEST_DAYS + 1) {
        return Err(Refusal::TooLong(request.expires.day()));
    }
    let pack = packs.iter().find(|pack| pack.id() == request.pack);
    let pack = pack.ok_or_else(|| Refusal::UnknownPack(request.pack.clone()))?;
    Ok((pack, pack.requested(request)?))
}

pub fn answer(
    questions: &[Question],
    schema: &Schema,
    record: &Record,
    screening_date: Day,
) -> Vec<Answer> {
    let answer = |question: &Question| Answer {
        question: question.clone(),
        attested: schema.answer(question, record, screening_date),
    };
    questions.iter().map(answer).collect()
}

/// Releases `answers`. Why the record cannot give one stays at the desk.
pub fn grant<'a>(answers: impl IntoIterator<Item = &'a Answer>, data_as_of: Day) -> Grant {
    let mut grant = Grant { answers: Vec::new(), not_on_record: Vec::new(), data_as_of };
    for Answer { question, attested } in answers {
        match attested {
            Ok(yes) => grant.answers.push((question.clone(), *yes)),
            Err(_) => grant.not_on_record.push(question.clone()),
        }
    }
    grant
}

/// What staff decide when they grant all that `request` asks.
pub fn grant_in_full(
    request: &Request,
    packs: &[Pack],
    schema: &Schema,
    record: &Record,
    data_as_of: Day,
    now: Timestamp,
) -> Result<Decision, Refusal> {
    let (_, questions) = admit(request, packs, schema, now)?;
    let answers = answer(&questions, schema, record, request.terms.screening_date);
    Ok(Decision::Granted(grant(&answers, data_as_of)))
}
