//! What a program is worth to this household.

use super::{Estimate, Findings};
use crate::{
    guidance::ValueRule,
    income::CurrentIncome,
    logic::{Answers, Goal, Outcome},
};

impl Findings {
    pub(super) fn estimate(
        &self,
        program: usize,
        known: Answers,
        income: Option<CurrentIncome>,
    ) -> Option<Estimate> {
        let book = self.rules.book();
        let logic = self.rules.provisional_logic();
        let name = &book.pack.programs[program].name;
        let applies = |rule: &&ValueRule| {
            rule.when.as_ref().is_none_or(|when| {
                book.extended().formula_test(when).is_ok_and(|test| {
                    logic.evaluate(&Goal::new(test, &logic.implications), known)
                        == Outcome::Eligible
                })
            })
        };
        let rule = book.guidance().program(name)?.values.iter().find(applies)?;
        let range = match income {
            Some(income) => {
                let cents = income.yearly_cents();
                [cents / 100, cents.div_ceil(100)].map(|it| it.try_into().unwrap_or(u32::MAX))
            }
            None => self.income_range(known),
        };
        let [least, most] = rule.work_out(book.extended(), &self.case.terms, range).ok()?;
        Some(Estimate { least, most, sources: rule.sources.clone() })
    }

    /// The yearly amounts between which the answers put income.
    fn income_range(&self, known: Answers) -> [u32; 2] {
        let [mut least, mut most] = [0, u32::MAX];
        for limit in self.rules.income_limits() {
            let dollars = limit.yearly_dollars().max(0).try_into().unwrap_or(u32::MAX);
            match known.get(limit.question) {
                Some(yes) if yes == limit.is_upper => most = most.min(dollars),
                Some(_) => least = least.max(dollars),
                None => {}
            }
        }
        [least, most]
    }
}
