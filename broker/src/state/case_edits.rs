//! What the caseworker does to the open case.

use std::{error::Error, rc::Rc};

use attest::{submission::Submission, withdrawal::HouseholdSecret};
use casework::{StorageError, folder::Folder, history::Occurrence, income, paperless};
use screening::{case::Case, income::Pay, ledger::Actor, screener::EditError};

use super::OpenCase;

impl OpenCase {
    pub(crate) async fn screen(&self) {
        let programs = self.findings().case().programs.clone();
        self.report(self.screener.screen(&programs, Actor::Caseworker).await);
        self.list_screening().await;
    }

    /// Changes the case in the background. A failure shows as its [`Self::fault`].
    pub(crate) fn edit(self: &Rc<Self>, change: impl FnOnce(&mut Case) + 'static) {
        self.edit_boxed(Box::new(change));
    }

    /// Like [`Self::edit`], for a change to what the household has said. A screening that was
    /// already asked for then goes on, since the provisional results may need other answers.
    pub(crate) fn edit_and_ask(self: &Rc<Self>, change: impl FnOnce(&mut Case) + 'static) {
        let case = self.clone();
        web::spawn(async move {
            let edited = case.screener.edit(|stored| {
                change(stored);
                Ok(())
            });
            match edited.await {
                Ok(()) => case.report(case.screener.refresh().await),
                failed => case.report(failed),
            }
        });
    }

    /// Stores today's income, or removes it if `pays` is empty, and carries any screening on.
    pub(crate) async fn set_income(self: &Rc<Self>, pays: &[Pay]) -> Result<(), StorageError> {
        self.writer().set_fields(Actor::Caseworker, income::fields(pays)).await?;
        self.screener.set_current_income(income::total(&self.writer().history()));
        self.notify();
        let case = self.clone();
        web::spawn(async move { case.report(case.screener.refresh().await) });
        Ok(())
    }

    /// Not generic, so that the page carries one copy of it.
    fn edit_boxed(self: &Rc<Self>, change: Box<dyn FnOnce(&mut Case)>) {
        let case = self.clone();
        web::spawn(async move {
            let edited = case.screener.edit(|stored| {
                change(stored);
                Ok(())
            });
            case.report(edited.await);
        });
    }

    /// Changes what is stored beside the case itself. For that, see [`Self::edit`].
    pub(crate) async fn change_folder(
        &self,
        change: &dyn Fn(&mut Folder),
    ) -> Result<(), StorageError> {
        self.writer().change(change).await?;
        self.notify();
        Ok(())
    }

    /// Adds to the history in the background. A failure shows as the case's [`Self::fault`].
    pub(crate) fn record(self: &Rc<Self>, actor: Actor, occurrence: Occurrence) {
        let case = self.clone();
        web::spawn(async move { case.report(case.writer().record(actor, occurrence).await) });
    }

    /// Takes the case out of "News from agencies", now that the caseworker is looking at it.
    pub(crate) fn mark_news_read(self: &Rc<Self>) {
        let case = self.clone();
        // If this cannot be stored, the case only stays in the news.
        web::spawn(async move { _ = case.change_folder(&|folder| folder.news = false).await });
    }

    /// How many days a new form of this case lasts.
    pub(crate) fn form_days(&self) -> i32 {
        self.folder().form_days()
    }

    /// Makes a new request to `agency`, in place of any earlier one. Its form lasts
    /// [`Self::form_days`].
    pub(crate) async fn request(
        self: &Rc<Self>,
        agency: &str,
        programs: &[String],
    ) -> Result<(), EditError> {
        let folder = self.folder().clone();
        let consent = folder.consent(folder.holder(agency), web::now());
        let make = |case: &mut Case| {
            case.request_for(&self.book, agency, programs, consent, &mut web::rng())?;
            folder.pass_on_commitment(agency, case);
            Ok(())
        };
        self.screener.edit(make).await?;
        let case = self.clone();
        web::spawn(async move { case.report(case.screener.refresh().await) });
        Ok(())
    }

    /// Keeps forms that the household has signed on screen. Their requests become ones that it can
    /// withdraw by itself, so each agency must have offered to take those.
    pub(crate) async fn keep_signed(
        self: &Rc<Self>,
        mut signed: Vec<Submission>,
    ) -> Result<(), Box<dyn Error>> {
        self.writer().give_secret(&HouseholdSecret::generate(&mut web::rng())).await?;
        for submission in &mut signed {
            let request = self.writer().paperless(|it| it.withdrawable(submission.request.clone()));
            submission.request = request.ok_or("This case cannot take it. Use the paper form.")?;
        }
        let adopt = |case: &mut Case| {
            for submission in &signed {
                paperless::adopt(case, &submission.request);
            }
            Ok(())
        };
        self.screener.edit(adopt).await?;
        self.writer().keep_signed(signed).await?;
        self.notify();
        let case = self.clone();
        web::spawn(async move { case.report(case.screener.refresh().await) });
        Ok(())
    }
}
