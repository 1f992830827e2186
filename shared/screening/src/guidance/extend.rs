//! Writes the guidance into a copy of the pack, so that the same code evaluates both.

use attest::expression::{Expression, Fault};

use super::{Effect, Guidance, HOUSEHOLD};
use crate::pack::{Pack, PackQuestion, Requirement};

const TOO_LONG: Fault =
    Fault::Misuse("the formula is too long once the household-only questions are added to it");

impl Guidance {
    /// `pack` with the guidance's figures, and with the household-only questions after its own
    /// and in its formulas. Provisional results are read from this copy. It has no id.
    pub(crate) fn extend(&self, pack: &Pack) -> Result<Pack, Fault> {
        let mut pack = pack.clone();
        pack.sources.extend_from_slice(&self.sources);
        pack.figures.extend_from_slice(&self.figures);
        pack.limits.extend_from_slice(&self.limits);
        for question in &self.questions {
            pack.questions.push(PackQuestion {
                name: question.name.clone(),
                agency: HOUSEHOLD.to_owned(),
                ask: parse(&format!("{}()", question.name))?,
                prior: None,
                relies_on: None,
                declared: false,
                benefit: false,
            });
            for effect in &question.effects {
                widen(requirement_of(&mut pack, effect)?, &question.name, effect)?;
            }
        }
        Ok(pack)
    }
}

fn requirement_of<'a>(pack: &'a mut Pack, effect: &Effect) -> Result<&'a mut Requirement, Fault> {
    let program = pack.programs.iter_mut().find(|program| program.name == effect.program);
    let program = program.ok_or_else(|| Fault::UnknownName(effect.program.clone()))?;
    let requirement = program.requirements.iter_mut().find(|it| it.name == effect.requirement);
    requirement.ok_or_else(|| Fault::UnknownName(effect.requirement.clone()))
}

fn widen(requirement: &mut Requirement, question: &str, effect: &Effect) -> Result<(), Fault> {
    let widened = |formula: &Expression| match &effect.with {
        Some(with) => parse(&format!("({formula}) or ({question} and ({with}))")),
        None => parse(&format!("({formula}) or {question}")),
    };
    requirement.possible =
        Some(widened(requirement.possible.as_ref().unwrap_or(&requirement.met))?);
    if effect.review.is_none() {
        requirement.met = widened(&requirement.met)?;
    }
    Ok(())
}

fn parse(text: &str) -> Result<Expression, Fault> {
    text.parse().map_err(|_| TOO_LONG)
}
