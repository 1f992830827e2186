//! What an assistant asks of a person, and waits for.

use std::{cell::RefCell, rc::Rc};

use casework::{history::Ending, place::Place};
use futures_channel::oneshot;
use redaction::marks::Mark;

use crate::{Stopped, Verified};

/// It holds what the person must see in order to decide.
pub enum Question {
    /// May the assistant be told one value?
    Value {
        /// The value.
        mark: Mark,
        /// Its page.
        place: Place,
        /// As the assistant wrote it.
        reason: String,
    },
    /// May the assistant's plan be applied?
    Apply {
        /// What it keeps that would otherwise be removed.
        kept: Vec<Mark>,
        /// What it removes that would otherwise be kept.
        removed: Vec<Mark>,
    },
    /// May this packet be exported?
    Export(Rc<Verified>),
}

struct Waiting {
    question: Rc<Question>,
    is_cancelled: Box<dyn Fn() -> bool>,
    /// Dropping this tells the call that it was cancelled.
    decision: oneshot::Sender<Ending>,
}

/// Holds one question at a time, so that a dialog cannot change under a person's hand.
#[derive(Default)]
pub(crate) struct Questions(RefCell<Option<Waiting>>);

impl Questions {
    pub(crate) fn waiting(&self) -> Option<Rc<Question>> {
        self.0.borrow().as_ref().map(|waiting| waiting.question.clone())
    }

    /// Gives the future decision.
    pub(crate) fn ask(
        &self,
        question: Question,
        is_cancelled: Box<dyn Fn() -> bool>,
    ) -> Result<impl Future<Output = Ending> + use<>, Stopped> {
        if self.0.borrow().is_some() {
            return Err(Stopped::Busy);
        }
        let (decision, decided) = oneshot::channel();
        if !is_cancelled() {
            self.0.replace(Some(Waiting { question: Rc::new(question), is_cancelled, decision }));
        }
        Ok(async { decided.await.unwrap_or(Ending::Cancelled) })
    }

    pub(crate) fn decide(&self, question: &Rc<Question>, ending: Ending) {
        if let Some(waiting) = self.0.borrow_mut().take_if(|it| Rc::ptr_eq(&it.question, question))
        {
            // Sending fails only if the call is gone, and then nobody needs the decision.
            let _ = waiting.decision.send(ending);
        }
    }

    pub(crate) fn dismiss_cancelled(&self) {
        self.0.borrow_mut().take_if(|waiting| (waiting.is_cancelled)());
    }

    pub(crate) fn dismiss(&self) {
        self.0.take();
    }
}
