//! The caseworker's side of a packet: marking, making, verifying and exporting, in that order.

use std::{cell::RefCell, rc::Rc};

use casework::history::{Ending, Occurrence};
use futures_util::lock::Mutex;
use redaction::proof::{Report, VerifiedPacket};
use screening::ledger::Actor;

use crate::{Contents, Draft, Made, Question, Stopped, Verified, Workshop, question::Questions};

/// How far a packet has come with its present marks.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Step {
    /// There is no file.
    #[default]
    Marking,
    /// There is a file to verify.
    Made(Rc<Made>),
    /// The verifier refused the file that was made of these contents.
    Refused(Rc<Contents>, Rc<Report>),
    /// It can be exported.
    Verified(Rc<Verified>),
}

/// The open case's packet. The page keeps it, and tools never get it.
pub struct Packet {
    pub(crate) workshop: Box<dyn Workshop>,
    pub(crate) questions: Questions,
    draft: RefCell<Option<Rc<Draft>>>,
    step: RefCell<Step>,
    /// Held while a file is made, verified or exported.
    working: Mutex<()>,
    /// Held while the draft is stored, so that the latest is stored last.
    saving: Mutex<()>,
}

impl Packet {
    /// One that has not been started.
    pub fn new(workshop: impl Workshop + 'static) -> Rc<Self> {
        Rc::new(Self {
            workshop: Box::new(workshop),
            questions: Questions::default(),
            draft: RefCell::default(),
            step: RefCell::default(),
            working: Mutex::new(()),
            saving: Mutex::new(()),
        })
    }

    /// `None` until a packet is started.
    pub fn draft(&self) -> Option<Rc<Draft>> {
        self.draft.borrow().clone()
    }

    /// Starts a packet, changes it, or with `None` discards it. That takes effect at once, and
    /// [`Self::save`] stores it.
    pub fn set_draft(&self, draft: Option<Draft>) {
        self.draft.replace(draft.map(Rc::new));
        self.workshop.changed();
    }

    /// Stores the draft as it stands.
    pub async fn save(&self) -> Result<(), Stopped> {
        let _saving = self.saving.lock().await;
        self.workshop.save(self.draft().as_deref().cloned()).await
    }

    /// Any change to the marks, the documents or the answers takes it back to [`Step::Marking`].
    pub fn step(&self) -> Step {
        let step = self.step.borrow().clone();
        let contents = match &step {
            Step::Marking => return step,
            Step::Made(made) => &made.contents,
            Step::Refused(contents, _) => contents,
            Step::Verified(verified) => &verified.contents,
        };
        if self.is_current(contents) {
            return step;
        }
        self.step.take();
        Step::Marking
    }

    /// Whether these are the contents that the draft and the case come to now.
    pub fn is_current(&self, contents: &Contents) -> bool {
        let basis = self.draft().and_then(|draft| self.workshop.basis(Draft::clone(&draft)));
        basis.as_ref() == Some(&contents.basis)
    }

    /// Every page with its marks, as they stand.
    pub async fn contents(&self) -> Result<Rc<Contents>, Stopped> {
        self.workshop.contents(Draft::clone(&*self.draft().ok_or(Stopped::Outdated)?)).await
    }

    /// Writes the PDF.
    pub async fn make(&self) -> Result<Rc<Made>, Stopped> {
        let _working = self.working.try_lock().ok_or(Stopped::Busy)?;
        self.workshop.check_releases().await?;
        let contents = self.contents().await?;
        refuse_unchecked_pictures(&contents)?;
        let made = Rc::new(self.workshop.write(contents).await?);
        self.reach(&made.contents, Step::Made(made.clone()))?;
        Ok(made)
    }

    /// Verifies the PDF that was made, which gives [`Step::Verified`] or [`Step::Refused`].
    pub async fn verify(&self) -> Result<Step, Stopped> {
        let _working = self.working.try_lock().ok_or(Stopped::Busy)?;
        let made = match self.step() {
            Step::Made(made) => made,
            Step::Marking => return Err(Stopped::Outdated),
            verdict => return Ok(verdict),
        };
        let report = self.workshop.verify(made.clone()).await?;
        let (contents, unseen_words) = (made.contents.clone(), made.unseen_words);
        let step = match VerifiedPacket::new(made.bytes.clone(), report) {
            Ok(file) => Step::Verified(Rc::new(Verified { contents, file, unseen_words })),
            Err(report) => Step::Refused(contents, Rc::new(report)),
        };
        self.reach(&made.contents, step.clone())?;
        Ok(step)
    }

    /// Writes the ledger, and then gives the caseworker the file that they were shown as `verified`.
    /// Call this only for a person's click.
    pub async fn export(&self, verified: &Rc<Verified>) -> Result<(), Stopped> {
        let _working = self.working.try_lock().ok_or(Stopped::Busy)?;
        // A packet must not hold an answer that was withdrawn a moment ago.
        self.workshop.check_releases().await?;
        if !matches!(self.step(), Step::Verified(current) if Rc::ptr_eq(&current, verified)) {
            self.workshop.changed();
            return Err(Stopped::Outdated);
        }
        let exported = Occurrence::PacketExported(verified.contents.ledger_entry(&verified.file));
        self.workshop.record(Actor::Caseworker, exported).await?;
        self.workshop.deliver(&verified.file)
    }

    /// What the caseworker must decide on for an assistant.
    pub fn question(&self) -> Option<Rc<Question>> {
        self.questions.waiting()
    }

    /// Ends the wait for `question`. Give [`Ending::Approved`] only for a person's click.
    pub fn decide(&self, question: &Rc<Question>, ending: Ending) {
        self.questions.decide(question, ending);
        self.workshop.changed();
    }

    fn reach(&self, contents: &Contents, step: Step) -> Result<(), Stopped> {
        if !self.is_current(contents) {
            return Err(Stopped::Outdated);
        }
        self.step.replace(step);
        self.workshop.changed();
        Ok(())
    }
}

pub(crate) fn refuse_unchecked_pictures(contents: &Contents) -> Result<(), Stopped> {
    match contents.unchecked_pictures().len() {
        0 => Ok(()),
        pages => Err(Stopped::UncheckedPictures(pages)),
    }
}
