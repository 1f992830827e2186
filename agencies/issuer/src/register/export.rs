//! The register as a table, one row for each decision and each adult whom it covers. It has
//! no answers in it.

use attest::{calendar::Timestamp, keys::KeySet};
use screening::spreadsheet;

use super::{Entry, Publication, RecordWithdrawal, Register, Release, Stage, Subject};

const HEADER: [&str; 13] = [
    "time",
    "clerk",
    "decision",
    "case_id",
    "record_id",
    "name",
    "birth_date",
    "answers_released",
    "data_as_of",
    "screening_date",
    "expires",
    "state",
    "locator",
];

impl Register {
    /// CSV that is safe to open in a spreadsheet, oldest decision first.
    pub fn to_csv(&self, trusted: &KeySet, now: Timestamp) -> String {
        let decisions = self.releases().flat_map(|release| {
            release.history().iter().flat_map(move |entry| {
                let row = move |subject| (entry.at, row(release, entry, subject, trusted, now));
                filed_under(release, entry).into_iter().map(row)
            })
        });
        let withdrawals = self.withdrawals.iter().map(|it| (it.at, withdrawal_row(it)));
        let mut rows: Vec<_> = withdrawals.chain(decisions).collect();
        rows.sort_by_key(|(at, _)| *at);
        spreadsheet::to_csv(&HEADER, rows.into_iter().map(|(_, row)| row))
    }
}

/// Whom a decision is listed under. One that concerns nobody by name is still listed once.
fn filed_under<'a>(release: &'a Release, entry: &'a Entry) -> Vec<Option<&'a Subject>> {
    match (&entry.subject, release.subject()) {
        (Some(_), _) => entry.subjects().map(Some).collect(),
        (None, Some(_)) => release.subjects().map(Some).collect(),
        (None, None) => vec![None],
    }
}

fn row(
    release: &Release,
    entry: &Entry,
    subject: Option<&Subject>,
    trusted: &KeySet,
    now: Timestamp,
) -> [String; 13] {
    let request = release.request();
    let state = match release.publication(trusted) {
        _ if entry.id != release.standing().id => "replaced",
        _ if release.has_expired(now) => "expired",
        Publication::Prepared => "prepared",
        Publication::Live => "live",
        Publication::Collided => "not published",
        Publication::Superseded => "replaced by a colleague",
        Publication::Lost => "lost by the host",
    };
    let about = |part: fn(&Subject) -> String| subject.map(part).unwrap_or_default();
    [
        entry.at.to_string(),
        entry.clerk.clone(),
        Stage::of(&entry.decision).word().to_owned(),
        request.case_id.to_string(),
        about(|subject| subject.record_id.clone()),
        about(|subject| subject.name.clone()),
        about(|subject| subject.birth_date.map(|day| day.to_string()).unwrap_or_default()),
        entry.grant().map_or(0, |grant| grant.answers.len()).to_string(),
        entry.grant().map(|grant| grant.data_as_of.to_string()).unwrap_or_default(),
        request.terms.screening_date.to_string(),
        request.expires.to_string(),
        state.to_owned(),
        request.locator().to_string(),
    ]
}

/// It belongs to no one request, so the columns about a request stay empty.
fn withdrawal_row(withdrawal: &RecordWithdrawal) -> [String; 13] {
    let Subject { record_id, name, birth_date } = &withdrawal.subject;
    HEADER.map(|column| match column {
        "time" => withdrawal.at.to_string(),
        "clerk" => withdrawal.clerk.clone(),
        "decision" => "Withdrew everything".to_owned(),
        "record_id" => record_id.clone(),
        "name" => name.clone(),
        "birth_date" => birth_date.map(|day| day.to_string()).unwrap_or_default(),
        _ => String::new(),
    })
}
