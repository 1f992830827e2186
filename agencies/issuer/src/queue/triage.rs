//! Sorts the queue into the requests that can be granted together and the exceptions.

use attest::{
    calendar::{Day, Timestamp},
    encoding::Hash,
    release::Grant,
    request::Request,
    schema::Schema,
};
use screening::pack::Pack;

use super::{
    Queue, Waiting,
    matching::{Found, Matcher, Matches, people},
};
use crate::{
    answers::{admit, answer, grant},
    disclosure,
    extract::Extract,
    register::{Register, Subject},
};

/// Why a request needs a clerk of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// A withdrawal notice has come for it.
    Notice,
    /// It has expired, or this desk lacks its rules.
    Inadmissible,
    /// Its name and signature are on paper.
    Paper,
    /// More than one record may be the person's.
    SeveralMatches,
    /// No record has exactly the name and birth date, and one has something like them.
    NearMatch,
    /// No record is like the person.
    NoMatch,
    /// The record has a problem, or answers nothing.
    BadCell,
    /// Not every adult of the household is accounted for.
    Adults,
    /// With earlier releases on the record, it would reveal more than any one of them.
    RevealsMore,
    /// The household has withdrawn something before.
    Withdrew,
    /// It corrects another request, or another corrects it.
    Correction,
}

impl Reason {
    /// A few words for a list.
    pub fn title(self) -> &'static str {
        match self {
            Self::Notice => "Withdrawal notice",
            Self::Inadmissible => "Cannot be granted",
            Self::Paper => "Paper form",
            Self::SeveralMatches => "Several matches",
            Self::NearMatch => "Near match",
            Self::NoMatch => "No match",
            Self::BadCell => "Bad cell",
            Self::Adults => "Adults to account for",
            Self::RevealsMore => "Reveals more",
            Self::Withdrew => "Withdrew before",
            Self::Correction => "Correction",
        }
    }

    pub(super) fn because(self, detail: impl Into<String>) -> Exception {
        Exception { reason: self, detail: detail.into() }
    }
}

/// Why a request is not granted with the others.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Exception {
    /// Its kind.
    pub reason: Reason,
    /// What was found, in sentences. It may name people and quote cells.
    pub detail: String,
}

/// A grant in full from one exact match. Only a [`Triage`] makes one.
#[derive(Debug, Clone, PartialEq)]
pub struct Proposal {
    pub(crate) request: Request,
    pub(crate) subjects: Vec<Subject>,
    pub(crate) grant: Grant,
}

impl Proposal {
    /// What it grants.
    pub fn request(&self) -> &Request {
        &self.request
    }

    /// Whom the register would file it under.
    pub fn subjects(&self) -> &[Subject] {
        &self.subjects
    }

    /// The answers that would go out.
    pub fn grant(&self) -> &Grant {
        &self.grant
    }

    fn record_ids(&self) -> impl Iterator<Item = &str> {
        self.subjects.iter().map(|subject| subject.record_id.as_str()).filter(|id| !id.is_empty())
    }
}

/// What is to be done with a request.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// It can be granted with the others.
    Ready(Box<Proposal>),
    /// A clerk must look at it.
    Exception(Exception),
    /// There is no extract to match it to.
    Unmatched,
}

/// An extract, how recent its data is, and what has been found in it so far.
pub type Records<'a> = (&'a Extract, Day, &'a mut Matches);

/// All that a verdict depends on but the extract.
#[derive(Clone, Copy)]
pub struct Triage<'a> {
    schema: &'a Schema,
    packs: &'a [Pack],
    register: &'a Register,
    queue: &'a Queue,
    now: Timestamp,
}

impl<'a> Triage<'a> {
    /// The triage of `queue` at a desk with these rules and this register.
    pub fn new(
        schema: &'a Schema,
        packs: &'a [Pack],
        register: &'a Register,
        queue: &'a Queue,
        now: Timestamp,
    ) -> Self {
        Self { schema, packs, register, queue, now }
    }

    /// A verdict for each request that waits, oldest first. Each is judged as if the ready ones
    /// before it had been granted.
    pub fn verdicts(self, records: Option<Records>) -> Vec<(Hash, Verdict)> {
        let open = self.queue.open(self.register);
        let records = records.map(|(extract, as_of, matches)| {
            let submissions = open.iter().filter_map(|(_, waiting)| waiting.submission());
            matches.look_for(extract, submissions.flat_map(people).collect());
            (Matcher { schema: self.schema, extract, matches }, as_of)
        });
        let mut ready = Vec::new();
        let mut verdicts = Vec::new();
        for (locator, waiting) in open {
            let verdict = match self.propose(waiting, records.as_ref(), &ready) {
                Ok(Some(proposal)) => {
                    ready.push(proposal.clone());
                    Verdict::Ready(Box::new(proposal))
                }
                Ok(None) => Verdict::Unmatched,
                Err(exception) => Verdict::Exception(exception),
            };
            verdicts.push((*locator, verdict));
        }
        verdicts
    }

    fn propose(
        self,
        waiting: &Waiting,
        records: Option<&(Matcher, Day)>,
        ready: &[Proposal],
    ) -> Result<Option<Proposal>, Exception> {
        let request = &waiting.request;
        if waiting.is_notice {
            return Err(Reason::Notice.because("Open it, and record the withdrawal."));
        }
        let (_, questions) = admit(request, self.packs, self.schema, self.now)
            .map_err(|refusal| Reason::Inadmissible.because(refusal.to_string()))?;
        let submission = waiting.submission().ok_or_else(|| {
            Reason::Paper.because("Its code holds no name. Read the form, and find the record.")
        })?;
        let Some((matcher, as_of)) = records else { return Ok(None) };
        let Found { record, subjects } = matcher.find(submission)?;
        let answers = answer(&questions, self.schema, &record, request.terms.screening_date);
        let grant = grant(&answers, *as_of);
        if grant.answers.is_empty() {
            let why = answers.iter().find_map(|answer| answer.attested.as_ref().err());
            let why = why.map(ToString::to_string).unwrap_or_default();
            return Err(Reason::BadCell.because(format!("The record answers nothing. {why}")));
        }
        let proposal = Proposal { request: request.clone(), subjects, grant };
        warning(&proposal, self.schema, self.register, self.queue, ready)
            .map_or(Ok(Some(proposal)), Err)
    }
}

/// What stands against `proposal` apart from its match, if `ready` are granted before it.
pub(crate) fn warning(
    proposal: &Proposal,
    schema: &Schema,
    register: &Register,
    queue: &Queue,
    ready: &[Proposal],
) -> Option<Exception> {
    withdrawal(proposal, register, queue)
        .or_else(|| correction(&proposal.request, register, queue))
        .or_else(|| further_disclosure(proposal, schema, register, ready))
}

fn withdrawal(proposal: &Proposal, register: &Register, queue: &Queue) -> Option<Exception> {
    let is_same_case = |other: &Request| other.case_id == proposal.request.case_id;
    let has_withdrawn_all = |subject| register.withdrawals().latest_by(subject).is_some();
    let what = if proposal.subjects.iter().any(has_withdrawn_all) {
        "The household has withdrawn everything on this record."
    } else if queue.iter().any(|(_, other)| other.is_notice && is_same_case(&other.request)) {
        "A withdrawal notice has come for this case."
    } else if register
        .releases()
        .any(|it| is_same_case(it.request()) && it.standing().is_withdrawal())
    {
        "A request of this case has been withdrawn."
    } else {
        return None;
    };
    Some(Reason::Withdrew.because(format!("{what} Grant only if this form was signed since.")))
}

fn correction(request: &Request, register: &Register, queue: &Queue) -> Option<Exception> {
    let locator = request.locator();
    if queue.get(&locator)?.submission()?.corrects.is_some() {
        let detail = "The form was signed for an earlier request, whose figures this one changes.";
        return Some(Reason::Correction.because(detail));
    }
    let queued = queue.iter().filter_map(|(_, waiting)| waiting.submission());
    let mut others = queued.chain(register.releases().filter_map(|release| release.submission()));
    others
        .any(|other| other.corrects == Some(locator))
        .then(|| Reason::Correction.because("A later request corrects this one, so decline it."))
}

fn further_disclosure(
    proposal: &Proposal,
    schema: &Schema,
    register: &Register,
    ready: &[Proposal],
) -> Option<Exception> {
    let Proposal { request, grant, .. } = proposal;
    let mut earlier = Vec::new();
    for id in proposal.record_ids() {
        let alongside = ready.iter().filter(|other| other.record_ids().any(|other| other == id));
        earlier.extend(register.other_grants(id, request));
        earlier.extend(alongside.map(|other| (&other.request, &other.grant)));
    }
    if earlier.is_empty() {
        return None;
    }
    let dated: Vec<_> =
        earlier.iter().map(|(other, it)| (*it, other.terms.screening_date)).collect();
    let revealed = disclosure::combined(schema, (grant, request.terms.screening_date), &dated);
    let mut cases: Vec<_> = earlier.iter().map(|(other, _)| other.case_id.as_str()).collect();
    cases.sort_unstable();
    cases.dedup();
    let detail = format!("Together with case {}: {}", cases.join(" and "), revealed.join(" "));
    (!revealed.is_empty()).then(|| Reason::RevealsMore.because(detail))
}
