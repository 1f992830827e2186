//! From a history's fields to a folder.

use std::collections::BTreeMap;

use attest::{
    calendar::Timestamp, encoding::Hash, protocol::Ticket, request::CaseId, watch::Memory,
};
use screening::case::{Case, Flag, Requested, Statement};
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::values::{
    ADDRESS, BIRTH_DATE, BLOB, CHAIN, CORRECTED, FLAG, FORM, FORM_DAYS, FORMS_UNRECORDED, LANGUAGE,
    NAME, OPENED, OTHER_ADULT, OTHER_ADULT_CHANGED, OTHER_SURNAMES, PROGRAMS, RECEIVES, REQUEST,
    REVIEW, RULES, STATEMENT, StoredAdult, StoredFlag, StoredForm, StoredRequest, StoredReview,
    StoredRules, StoredStatement, StoredWithdrawal, WITHDRAWAL, split,
};
use crate::{
    StorageError,
    applicant::{Applicant, OtherAdult},
    folder::{Folder, FormRecord},
    history::{Candidate, History},
};

/// Each field's values. Where it has several, the last is used until someone chooses.
pub(crate) struct CurrentFields<'a>(BTreeMap<&'a str, Vec<Candidate<'a>>>);

impl<'a> CurrentFields<'a> {
    pub(crate) fn of(history: &'a History) -> Self {
        let mut fields = Self(history.fields());
        let Ok(rules) = fields.required::<StoredRules>(RULES) else { return fields };
        // Requests go with the terms that they were made for, so choosing the terms chooses them.
        let fits = |candidate: &Candidate| {
            StoredRequest::deserialize(candidate.value)
                .is_ok_and(|it| it.request.pack == rules.pack && it.request.terms == rules.terms)
        };
        for (name, candidates) in &mut fields.0 {
            if split(name).0 == REQUEST && candidates.len() > 1 && candidates.iter().any(fits) {
                candidates.retain(fits);
            }
        }
        fields
    }

    /// The fields that someone must choose a value for, each with the values that differ.
    pub(crate) fn disputed(&self) -> Vec<(&'a str, Vec<Candidate<'a>>)> {
        let mut disputed = Vec::new();
        for (name, candidates) in self.0.iter().filter(|(_, candidates)| candidates.len() > 1) {
            let meaning = |candidate: &Candidate| self.meaning(name, candidate.value);
            let mut distinct: Vec<Candidate> = Vec::new();
            for candidate in candidates {
                distinct.retain(|earlier| meaning(earlier) != meaning(candidate));
                distinct.push(*candidate);
            }
            if distinct.len() > 1 {
                disputed.push((*name, distinct));
            }
        }
        disputed
    }

    /// The part of a value that two people can disagree about.
    fn meaning(&self, name: &str, value: &Value) -> Value {
        match split(name) {
            (OPENED | OTHER_ADULT_CHANGED | FORMS_UNRECORDED | WITHDRAWAL | CHAIN, _) => {
                Value::Null
            }
            (REQUEST, _) => value["request"].clone(),
            (REVIEW, _) => json!([value["in_review"] == true, !value["closed"].is_null()]),
            (FORM, rest) if self.is_current_form(rest) => value["sent"].is_null().into(),
            (FORM, _) => Value::Null,
            _ => value.clone(),
        }
    }

    fn is_current_form(&self, agency_and_locator: &str) -> bool {
        let (agency, locator) = split(agency_and_locator);
        let current = self.required::<StoredRequest>(&format!("{REQUEST}/{agency}"));
        current.is_ok_and(|current| current.request.locator().to_string() == locator)
    }

    /// The hash of each blob that the case has had, and whether it has it still.
    pub(crate) fn blobs(&self) -> Vec<(Hash, bool)> {
        let blob = |(name, candidates): (&&str, &Vec<Candidate>)| match split(name) {
            // A blob that one person removed while another added it is kept until someone chooses.
            (BLOB, hash) => {
                Some((hash.parse().ok()?, candidates.iter().any(|it| !it.value.is_null())))
            }
            _ => None,
        };
        self.0.iter().filter_map(blob).collect()
    }

    /// The folder, with nothing yet of what its ledger says. `memories` go by locator.
    pub(crate) fn folder(
        &self,
        id: &CaseId,
        memories: &BTreeMap<Hash, Memory>,
    ) -> Result<Folder, StorageError> {
        let other_adult = self.optional::<StoredAdult>(OTHER_ADULT)?;
        let applicant = Applicant {
            name: self.optional(NAME)?.unwrap_or_default(),
            birth_date: self.required(BIRTH_DATE)?,
            other_surnames: self.optional(OTHER_SURNAMES)?.unwrap_or_default(),
            address: self.optional(ADDRESS)?.unwrap_or_default(),
            other_adult: other_adult
                .map(|it| OtherAdult { name: it.name, birth_date: it.birth_date }),
        };
        let mut folder = Folder::new(applicant, self.case(id, memories)?, self.required(OPENED)?);
        folder.form_days = self.optional(FORM_DAYS)?;
        folder.other_adult_changed = self.optional(OTHER_ADULT_CHANGED)?;
        for (locator, _) in self.starting_with(CORRECTED) {
            folder.corrected.insert(locator.parse().map_err(|_| StorageError::Newer)?);
        }
        let mut forms = BTreeMap::new();
        for (agency, requested) in folder.case.requests.iter() {
            let locator = requested.ticket.request.locator();
            if let Some(StoredForm { sent, corrects_signed }) =
                self.optional(&format!("{FORM}/{agency}/{locator}"))?
            {
                forms.insert(agency.clone(), FormRecord { locator, sent, corrects_signed });
            }
        }
        let is_unrecorded = self.optional(FORMS_UNRECORDED)? == Some(true) && forms.is_empty();
        folder.forms = (!is_unrecorded).then_some(forms);
        Ok(folder)
    }

    fn case(&self, id: &CaseId, memories: &BTreeMap<Hash, Memory>) -> Result<Case, StorageError> {
        let StoredRules { pack, terms } = self.required(RULES)?;
        let StoredReview { in_review, closed } = self.optional(REVIEW)?.unwrap_or_default();
        let request = |(agency, it): (&str, Candidate)| {
            Ok((agency.to_owned(), self.requested(agency, it.value, memories)?))
        };
        let statement = |(name, it): (&str, Candidate)| {
            let (agency, question) = split(name);
            let question = question.parse().map_err(|_| StorageError::Newer)?;
            let StoredStatement { answer, disputes } = StoredStatement::deserialize(it.value)?;
            Ok(Statement { agency: agency.to_owned(), question, answer, disputes })
        };
        let flag = |(name, it): (&str, Candidate)| {
            let StoredFlag { note, at } = StoredFlag::deserialize(it.value)?;
            Ok(Flag { program: split(name).0.to_owned(), note, at })
        };
        Ok(Case {
            id: id.clone(),
            pack,
            terms,
            programs: self.required(PROGRAMS)?,
            language: self.required(LANGUAGE)?,
            requests: self
                .starting_with(REQUEST)
                .map(request)
                .collect::<Result<_, StorageError>>()?,
            statements: (self.starting_with(STATEMENT).map(statement))
                .collect::<Result<_, StorageError>>()?,
            receives: self.starting_with(RECEIVES).map(|(program, _)| program.to_owned()).collect(),
            flags: self.starting_with(FLAG).map(flag).collect::<Result<_, StorageError>>()?,
            in_review,
            closed,
        })
    }

    fn requested(
        &self,
        agency: &str,
        value: &Value,
        memories: &BTreeMap<Hash, Memory>,
    ) -> Result<Requested, StorageError> {
        let stored = StoredRequest::deserialize(value)?;
        let withdrawn_here = self.withdrawal_of(agency, &stored)?;
        let memory = memories.get(&stored.request.locator()).copied().unwrap_or_default();
        let ticket = Ticket { request: stored.request, secret: stored.secret, memory };
        Ok(Requested { ticket, made: stored.made, withdrawn_here })
    }

    /// When the household withdrew from `agency`, unless the request was made in the knowledge of
    /// that. So a colleague who made a request meanwhile does not undo a withdrawal.
    fn withdrawal_of(
        &self,
        agency: &str,
        stored: &StoredRequest,
    ) -> Result<Option<Timestamp>, StorageError> {
        let mut times = Vec::new();
        for (rest, it) in self.starting_with(WITHDRAWAL).filter(|(rest, _)| split(rest).0 == agency)
        {
            let StoredWithdrawal { locator, here } = StoredWithdrawal::deserialize(it.value)?;
            let at = here.unwrap_or(it.entry.act().at);
            let ends_it = if locator == stored.request.locator() {
                // One made at the agency shows in the release itself, which can be granted again.
                here.is_some()
            } else if let Some(despite) = &stored.despite {
                !despite.contains(&format!("{WITHDRAWAL}/{rest}"))
            } else {
                stored.made < at
            };
            times.extend(ends_it.then_some(at));
        }
        Ok(times.into_iter().min())
    }

    /// The fields of one kind that have a value, in the order in which they were set. Each comes
    /// with the rest of its name.
    pub(crate) fn starting_with(
        &self,
        kind: &str,
    ) -> impl Iterator<Item = (&'a str, Candidate<'a>)> + use<'a> {
        let used = self.0.iter().filter_map(|(name, candidates)| {
            let (first, rest) = split(name);
            Some((rest, *candidates.last().filter(|it| first == kind && !it.value.is_null())?))
        });
        let mut used: Vec<_> = used.collect();
        used.sort_by_key(|(_, candidate)| candidate.place);
        used.into_iter()
    }

    fn optional<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StorageError> {
        let used = self.0.get(name).and_then(|candidates| candidates.last());
        Ok(Option::deserialize(used.map_or(&Value::Null, |candidate| candidate.value))?)
    }

    fn required<T: DeserializeOwned>(&self, name: &str) -> Result<T, StorageError> {
        self.optional(name)?.ok_or(StorageError::Damaged)
    }
}
