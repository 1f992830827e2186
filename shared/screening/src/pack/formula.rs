//! Turns requirements into formulas over the pack's questions alone.

use attest::{
    expression::{Expression, Fault, Node, Operator},
    request::Scope,
};

use super::{Pack, Program, Requirement};
use crate::logic::{Formula, Test};

/// A formula that names a program has that program's formula written into it, so a few lines can
/// multiply into millions of parts.
const MOST_PARTS: usize = 5000;
const TOO_LONG: Fault = Fault::Misuse(
    "there are over 5,000 parts once the programs that it names are written out. Name each \
     program once, as in \"snap and (a or b)\"",
);

/// Which of a requirement's two formulas to build: they differ in how they treat doubt.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// Holds only with proof.
    Met,
    /// Holds unless it is ruled out.
    Possible,
}

impl Pack {
    pub(crate) fn requirement_test(&self, requirement: &Requirement) -> Result<Test, Fault> {
        both_readings(|reading| Lowering::of(self).requirement(requirement, reading))
    }

    pub(crate) fn program_test(&self, program: &Program) -> Result<Test, Fault> {
        both_readings(|reading| Lowering::of(self).program(program, reading))
    }

    /// A formula that stands outside any program.
    pub(crate) fn formula_test(&self, formula: &Expression) -> Result<Test, Fault> {
        both_readings(|reading| Lowering::of(self).node(formula.root(), reading))
    }

    /// The least that `agency` must release for `programs` to be screened.
    pub fn scope(&self, agency: &str, programs: &[String]) -> Scope {
        let needs = |program: &Program| {
            let enrolled = program
                .enrolled
                .as_ref()
                .and_then(|name| self.position(name))
                .map_or(0, |index| 1 << index);
            enrolled | self.program_test(program).map_or(0, |test| test.questions())
        };
        let needed = programs
            .iter()
            .filter_map(|name| self.program(name))
            .fold(0, |scope, program| scope | needs(program));
        Scope(needed & self.questions_of(agency).0)
    }
}

fn both_readings(read: impl Fn(Reading) -> Result<Formula, Fault>) -> Result<Test, Fault> {
    Ok(Test { met: read(Reading::Met)?, possible: read(Reading::Possible)? })
}

/// Writes out a formula until it names only questions.
struct Lowering<'a> {
    pack: &'a Pack,
    /// The programs being expanded, outermost first.
    inside: Vec<&'a str>,
    /// How many names and operators have been written out so far.
    parts: usize,
}

impl<'a> Lowering<'a> {
    fn of(pack: &'a Pack) -> Self {
        Self { pack, inside: Vec::new(), parts: 0 }
    }

    fn program(&mut self, program: &'a Program, reading: Reading) -> Result<Formula, Fault> {
        if self.inside.contains(&program.name.as_str()) {
            return Err(Fault::Cycle(program.name.clone()));
        }
        self.inside.push(&program.name);
        let parts: Result<Vec<_>, _> = program
            .requirements
            .iter()
            .map(|requirement| self.requirement(requirement, reading))
            .collect();
        self.inside.pop();
        // A program that only follows another gets the very same formula.
        Ok(<[_; 1]>::try_from(parts?).map_or_else(Formula::All, |[only]| only))
    }

    fn requirement(
        &mut self,
        requirement: &Requirement,
        reading: Reading,
    ) -> Result<Formula, Fault> {
        let wider = requirement.possible.as_ref().filter(|_| reading == Reading::Possible);
        self.node(wider.unwrap_or(&requirement.met).root(), reading)
    }

    fn node(&mut self, node: &Node, reading: Reading) -> Result<Formula, Fault> {
        self.parts += 1;
        if self.parts > MOST_PARTS {
            return Err(TOO_LONG);
        }
        match node {
            Node::Name(name) => self.name(name, reading),
            // "Not X" is proved only when X is ruled out, and the other way round.
            Node::Not(inner) if reading == Reading::Met => {
                Ok(self.node(inner, Reading::Possible)?.negated())
            }
            Node::Not(inner) => Ok(self.node(inner, Reading::Met)?.negated()),
            Node::Binary(left, operator @ (Operator::And | Operator::Or), right) => {
                let parts = vec![self.node(left, reading)?, self.node(right, reading)?];
                Ok(if *operator == Operator::And {
                    Formula::All(parts)
                } else {
                    Formula::Any(parts)
                })
            }
            _ => Err(Fault::Misuse("a formula joins questions and programs with and, or and not")),
        }
    }

    fn name(&mut self, name: &str, reading: Reading) -> Result<Formula, Fault> {
        if let Some(program) = self.pack.program(name) {
            return self.program(program, reading);
        }
        let position = |name: &str| {
            self.pack.position(name).ok_or_else(|| Fault::UnknownName(name.to_owned()))
        };
        let index = position(name)?;
        let answer = Formula::Answer(index, true);
        let Some(premise) = &self.pack.questions[index].relies_on else { return Ok(answer) };
        let premise = position(premise)?;
        Ok(match reading {
            Reading::Met => Formula::All(vec![Formula::Answer(premise, true), answer]),
            Reading::Possible => Formula::Any(vec![Formula::Answer(premise, false), answer]),
        })
    }
}
