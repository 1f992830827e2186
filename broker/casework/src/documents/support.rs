//! Whether documents stand behind a provisional result.

use screening::{
    findings::{Findings, OwnWord, ProgramResult, RequirementResult},
    income::Pay,
};

use super::Locker;
use crate::place::Passage;

/// The sources of what the household has said, as far as a result rests on that.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Support {
    /// The passages that show it.
    pub passages: Vec<Passage>,
    /// Some of it has no source.
    pub has_gaps: bool,
}

impl Support {
    /// Whether a document shows all of it.
    pub fn is_documented(&self) -> bool {
        !self.has_gaps && !self.passages.is_empty()
    }

    fn add(&mut self, source: Option<&Passage>) {
        match source {
            Some(passage) if self.passages.contains(passage) => {}
            Some(passage) => self.passages.push(passage.clone()),
            None => self.has_gaps = true,
        }
    }
}

impl Locker {
    /// The sources of a requirement's provisional status. `pays` are today's income.
    pub fn support(
        &self,
        findings: &Findings,
        pays: &[Pay],
        program: &str,
        requirement: &str,
    ) -> Support {
        let is_documented = |word: &OwnWord| self.sources(word, pays).is_documented();
        let word = findings.support(program, requirement, &is_documented).unwrap_or_default();
        self.sources(&word, pays)
    }

    /// Whether a program has a provisional outcome that rests on documents and agencies alone.
    pub fn documents_outcome(
        &self,
        findings: &Findings,
        pays: &[Pay],
        result: &ProgramResult,
    ) -> bool {
        let changed: Vec<_> =
            result.requirements.iter().filter(|it| it.provisional.is_some()).collect();
        let is_documented = |requirement: &&RequirementResult| {
            self.support(findings, pays, &result.program, &requirement.name).is_documented()
        };
        result.provisional.is_some() && !changed.is_empty() && changed.iter().all(is_documented)
    }

    /// The passage that shows each of `pays`. One passage shows one pay, so two earners with the
    /// same wage need a stub each.
    pub fn sources_of_pays(&self, pays: &[Pay]) -> Vec<Option<&Passage>> {
        let mut unused: Vec<_> = self.pay_evidence.iter().collect();
        let source = |pay: &Pay| {
            let exact = unused.iter().rposition(|cited| cited.pay == *pay);
            let renamed = || unused.iter().rposition(|it| it.shows(pay) && !pays.contains(&it.pay));
            let found = exact.or_else(renamed)?;
            Some(&unused.remove(found).passage)
        };
        pays.iter().map(source).collect()
    }

    fn sources(&self, word: &OwnWord, pays: &[Pay]) -> Support {
        let mut support = Support { passages: Vec::new(), has_gaps: word.enrolments };
        for statement in &word.statements {
            let cited = self.evidence.iter().find(|cited| cited.shows(statement));
            support.add(cited.map(|cited| &cited.passage));
        }
        if word.income {
            self.sources_of_pays(pays).into_iter().for_each(|source| support.add(source));
        }
        support
    }
}
