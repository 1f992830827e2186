//! The income limits of one case, and the years that they are asked about.

use attest::{question::Argument, request::Terms};

use super::{Rulebook, Rules};
use crate::{guidance::Period, income::CurrentIncome, logic::Answers, pack::figures};

/// A question that compares income with an amount.
#[derive(Debug, Clone, Copy)]
pub(crate) struct IncomeLimit {
    pub question: usize,
    pub dollars: i64,
    pub per: Period,
    /// A yes means that income is at most the amount. Otherwise it means at least.
    pub is_upper: bool,
}

/// The years that a record of income may be for.
#[derive(Debug, Clone, Copy)]
pub(crate) struct IncomeYears {
    pub last: i64,
    pub earlier: Option<i64>,
    /// The question that tells the two apart, if there are two.
    pub which: Option<usize>,
}

impl IncomeLimit {
    pub(crate) fn yearly_dollars(self) -> i64 {
        match self.per {
            Period::Year => self.dollars,
            Period::Month => self.dollars.saturating_mul(12),
        }
    }
}

impl Rulebook {
    pub(crate) fn income_years(&self, terms: &Terms) -> Option<IncomeYears> {
        let income = self.guidance().income.as_ref()?;
        let year = |expression| figures::whole(self.extended(), terms, expression).ok();
        let last = year(income.year.as_ref()?)?;
        let earlier = income.earlier_year.as_ref().and_then(year).filter(|year| *year != last);
        let which = earlier.and(income.which_year.as_ref()).and_then(|it| self.pack.position(it));
        Some(IncomeYears { last, earlier, which })
    }
}

impl Rules {
    pub(crate) fn income_years(&self) -> Option<IncomeYears> {
        self.income_years
    }

    pub(crate) fn income_limits(&self) -> impl Iterator<Item = IncomeLimit> {
        self.book.guidance().income.iter().flat_map(move |income| {
            let upper = income.at_most.iter().map(|name| (name, true));
            let lower = income.at_least.iter().map(|name| (name, false));
            upper.chain(lower).filter_map(move |(name, is_upper)| {
                let question = self.pack().position(name)?;
                let &Argument::Whole(dollars) = self.question(question).arguments.first()? else {
                    return None;
                };
                Some(IncomeLimit { question, dollars, per: income.per, is_upper })
            })
        })
    }

    /// A yes to every income limit.
    pub(crate) fn best_income(&self) -> Answers {
        self.income_limits()
            .fold(Answers::NONE, |set, limit| set | Answers::one(limit.question, true))
    }

    /// The answer that `income` gives to every income limit.
    pub(crate) fn answers_for(&self, income: CurrentIncome) -> Answers {
        let cents = i128::from(income.yearly_cents());
        self.income_limits().fold(Answers::NONE, |set, limit| {
            let limit_cents = i128::from(limit.yearly_dollars()) * 100;
            let yes = if limit.is_upper { cents <= limit_cents } else { cents >= limit_cents };
            set | Answers::one(limit.question, yes)
        })
    }
}
