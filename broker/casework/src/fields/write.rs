//! From a folder to fields.

use std::collections::BTreeSet;

use attest::encoding::{Hash, to_json};
use screening::case::Requested;
use serde_json::{Value, json};

use super::values::{
    ADDRESS, BIRTH_DATE, CORRECTED, FLAG, FORM, FORM_DAYS, FORMS_UNRECORDED, LANGUAGE, NAME,
    OPENED, OTHER_ADULT, OTHER_ADULT_CHANGED, OTHER_SURNAMES, PROGRAMS, RECEIVES, REQUEST, REVIEW,
    RULES, STATEMENT, StoredAdult, StoredFlag, StoredForm, StoredRequest, StoredReview,
    StoredRules, StoredStatement, StoredWithdrawal, WITHDRAWAL, split,
};
use crate::{
    folder::Folder,
    history::{Fields, History},
};

pub(crate) fn of_new_case(folder: &Folder) -> Fields {
    of(folder, Some(&BTreeSet::new()))
}

pub(crate) fn of_format_1(folder: &Folder) -> Fields {
    of(folder, None)
}

/// The fields in which `after` differs from `before`, which is what `history` comes to.
pub(crate) fn changes(before: &Folder, after: &Folder, history: &History) -> Fields {
    let names = history.assignments().map(|(name, _)| name);
    let withdrawals = names.filter(|name| split(name).0 == WITHDRAWAL).map(str::to_owned).collect();
    let before = of(before, Some(&withdrawals));
    let mut changes = of(after, Some(&withdrawals));
    // What is known of a request stays true after another request has replaced it.
    for name in before.keys().filter(|name| ![WITHDRAWAL, FORM].contains(&split(name).0)) {
        changes.entry(name.clone()).or_insert(Value::Null);
    }
    changes.retain(|name, value| before.get(name) != Some(value));
    changes
}

/// A field that is empty is left out, so that it does not compete with a colleague's value.
fn of(folder: &Folder, withdrawals: Option<&BTreeSet<String>>) -> Fields {
    let Folder { applicant, case, .. } = folder;
    let other_adult = applicant.other_adult.clone();
    let other_adult =
        other_adult.map(|it| StoredAdult { name: it.name, birth_date: it.birth_date });
    let review = StoredReview { in_review: case.in_review, closed: case.closed };
    let single = [
        (OPENED, json!(folder.opened)),
        (NAME, json!(applicant.name)),
        (BIRTH_DATE, json!(applicant.birth_date)),
        (OTHER_SURNAMES, json!(applicant.other_surnames)),
        (ADDRESS, json!(applicant.address)),
        (OTHER_ADULT, json!(other_adult)),
        (OTHER_ADULT_CHANGED, json!(folder.other_adult_changed)),
        (RULES, json!(StoredRules { pack: case.pack.clone(), terms: case.terms.clone() })),
        (PROGRAMS, json!(case.programs)),
        (LANGUAGE, json!(case.language)),
        (FORM_DAYS, json!(folder.form_days)),
        (REVIEW, json!((review != StoredReview::default()).then_some(review))),
        (FORMS_UNRECORDED, json!(folder.forms.is_none().then_some(true))),
    ];
    let mut fields = Fields::new();
    for (name, value) in single {
        if !value.is_null() && value != "" {
            fields.insert(name.to_owned(), value);
        }
    }
    for (agency, requested) in case.requests.iter() {
        add_request(&mut fields, agency, requested, withdrawals);
    }
    for (agency, form) in folder.forms.iter().flatten() {
        let stored = StoredForm { sent: form.sent, corrects_signed: form.corrects_signed };
        fields.insert(format!("{FORM}/{agency}/{}", form.locator), json!(stored));
    }
    for locator in &folder.corrected {
        fields.insert(format!("{CORRECTED}/{locator}"), true.into());
    }
    for it in &case.statements {
        let stored = StoredStatement { answer: it.answer, disputes: it.disputes };
        fields.insert(format!("{STATEMENT}/{}/{}", it.agency, it.question), json!(stored));
    }
    for program in &case.receives {
        fields.insert(format!("{RECEIVES}/{program}"), true.into());
    }
    for flag in &case.flags {
        let stored = json!(StoredFlag { note: flag.note.clone(), at: flag.at });
        fields.insert(format!("{FLAG}/{}/{}", flag.program, Hash::of(to_json(&stored))), stored);
    }
    fields
}

fn add_request(
    fields: &mut Fields,
    agency: &str,
    Requested { ticket, made, withdrawn_here }: &Requested,
    withdrawals: Option<&BTreeSet<String>>,
) {
    let prefix = format!("{WITHDRAWAL}/{agency}/");
    let despite = withdrawals
        .map(|names| names.iter().filter(|name| name.starts_with(&prefix)).cloned().collect());
    let (request, secret) = (ticket.request.clone(), ticket.secret.clone());
    let locator = request.locator();
    fields.insert(
        format!("{REQUEST}/{agency}"),
        json!(StoredRequest { request, secret, made: *made, despite }),
    );
    if let Some(at) = *withdrawn_here {
        let stored = StoredWithdrawal { locator, here: Some(at) };
        fields.insert(format!("{prefix}{locator}/{at}"), json!(stored));
    }
    if let Some(version) = ticket.memory.latest.filter(|version| version.withdrawn) {
        let stored = StoredWithdrawal { locator, here: None };
        fields.insert(format!("{prefix}{locator}/{}", version.sequence), json!(stored));
    }
}
