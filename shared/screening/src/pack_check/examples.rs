//! Runs the examples that a pack's author has worked out by other means.

use std::rc::Rc;

use attest::{problem::Place, request::Terms};

use super::Checker;
use crate::{logic::Answers, pack::Example, rules::Rulebook};

impl Checker<'_> {
    /// The rest of the pack must be sound.
    pub(super) fn examples(&mut self, top: &Place) {
        let book = Rulebook::new(self.pack.clone(), self.schemas.to_vec());
        for (place, example) in top.each("examples", &self.pack.examples) {
            if let Err(why) = run(example, &book) {
                self.problems.add(place, format!("The example \"{}\" fails: {why}", example.name));
            }
        }
    }
}

/// The error says what came out differently.
fn run(example: &Example, book: &Rc<Rulebook>) -> Result<(), String> {
    let terms =
        Terms { screening_date: example.screening_date, declared: example.declared.clone() };
    let rules = book.rules(&terms).map_err(|error| error.to_string())?;
    let position = |name: &String| {
        book.pack.position(name).ok_or_else(|| format!("there is no question \"{name}\"."))
    };
    for (name, expected) in &example.asks {
        let posed = rules.question(position(name)?);
        if posed != expected {
            return Err(format!("\"{name}\" comes to {posed}, not {expected}."));
        }
    }
    let mut answers = Answers::NONE;
    for (names, yes) in [(&example.yes, true), (&example.no, false)] {
        for name in names {
            let extended = rules.logic().extend(answers, position(name)?, yes);
            answers = extended
                .ok_or_else(|| format!("the answer to \"{name}\" contradicts the others."))?;
        }
    }
    for (name, expected) in &example.outcomes {
        let program =
            rules.program_index(name).ok_or_else(|| format!("there is no program \"{name}\"."))?;
        let outcome = rules.logic().outcome(program, answers);
        if outcome != *expected {
            return Err(format!("{name} comes out {outcome}, not {expected}."));
        }
    }
    Ok(())
}
