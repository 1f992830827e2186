//! The assistant's side of a packet.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use attest::encoding::Hash;
use casework::history::{Ending, Occurrence};
use redaction::{
    detect::{Confidence, Kind},
    marks::Mark,
};
use screening::ledger::Actor;

use crate::{Draft, Listed, Packet, Question, Step, Stopped, steps::refuse_unchecked_pictures};

/// The changes that an assistant would make to the caseworker's choices. It cannot name a text to
/// remove, since the number of matches would confirm a guess.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Plan {
    /// Types, and whether each is removed.
    pub kinds: Vec<(Kind, bool)>,
    /// Indexes of findings, and whether each is removed. These outrank `kinds`.
    pub findings: Vec<(usize, bool)>,
}

/// How many findings of one type are removed and kept.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Left out of the packet.
    pub removed: usize,
    /// Left in it.
    pub kept: usize,
}

struct Scan {
    /// The number and reading of each document that was scanned.
    documents: Vec<(usize, Hash)>,
    findings: Rc<[Listed]>,
    plan: Option<Plan>,
}

/// All that tools can do with a packet. It lasts until assistant access is switched off.
pub struct AssistantView {
    packet: Rc<Packet>,
    scan: RefCell<Option<Scan>>,
}

impl Listed {
    /// How strong the evidence is.
    pub fn confidence(&self) -> Confidence {
        self.mark.confidence
    }
}

impl AssistantView {
    /// With nothing scanned.
    pub fn new(packet: Rc<Packet>) -> Self {
        Self { packet, scan: RefCell::default() }
    }

    /// Whether a person has started a packet.
    pub fn is_started(&self) -> bool {
        self.packet.draft().is_some()
    }

    /// Whether there is a plan to apply.
    pub fn has_plan(&self) -> bool {
        self.findings().is_ok() && self.scan.borrow().as_ref().is_some_and(|it| it.plan.is_some())
    }

    /// Whether there is a file, verified or not.
    pub fn is_made(&self) -> bool {
        !matches!(self.packet.step(), Step::Marking)
    }

    /// Whether the file may be exported.
    pub fn is_verified(&self) -> bool {
        matches!(self.packet.step(), Step::Verified(_))
    }

    /// Runs the detector, and writes the ledger. Any earlier plan is dropped.
    pub async fn scan(&self) -> Result<(), Stopped> {
        let (draft, documents) = (self.draft()?, self.documents()?);
        let findings = self.packet.workshop.findings(draft).await?.into();
        self.packet.workshop.record(Actor::Assistant, Occurrence::FindingsListed).await?;
        self.scan.replace(Some(Scan { documents, findings, plan: None }));
        self.packet.workshop.changed();
        Ok(())
    }

    /// What the last scan found, for as long as the packet has the same documents.
    pub fn findings(&self) -> Result<Rc<[Listed]>, Stopped> {
        let scan = self.scan.borrow();
        let scan = scan.as_ref().ok_or(Stopped::Outdated)?;
        if scan.documents != self.documents()? {
            return Err(Stopped::Outdated);
        }
        Ok(scan.findings.clone())
    }

    /// Whether each finding would be removed, under the caseworker's choices and the plan.
    pub fn removals(&self) -> Result<Vec<bool>, Stopped> {
        let choices = self.planned(self.draft()?)?.choices;
        Ok(self.findings()?.iter().map(|it| choices.removes(&it.mark)).collect())
    }

    /// [`Self::removals`], counted by type.
    pub fn tallies(&self) -> Result<BTreeMap<Kind, Tally>, Stopped> {
        let mut tallies = BTreeMap::<_, Tally>::new();
        for (finding, is_removed) in self.findings()?.iter().zip(self.removals()?) {
            let tally = tallies.entry(finding.kind).or_default();
            *if is_removed { &mut tally.removed } else { &mut tally.kept } += 1;
        }
        Ok(tallies)
    }

    /// Asks the caseworker for one finding's value. It comes only with [`Ending::Approved`], and
    /// only once the ledger says so.
    pub async fn request_value(
        &self,
        finding: usize,
        reason: String,
        is_cancelled: impl Fn() -> bool + 'static,
    ) -> Result<(Ending, Option<String>), Stopped> {
        let findings = self.findings()?;
        let Listed { place, kind, mark, .. } =
            findings.get(finding).ok_or(Stopped::NoSuchFinding)?;
        let question =
            Question::Value { mark: mark.clone(), place: *place, reason: reason.clone() };
        let ending = self.ask(question, is_cancelled).await?;
        let is_decision = matches!(ending, Ending::Approved | Ending::Refused);
        let actor = if is_decision { Actor::Caseworker } else { Actor::Assistant };
        let value_type = kind.name().to_owned();
        let requested = Occurrence::ValueRequested { place: *place, value_type, reason, ending };
        self.packet.workshop.record(actor, requested).await?;
        Ok((ending, (ending == Ending::Approved).then(|| mark.text.clone())))
    }

    /// Keeps `plan` in place of any earlier one. It changes no mark until it is applied.
    pub fn plan(&self, plan: Plan) -> Result<(), Stopped> {
        let count = self.findings()?.len();
        if plan.findings.iter().any(|(index, _)| *index >= count) {
            return Err(Stopped::NoSuchFinding);
        }
        self.scan.borrow_mut().as_mut().ok_or(Stopped::Outdated)?.plan = Some(plan);
        self.packet.workshop.changed();
        Ok(())
    }

    /// Shows the caseworker what the plan changes. If they approve, it is applied and the PDF is made.
    pub async fn apply(
        &self,
        is_cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Ending, Stopped> {
        let draft = self.draft()?;
        let mut planned = self.planned(draft.clone())?;
        let contents = self.packet.contents().await?;
        refuse_unchecked_pictures(&contents)?;
        let changed = contents.marks().filter(|it| it.is_removed != planned.choices.removes(it));
        let (kept, removed): (Vec<Mark>, _) = changed.cloned().partition(|it| it.is_removed);
        planned.kept_by_assistant.extend(kept.iter().map(|mark| mark.id.clone()));

        let ending = self.ask(Question::Apply { kept, removed }, is_cancelled).await?;
        if ending == Ending::Approved {
            if self.draft()? != draft || !self.has_plan() {
                return Err(Stopped::Outdated);
            }
            // From here on the caseworker's own changes must not be overruled by the same plan.
            self.plan(Plan::default())?;
            self.packet.set_draft(Some(planned));
            self.packet.save().await?;
            self.packet.make().await?;
        }
        Ok(ending)
    }

    /// Runs the verifier. A refusal's report names values, so tools must pass on no more than its pages.
    pub async fn verify(&self) -> Result<Step, Stopped> {
        self.packet.verify().await
    }

    /// Asks the caseworker to export the verified packet. The file goes to them.
    pub async fn export(
        &self,
        is_cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Ending, Stopped> {
        let Step::Verified(verified) = self.packet.step() else { return Err(Stopped::Outdated) };
        let ending = self.ask(Question::Export(verified.clone()), is_cancelled).await?;
        if ending == Ending::Approved {
            self.packet.export(&verified).await?;
        }
        Ok(ending)
    }

    /// Forgets the scan and the plan, and ends any wait.
    pub fn stand_down(&self) {
        self.scan.take();
        self.packet.questions.dismiss();
        self.packet.workshop.changed();
    }

    /// Ends the wait of a call that has been cancelled.
    pub fn dismiss_cancelled(&self) {
        self.packet.questions.dismiss_cancelled();
        self.packet.workshop.changed();
    }

    async fn ask(
        &self,
        question: Question,
        is_cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Ending, Stopped> {
        let decision = self.packet.questions.ask(question, Box::new(is_cancelled))?;
        self.packet.workshop.changed();
        Ok(decision.await)
    }

    fn draft(&self) -> Result<Draft, Stopped> {
        self.packet.draft().as_deref().cloned().ok_or(Stopped::Outdated)
    }

    fn documents(&self) -> Result<Vec<(usize, Hash)>, Stopped> {
        let basis = self.packet.workshop.basis(self.draft()?).ok_or(Stopped::Outdated)?;
        Ok(basis.documents.iter().map(|it| (it.number, it.reading)).collect())
    }

    /// `draft` with the plan applied.
    fn planned(&self, mut draft: Draft) -> Result<Draft, Stopped> {
        let findings = self.findings()?;
        let plan =
            self.scan.borrow().as_ref().and_then(|scan| scan.plan.clone()).unwrap_or_default();
        for (kind, is_removed) in plan.kinds {
            draft.choices.set_kind(kind, is_removed);
            draft.choices.keeps_applicant &= !(kind == Kind::Person && is_removed);
        }
        for (index, is_removed) in plan.findings {
            draft.choices.set_mark(&findings[index].mark, is_removed);
        }
        Ok(draft)
    }
}
