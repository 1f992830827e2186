//! A case's owner, contact details, next date and applications, as they stand.

use std::collections::BTreeMap;

use attest::calendar::Day;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sync::MemberId;

use super::{
    Application,
    fields::{APPLICATION, DUE, EMAIL, HOW_TO_REACH, OWNER, PHONE, REASON, StoredOwner},
};
use crate::{
    fields::values::split,
    history::{Fields, History},
};

/// What the office keeps on a case beside its screening. Text that was never given is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FollowUp {
    /// One of the owner's computers. [`Office::owner`](super::Office::owner) gives the person.
    pub owner: Option<MemberId>,
    /// As it was typed.
    pub phone: String,
    /// As it was typed.
    pub email: String,
    /// Such as "Text after 5 pm".
    pub how_to_reach: String,
    /// When to come back to the case.
    pub due: Option<Day>,
    /// What to do then.
    pub reason: String,
    /// By the program's name.
    pub applications: BTreeMap<String, Application>,
}

impl FollowUp {
    /// Where two people gave a field different values, the later is used until someone chooses.
    pub fn of(history: &History) -> Self {
        let mut follow_up = Self::default();
        for (name, value) in history.assignments() {
            follow_up.set(name, value);
        }
        follow_up
    }

    /// The change that says that the follow-up has been done.
    pub fn done() -> Fields {
        [DUE, REASON].into_iter().map(|name| (name.to_owned(), Value::Null)).collect()
    }

    fn set(&mut self, name: &str, value: &Value) {
        let text = || value.as_str().unwrap_or_default().to_owned();
        match split(name) {
            (OWNER, "") => self.owner = StoredOwner::deserialize(value).ok().map(|it| it.member),
            (PHONE, "") => self.phone = text(),
            (EMAIL, "") => self.email = text(),
            (HOW_TO_REACH, "") => self.how_to_reach = text(),
            (DUE, "") => self.due = Day::deserialize(value).ok(),
            (REASON, "") => self.reason = text(),
            (APPLICATION, program) => {
                self.applications.remove(program);
                if let Ok(application) = Application::deserialize(value) {
                    self.applications.insert(program.to_owned(), application);
                }
            }
            _ => {}
        }
    }
}
