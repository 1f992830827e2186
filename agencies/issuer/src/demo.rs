//! What a demonstration's agency serves to its own desk, so that the desk opens with no set-up.
//! A real site serves none of it.

use attest::{
    calendar::{Day, Timestamp},
    identity::name_words,
    keys::SigningKey,
    release::{Decision, ReleaseFile},
    request::{CaseId, DEFAULT_DAYS, HOUSEHOLD_SIZE, Request, RequestSecret, Terms},
    submission::{Identity, Mark, Role, Signature, SignedForm, Submission},
};
use rand_core::CryptoRng;
use screening::pack::Pack;
use serde::{Deserialize, Serialize};

use crate::{
    extract::{Extract, Row},
    register::{Act, Release, Subject},
};

/// Serves a [`DemoDesk`] as JSON.
pub const DESK_PATH: &str = "/demo/desk.json";
/// Serves the agency's invented extract.
pub const EXTRACT_PATH: &str = "/demo/extract.csv";
/// Stands in the register for whoever uses a demonstration's desk.
pub const CLERK: &str = "Demonstration clerk";

/// How many of a sample queue's requests are for people just as the extract has them.
const SAMPLE_MATCHES: usize = 8;

/// Serves a sample household's [`Release`] as JSON.
pub fn sample_path(case: &CaseId) -> String {
    format!("/demo/samples/{case}.json")
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DemoDesk {
    pub key: SigningKey,
    pub data_as_of: Day,
    /// The samples that the desk's register starts with.
    pub featured: Vec<CaseId>,
}

/// The register's account of a sample that was given `decision` and perhaps `withdrawn` since.
/// `file` is the one on the host now.
pub fn sample(
    request: &Request,
    subject: Option<&Subject>,
    decision: Decision,
    withdrawn: bool,
    file: &ReleaseFile,
    now: Timestamp,
) -> Release {
    joint_sample(request, subject.cloned().as_slice(), decision, withdrawn, file, now)
}

/// Like [`sample`], for a decision on the records of several adults.
pub fn joint_sample(
    request: &Request,
    subjects: &[Subject],
    decision: Decision,
    withdrawn: bool,
    file: &ReleaseFile,
    now: Timestamp,
) -> Release {
    let (subject, others) = (subjects.first(), subjects.get(1..).unwrap_or_default());
    let act =
        |decision| Act { decision, subject: subject.cloned(), clerk: CLERK.into(), over: None };
    let decisions = [decision].into_iter().chain(withdrawn.then_some(Decision::Withdrawn));
    Release::recorded(request, decisions.map(act).collect(), others, file, now)
}

/// A morning's requests to `agency` about people in `extract`: most as it has them, one with a slip
/// in the birth date, and one about a stranger. No workbench has their cases.
pub fn submissions(
    extract: &Extract,
    agency: &str,
    pack: &Pack,
    now: Timestamp,
    rng: &mut impl CryptoRng,
) -> Vec<Submission> {
    let identity = |row: Row| Some(Identity::new(&row.name(), row.birth_date()?));
    let named = extract.records().filter(|row| !name_words(&row.name()).is_empty());
    let mut people: Vec<_> = named.filter_map(identity).take(SAMPLE_MATCHES + 1).collect();
    if let Some(mistyped) = people.last_mut() {
        let (year, month, day) = mistyped.birth_date.parts();
        mistyped.birth_date = Day::new(year - 1, month, day).unwrap_or(mistyped.birth_date);
    }
    people.extend(Day::new(1979, 3, 8).map(|born| Identity::new("Odile Fairweather", born)));
    let sign = |identity: Identity| {
        let request = sample_request(&identity, agency, pack, now, rng);
        let text = format!(
            "This sample stands for the form that a household reads and signs on screen.\n\
             I, {}, let this agency answer the yes/no questions of case {} from my record.",
            identity.name, request.case_id
        );
        let mark = Mark::Typed(identity.name.clone());
        let signatures = vec![Signature::new(Role::Applicant, &identity.name, mark)];
        let form = SignedForm::new(text, "en", signatures, now, "Demonstration caseworker");
        Submission::new(request, identity, form)
    };
    people.into_iter().map(sign).collect()
}

fn sample_request(
    identity: &Identity,
    agency: &str,
    pack: &Pack,
    now: Timestamp,
    rng: &mut impl CryptoRng,
) -> Request {
    let (_, key) = RequestSecret::generate(rng);
    let declared = pack.terms.iter().map(|term| {
        let value = if term.name == HOUSEHOLD_SIZE { 2 } else { 1 };
        (term.name.clone(), value.clamp(term.least, term.most))
    });
    Request {
        key,
        case_id: CaseId::random(rng),
        agency: agency.to_owned(),
        pack: pack.id(),
        terms: Terms {
            screening_date: now.day().max(pack.valid_from),
            declared: declared.collect(),
        },
        scope: pack.questions_of(agency),
        expires: now.plus_days(DEFAULT_DAYS),
        check: key.identity_check(&identity.name, identity.birth_date),
    }
}
