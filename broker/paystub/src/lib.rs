//! Reads the gross pay, and how often it is paid, from a pay stub's words. No browser.
//!
//! It knows labels in English and Spanish, and no employer's template. A value that the stub
//! does not bear out comes with a [`Doubt`].

#![warn(missing_docs)]

mod amount;
mod figures;
mod frequency;
mod gross;
mod layout;
mod period;
mod suggestion;
mod terms;
mod tokens;

use pagetext::{Page, Pictures};

pub use crate::suggestion::{Doubt, Found, Suggestion};
use crate::{layout::Layout, terms::Term, tokens::Kind};

/// Several times the text of a crowded stub. The limit bounds the time that a page can take.
const MOST_BYTES: usize = 16_000;

/// What a pay stub says of its period's pay, or `None` if the page is not a pay stub.
pub fn read(page: &Page) -> Option<Suggestion> {
    if page.text.split_whitespace().map(str::len).sum::<usize>() > MOST_BYTES {
        return None;
    }
    let layout = Layout::new(tokens::of(page));
    if !is_stub(&layout) {
        return None;
    }
    let mut doubts = Vec::new();
    let by_ocr = page.pictures == Pictures::Recognised;
    let gross = gross::find(&layout, by_ocr, &mut doubts);
    let frequency = frequency::find(&layout, by_ocr, &mut doubts);
    Some(Suggestion { gross, frequency, doubts })
}

/// Forms and letters speak of pay too, so a stub must show several of a stub's signs, and nearly
/// all of them if it also has a word such as "invoice" or "applicant".
fn is_stub(layout: &Layout) -> bool {
    const SIGNS: &[&[Term]] = &[
        &[Term::Title],
        &[Term::Gross, Term::TotalPay, Term::Earnings],
        &[Term::Net],
        &[Term::Deductions, Term::Withholding],
        &[Term::YearToDate],
        &[Term::Period, Term::Start, Term::End, Term::PayDate, Term::Schedule],
        &[Term::Hours, Term::Rate],
    ];
    let has = |terms: &[Term]| layout.labels(terms).next().is_some();
    let signs = SIGNS.iter().filter(|terms| has(terms)).count();
    let needed = if has(&[Term::OtherDocument]) { 6 } else { 3 };
    let has_amount = layout.tokens().any(|token| matches!(token.kind, Kind::Amount(_)));
    let has_figure = has_amount || !figures::labelled(layout, Term::Gross).is_empty();
    signs >= needed && has_figure && (signs >= 5 || has(&[Term::Net, Term::Title]))
}
