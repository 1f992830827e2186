//! The follow-up form: what has been typed over a case that colleagues may be changing too.

use std::collections::BTreeMap;

use attest::{calendar::Day, text::Language::En};
use serde_json::{Value, json};

use super::{
    Application, FollowUp, Stage,
    fields::{APPLICATION, DUE, EMAIL, HOW_TO_REACH, PHONE, REASON},
};
use crate::{
    applicant::{Mistake, read_date, read_text},
    history::Fields,
    phrase::long_date,
};

/// A date further from today than this is a slip of the hand.
const FURTHEST_YEARS: i32 = 10;
/// A local number without its area code.
const FEWEST_DIGITS: usize = 7;

/// One control of the form.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Input {
    /// [`FollowUp::phone`]
    Phone,
    /// [`FollowUp::email`]
    Email,
    /// [`FollowUp::how_to_reach`]
    HowToReach,
    /// [`FollowUp::due`]
    Due,
    /// [`FollowUp::reason`]
    Reason,
    /// The [label](Stage::label) of this program's stage, or nothing.
    Stage(String),
    /// When the household applied for this program.
    Applied(String),
    /// When this program decided.
    Decided(String),
}

/// What is wrong with one typed value.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// It is too long, or no date.
    #[error(transparent)]
    Unreadable(#[from] Mistake),
    /// It has too few digits.
    #[error("Type a phone number of at least {FEWEST_DIGITS} digits, such as 978-555-0142.")]
    NotAPhone,
    /// It is not one address.
    #[error("Type one email address, such as name@example.org.")]
    NotAnEmail,
    /// The year must be wrong.
    #[error("That is more than {FURTHEST_YEARS} years from today. Check the year.")]
    TooFar,
    /// Something that has happened is dated after today.
    #[error("That day is still to come. Type the day on which it happened.")]
    InTheFuture,
    /// An application's dates are in the wrong order.
    #[error("The decision cannot come before the application. Check both dates.")]
    DecidedFirst,
    /// A note has no text.
    #[error("Type the note first.")]
    EmptyNote,
    /// A note has more characters than this.
    #[error("A note can have {0} characters at most. Split it into several.")]
    LongNote(usize),
}

/// Only the controls that the user has changed. The others follow the case as it changes, and
/// saving leaves their fields alone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Edits(BTreeMap<Input, Edit>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Edit {
    /// What the case had when the typing began.
    original: String,
    typed: String,
}

impl Edits {
    /// Whether there is nothing to save.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the control shows.
    pub fn text(&self, input: &Input, case: &FollowUp) -> String {
        self.0.get(input).map_or_else(|| stored(input, case), |edit| edit.typed.clone())
    }

    /// The stage that is chosen for `program`.
    pub fn stage(&self, program: &str, case: &FollowUp) -> Option<Stage> {
        let label = self.text(&Input::Stage(program.to_owned()), case);
        Stage::ALL.iter().copied().find(|stage| stage.label() == label)
    }

    /// Takes in what the control now holds.
    pub fn set(&mut self, input: Input, typed: String, case: &FollowUp) {
        let stored = stored(&input, case);
        let earlier = self.0.remove(&input);
        if typed != stored {
            let original = earlier.map_or(stored, |edit| edit.original);
            self.0.insert(input, Edit { original, typed });
        }
    }

    /// Chooses a program's stage. A date that the stage needs starts as `today`.
    pub fn set_stage(&mut self, program: &str, stage: Option<Stage>, case: &FollowUp, today: Day) {
        let label = stage.map(Stage::label).unwrap_or_default();
        self.set(Input::Stage(program.to_owned()), label.to_owned(), case);
        for (input, is_needed) in [
            (Input::Applied(program.to_owned()), stage.is_some_and(Stage::has_applied)),
            (Input::Decided(program.to_owned()), stage.is_some_and(Stage::is_decided)),
        ] {
            if !is_needed {
                self.0.remove(&input);
            } else if self.text(&input, case).is_empty() {
                self.set(input, long_date(today, En), case);
            }
        }
    }

    /// What a colleague has put in the case since the user began to type over this control.
    pub fn overtaken_by(&self, input: &Input, case: &FollowUp) -> Option<String> {
        let edit = self.0.get(input)?;
        Some(stored(input, case)).filter(|now| *now != edit.original && *now != edit.typed)
    }

    /// Forgets the edits that `saved` had. What was typed while they were being saved stays.
    pub fn forget(&mut self, saved: &Self) {
        self.0.retain(|input, edit| saved.0.get(input) != Some(edit));
    }

    /// The change to the case's history, or else what is wrong with each control.
    pub fn fields(
        &self,
        case: &FollowUp,
        today: Day,
    ) -> Result<Fields, BTreeMap<Input, InputError>> {
        let mut fields = Fields::new();
        let mut errors = BTreeMap::new();
        for input in self.0.keys() {
            match self.field(input, case, today) {
                Ok((name, value)) => _ = fields.insert(name, value),
                Err((input, error)) => _ = errors.insert(input, error),
            }
        }
        if errors.is_empty() { Ok(fields) } else { Err(errors) }
    }

    fn field(
        &self,
        input: &Input,
        case: &FollowUp,
        today: Day,
    ) -> Result<(String, Value), (Input, InputError)> {
        let typed = self.text(input, case);
        let (name, value) = match input {
            Input::Phone => (PHONE, read_phone(&typed)),
            Input::Email => (EMAIL, read_email(&typed)),
            Input::HowToReach => (HOW_TO_REACH, read_text(&typed).map_err(Into::into)),
            Input::Reason => (REASON, read_text(&typed).map_err(Into::into)),
            Input::Due => (DUE, read_day(&typed, today).map(|day| day.to_string())),
            Input::Stage(program) | Input::Applied(program) | Input::Decided(program) => {
                let application = self.application(program, case, today)?;
                return Ok((format!("{APPLICATION}/{program}"), json!(application)));
            }
        };
        if typed.trim().is_empty() {
            return Ok((name.to_owned(), Value::Null));
        }
        Ok((name.to_owned(), value.map_err(|error| (input.clone(), error))?.into()))
    }

    fn application(
        &self,
        program: &str,
        case: &FollowUp,
        today: Day,
    ) -> Result<Option<Application>, (Input, InputError)> {
        let Some(stage) = self.stage(program, case) else { return Ok(None) };
        let past_day = |input: fn(String) -> Input| {
            let input = input(program.to_owned());
            match read_day(&self.text(&input, case), today) {
                Ok(day) if day <= today => Ok(day),
                Ok(_) => Err((input, InputError::InTheFuture)),
                Err(error) => Err((input, error)),
            }
        };
        let applied = stage.has_applied().then(|| past_day(Input::Applied)).transpose()?;
        let decided = stage.is_decided().then(|| past_day(Input::Decided)).transpose()?;
        if decided.is_some() && decided < applied {
            return Err((Input::Decided(program.to_owned()), InputError::DecidedFirst));
        }
        Ok(Some(Application { stage, applied, decided }))
    }
}

/// What the control shows until it is typed over.
fn stored(input: &Input, case: &FollowUp) -> String {
    let date = |day: Option<Day>| day.map(|day| long_date(day, En)).unwrap_or_default();
    let application = |program: &String| case.applications.get(program);
    match input {
        Input::Phone => case.phone.clone(),
        Input::Email => case.email.clone(),
        Input::HowToReach => case.how_to_reach.clone(),
        Input::Due => date(case.due),
        Input::Reason => case.reason.clone(),
        Input::Stage(program) => application(program).map_or("", |it| it.stage.label()).to_owned(),
        Input::Applied(program) => date(application(program).and_then(|it| it.applied)),
        Input::Decided(program) => date(application(program).and_then(|it| it.decided)),
    }
}

/// Any way of writing a number will do, with an extension or a remark.
fn read_phone(typed: &str) -> Result<String, InputError> {
    let phone = read_text(typed)?;
    let digits = phone.chars().filter(char::is_ascii_digit).count();
    if digits >= FEWEST_DIGITS { Ok(phone) } else { Err(InputError::NotAPhone) }
}

fn read_email(typed: &str) -> Result<String, InputError> {
    let email = read_text(typed)?;
    let is_one_address = match email.split('@').collect::<Vec<_>>()[..] {
        [user, domain] => !user.is_empty() && domain.trim_matches('.').contains('.'),
        _ => false,
    };
    if is_one_address && !email.contains(' ') { Ok(email) } else { Err(InputError::NotAnEmail) }
}

fn read_day(typed: &str, today: Day) -> Result<Day, InputError> {
    let day = read_date(typed)?;
    let is_near = day.days_until(today).abs() <= FURTHEST_YEARS * 366;
    if is_near { Ok(day) } else { Err(InputError::TooFar) }
}
