//! A field and its value in words.

use attest::{
    calendar::Day,
    text::{
        Language::{self, En},
        counted,
    },
};
use screening::{income::Pay, rules::Rulebook};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{
    documents,
    fields::values::{
        ADDRESS, BIRTH_DATE, BLOB, CHAIN, CORRECTED, FLAG, FORM, FORM_DAYS, FORMS_UNRECORDED,
        LANGUAGE, NAME, OPENED, OTHER_ADULT, OTHER_ADULT_CHANGED, OTHER_SURNAMES, PROGRAMS,
        RECEIVES, REQUEST, REVIEW, RULES, STATEMENT, StoredAdult, StoredFlag, StoredForm,
        StoredRequest, StoredReview, StoredRules, StoredStatement, StoredWithdrawal, WITHDRAWAL,
        split,
    },
    income,
    journal::programs,
    language,
    phrase::{language_name, long_date},
    plan::stored::PLAN,
};

/// "Address" and "12 Elm St".
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Described {
    /// What the field is.
    pub label: String,
    /// What it holds.
    pub value: String,
    /// The value identifies a person or is their income, so it must be hidden from an assistant.
    pub is_private: bool,
}

/// `None` for a field that is only bookkeeping.
pub(super) fn describe(name: &str, value: &Value, book: &Rulebook) -> Option<Described> {
    let features = [super::caseload::describe, super::paperless::describe, super::review::describe];
    if let Some(described) = features.iter().find_map(|describe| describe(name, value, book)) {
        return Some(described);
    }
    let (kind, rest) = split(name);
    let agency = book.agency_title(split(rest).0, En);
    let program = || programs(book, &[split(rest).0.to_owned()]);
    let (label, text) = match kind {
        OPENED | OTHER_ADULT_CHANGED | FORMS_UNRECORDED | CORRECTED | CHAIN => return None,
        NAME => ("Name".into(), say(value, |name: String| name)),
        BIRTH_DATE => ("Birth date".into(), say(value, date)),
        OTHER_SURNAMES => ("Other surnames".into(), say(value, |names: String| names)),
        ADDRESS => ("Address".into(), say(value, |address: String| address)),
        OTHER_ADULT => ("Other adult".into(), say(value, |it| adult(&it))),
        RULES => ("Screening".into(), say(value, |it| rules(&it, book))),
        PROGRAMS => ("Programs".into(), say(value, |it: Vec<String>| programs(book, &it))),
        LANGUAGE => ("Language".into(), say(value, |it: Language| language_name(it).into())),
        FORM_DAYS => ("New forms last".into(), say(value, |days| counted(days, "day"))),
        REVIEW => ("Stage".into(), stage(&StoredReview::deserialize(value).unwrap_or_default())),
        REQUEST => (format!("Request to {agency}"), say(value, |it| request(&it))),
        WITHDRAWAL => (format!("Release from {agency}"), say(value, |it| withdrawal(&it))),
        FORM => (format!("Form for {agency}"), say(value, |it| form(&it))),
        STATEMENT => {
            let (agency, question) = split(rest);
            let wording = question.parse().map(|question| book.wording(agency, &question, En));
            (wording.unwrap_or_else(|_| question.to_owned()), say(value, |it| statement(&it)))
        }
        RECEIVES => (format!("Already receives {}", program()), yes_or_no(!value.is_null()).into()),
        FLAG if value.is_null() => (format!("Flag on {}", program()), "cleared".into()),
        FLAG => (format!("Flag on {}", program()), say(value, |it: StoredFlag| it.note)),
        PLAN => super::plan::describe(rest, value, book),
        income::FIELD => ("Today's income".into(), say(value, |it: Vec<Pay>| pays(&it))),
        language::FIELD => ("Language".into(), say(value, |it: language::Choice| it.name)),
        BLOB => ("File".into(), say(value, |size| format!("added, {}", counted(size, "byte")))),
        _ => super::documents::describe(name, value, book)
            .unwrap_or_else(|| ("A detail from a newer version".into(), "changed".into())),
    };
    let personal = [NAME, BIRTH_DATE, OTHER_SURNAMES, ADDRESS, OTHER_ADULT, income::FIELD];
    let is_private = personal.contains(&kind) || kind == documents::PAY_EVIDENCE;
    Some(Described { label, value: text, is_private: is_private && !value.is_null() })
}

fn say<T: DeserializeOwned>(value: &Value, words: impl FnOnce(T) -> String) -> String {
    match Option::deserialize(value) {
        Ok(Some(value)) => words(value),
        Ok(None) => "removed".into(),
        Err(_) => "changed".into(),
    }
}

fn date(day: Day) -> String {
    long_date(day, En)
}

fn yes_or_no(yes: bool) -> &'static str {
    if yes { "yes" } else { "no" }
}

fn adult(adult: &StoredAdult) -> String {
    format!("{}, born {}", adult.name, date(adult.birth_date))
}

fn pays(pays: &[Pay]) -> String {
    pays.iter().map(income::describe).collect::<Vec<_>>().join("; ")
}

fn rules(StoredRules { pack, terms }: &StoredRules, book: &Rulebook) -> String {
    let mut parts = Vec::new();
    for (name, value) in terms.declared.iter() {
        let term = book.pack.terms.iter().find(|term| term.name == *name);
        parts.push(format!("{} {value}", term.map_or(name, |term| &term.label.en).to_lowercase()));
    }
    parts.push(format!("as of {}", date(terms.screening_date)));
    if *pack != book.id {
        parts.push(format!("under the rules {pack}"));
    }
    parts.join(", ")
}

fn stage(review: &StoredReview) -> String {
    match review {
        StoredReview { closed: Some(_), .. } => "closed",
        StoredReview { in_review: true, .. } => "handed to the caseworker for review",
        _ => "open",
    }
    .into()
}

fn request(stored: &StoredRequest) -> String {
    let questions = counted(stored.request.scope.0.count_ones() as usize, "question");
    format!("{questions}, until {}", date(stored.request.expires.day()))
}

fn withdrawal(stored: &StoredWithdrawal) -> String {
    if stored.here.is_some() { "withdrawn here" } else { "found to be withdrawn at the agency" }
        .into()
}

fn form(stored: &StoredForm) -> String {
    match (stored.sent, stored.corrects_signed) {
        (Some(_), false) => "marked as signed and sent",
        (Some(_), true) => "correction marked as sent",
        (None, false) => "not marked as sent",
        (None, true) => "corrects a signed form",
    }
    .into()
}

fn statement(stored: &StoredStatement) -> String {
    match stored.answer.map(yes_or_no) {
        None => "The household does not know".into(),
        Some(answer) if stored.disputes => format!("The household disputes it and says {answer}"),
        Some(answer) => format!("The household says {answer}"),
    }
}
