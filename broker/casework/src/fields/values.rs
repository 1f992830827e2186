//! The names of a folder's fields in its history, and the stored form of their values.
//!
//! Stored histories depend on all of these. A name or a member may be added, and none may change.

use std::collections::BTreeSet;

use attest::{
    calendar::{Day, Timestamp},
    encoding::Hash,
    request::{PackId, Request, RequestSecret, Terms},
};
use serde::{Deserialize, Serialize};

pub(crate) const OPENED: &str = "opened";
pub(crate) const NAME: &str = "name";
pub(crate) const BIRTH_DATE: &str = "birth_date";
pub(crate) const OTHER_SURNAMES: &str = "other_surnames";
pub(crate) const ADDRESS: &str = "address";
pub(crate) const OTHER_ADULT: &str = "other_adult";
/// When the other adult was last added or changed.
pub(crate) const OTHER_ADULT_CHANGED: &str = "other_adult_changed";
pub(crate) const RULES: &str = "rules";
pub(crate) const PROGRAMS: &str = "programs";
pub(crate) const LANGUAGE: &str = "language";
pub(crate) const FORM_DAYS: &str = "form_days";
pub(crate) const REVIEW: &str = "review";
/// Set while a format 1 case has no record of which forms were sent.
pub(crate) const FORMS_UNRECORDED: &str = "forms_unrecorded";

// Each of these starts the names of several fields.
/// `request/<agency>`
pub(crate) const REQUEST: &str = "request";
/// `withdrawal/<agency>/<locator>/<what tells it from others>`. It is never removed.
pub(crate) const WITHDRAWAL: &str = "withdrawal";
/// `form/<agency>/<locator>`
pub(crate) const FORM: &str = "form";
/// `corrected/<locator>`
pub(crate) const CORRECTED: &str = "corrected";
/// `statement/<agency>/<question>`
pub(crate) const STATEMENT: &str = "statement";
/// `receives/<program>`
pub(crate) const RECEIVES: &str = "receives";
/// `flag/<program>/<hash of the flag>`
pub(crate) const FLAG: &str = "flag";
/// `chain/<name>`, set by whoever starts that chain of the ledger.
pub(crate) const CHAIN: &str = "chain";
/// `blob/<hash>`, whose value is the size in bytes.
pub(crate) const BLOB: &str = "blob";

/// A field's name up to its first slash, and the rest.
pub(crate) fn split(name: &str) -> (&str, &str) {
    name.split_once('/').unwrap_or((name, ""))
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredAdult {
    pub name: String,
    pub birth_date: Day,
}

/// The pack and the terms are one field, because a request is made for both.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRules {
    pub pack: PackId,
    pub terms: Terms,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredReview {
    pub in_review: bool,
    pub closed: Option<Timestamp>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredRequest {
    pub request: Request,
    pub secret: RequestSecret,
    pub made: Timestamp,
    /// The fields of the withdrawals that its maker knew of. Any other withdrawal at this agency
    /// ends it. `None` in a format 1 case, where only the clocks can tell.
    pub despite: Option<BTreeSet<String>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredWithdrawal {
    /// The request that was withdrawn.
    pub locator: Hash,
    /// When the household withdrew at the caseworker's desk. `None` if it did so at the agency.
    pub here: Option<Timestamp>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredForm {
    pub sent: Option<Timestamp>,
    pub corrects_signed: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredStatement {
    pub answer: Option<bool>,
    pub disputes: bool,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredFlag {
    pub note: String,
    pub at: Timestamp,
}
