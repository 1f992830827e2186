//! Pairs a label with its amounts, and tells this period's from the year's, hours and rates.

use crate::{
    amount::Amount,
    layout::Layout,
    terms::Term,
    tokens::{Kind, Token},
};

const SPANS: &[Term] = &[Term::Current, Term::YearToDate];
const NOT_MONEY: &[Term] = &[Term::Hours, Term::Rate];
/// In hundredths: more than a month's hours, or an hour's pay.
const MOST_HOURS_OR_RATE: u64 = 20_000;

/// An amount that belongs to a label.
pub(crate) struct Figure<'a> {
    pub(crate) label: &'a Token,
    pub(crate) token: &'a Token,
    pub(crate) amount: Amount,
    /// [`Term::Current`] or [`Term::YearToDate`], if the stub says which.
    pub(crate) span: Option<Term>,
}

impl Figure<'_> {
    pub(crate) fn is_year_to_date(&self) -> bool {
        self.span == Some(Term::YearToDate)
    }
}

/// The amounts of every label that means `term`.
pub(crate) fn labelled(layout: &Layout, term: Term) -> Vec<Figure<'_>> {
    /// More than a page of stubs has. The limit bounds the time that a page can take.
    const MOST_LABELS: usize = 24;
    let mut figures = Vec::new();
    for label in layout.labels(&[term]).take(MOST_LABELS) {
        let words = [layout.before(label), layout.after(label)];
        let mut words = words.into_iter().flatten();
        let qualifies = |word: &Token| {
            word.is(&[Term::Qualifier, Term::Withholding, Term::Rate]) && term != Term::Deductions
        };
        let span = words.clone().find_map(span_of);
        if span != Some(Term::YearToDate) && words.any(qualifies) {
            continue;
        }
        let mut found = beside(layout, label, span);
        if found.is_empty() && !matches!(term, Term::Extra | Term::Total | Term::Earnings) {
            found = below(layout, label, span);
        }
        figures.append(&mut found);
    }
    figures
}

/// The amounts in rows that have no words, under `table`'s heading: some stubs print totals so.
pub(crate) fn unlabelled<'a>(layout: &'a Layout, table: &'a Token) -> Vec<Figure<'a>> {
    let figure = |token: &'a Token| {
        let Kind::Amount(amount) = token.kind else { return None };
        let is_total = (0.0..16.0 * table.height).contains(&(token.middle - table.middle))
            && !layout.leftwards(token).any(Token::is_text)
            && !is_hours_or_rate(layout, table, token);
        is_total.then(|| Figure {
            label: table,
            token,
            amount,
            span: column_span(layout, table, token),
        })
    };
    layout.tokens().filter_map(figure).collect()
}

fn span_of(token: &Token) -> Option<Term> {
    SPANS.iter().copied().find(|span| token.is(&[*span]))
}

/// The amounts to the right of a label, as far as the next label.
fn beside<'a>(layout: &'a Layout, label: &'a Token, mut span: Option<Term>) -> Vec<Figure<'a>> {
    let mut figures = Vec::new();
    let mut past_label = false;
    for token in layout.rightwards(label) {
        let is_alone =
            || [layout.before(token), layout.after(token)].iter().flatten().all(|t| t.is_text());
        let amount = match token.kind {
            Kind::Amount(amount) => amount,
            // A hand-made stub may say only "Gross: 600".
            Kind::Number(dollars)
                if label.is(&[Term::Gross, Term::Net])
                    && is_alone()
                    && is_last(layout, token)
                    && !past_label =>
            {
                Amount { cents: dollars * 100, rough: true }
            }
            Kind::Term(term) if SPANS.contains(&term) => {
                span = Some(term);
                continue;
            }
            Kind::Number(_) | Kind::Digits => continue,
            Kind::Term(Term::Gross | Term::Net) => break,
            Kind::Term(Term::Deductions) if !label.is(&[Term::Gross]) => break,
            _ if !past_label && token.cell == label.cell => continue,
            _ if past_label && token.is(NOT_MONEY) && layout.before(token).is_some() => continue,
            _ => break,
        };
        past_label = true;
        // A word after an amount describes it, unless it introduces another: "$18.50 per hour".
        let suffix = layout.after(token).filter(|word| is_last(layout, word));
        let span =
            suffix.and_then(span_of).or(span.take()).or_else(|| column_span(layout, label, token));
        let is_qualified =
            suffix.is_some_and(|word| word.is(&[Term::Hours, Term::Rate, Term::Qualifier]));
        // Its own heading may have been lost, which leaves "Rate" as the nearest.
        let must_be_money = span.is_none() && amount.cents > MOST_HOURS_OR_RATE;
        if !is_qualified && (must_be_money || !is_hours_or_rate(layout, label, token)) {
            figures.push(Figure { label, token, amount, span });
        }
    }
    figures
}

/// The amounts under a label that heads a column. Each row may start with "Current" or "YTD".
fn below<'a>(layout: &'a Layout, label: &'a Token, span: Option<Term>) -> Vec<Figure<'a>> {
    let mut figures = Vec::new();
    for token in layout.below(label) {
        let Kind::Amount(amount) = token.kind else {
            if token.is_text() && !token.is(SPANS) && !token.is(&[Term::Earnings, Term::Amount]) {
                break;
            }
            continue;
        };
        let row_label = layout.leftwards(token).find(|word| word.is_text());
        let row_span =
            row_label.and_then(|word| span_of(word).or_else(|| span_of(layout.before(word)?)));
        // Any other label on the row may be the amount's own.
        let rough = amount.rough || row_label.is_some() && row_span.is_none();
        let span = span.or(row_span).or_else(|| column_span(layout, label, token));
        if figures.is_empty() || row_span.is_some() {
            figures.push(Figure { label, token, amount: Amount { rough, ..amount }, span });
        }
    }
    figures
}

/// Whether no amount follows, before the row's next cell of words.
fn is_last(layout: &Layout, token: &Token) -> bool {
    let mut rest = layout.rightwards(token);
    rest.find(|next| next.cell != token.cell || !next.is_text()).is_none_or(Token::is_text)
}

/// The nearest heading above `amount` that is one of `terms` and belongs to the same table.
fn heading<'a>(
    layout: &'a Layout,
    label: &Token,
    amount: &Token,
    terms: &[Term],
) -> Option<&'a Token> {
    // A row that has one of this table's amounts holds the headings of a table beside it.
    let is_in_table =
        |token: &Token| matches!(token.kind, Kind::Amount(_)) && token.right > label.left;
    layout.above(amount, &|token| {
        token.is(terms)
            && token.right > label.left
            && token.left < amount.right + 20.0 * amount.height
            && is_last(layout, token)
            && !layout.leftwards(token).any(is_in_table)
    })
}

fn column_span(layout: &Layout, label: &Token, amount: &Token) -> Option<Term> {
    let word = layout.over(heading(layout, label, amount, SPANS)?, amount)?;
    [Some(word), layout.before(word), layout.after(word)]
        .into_iter()
        .flatten()
        .enumerate()
        // "YTD Amount" is one heading, but "Amount YTD" may be two that are set close.
        .find_map(|(nth, word)| span_of(word).filter(|_| nth < 2 || word.gap_to(amount) < 0.0))
}

fn is_hours_or_rate(layout: &Layout, label: &Token, amount: &Token) -> bool {
    // A nearer row of headings starts another table.
    let headings = [Term::Hours, Term::Rate, Term::Amount, Term::Current, Term::YearToDate];
    let word = heading(layout, label, amount, &headings).and_then(|row| layout.over(row, amount));
    let is_not_money = |word: &Token| {
        word.is(NOT_MONEY)
            || layout.after(word).is_some_and(|next| {
                word.is(SPANS) && next.is(NOT_MONEY) && layout.after(next).is_none()
            })
    };
    // A summary under a table need not keep to its columns, so its only amount is taken as money.
    let is_only = || {
        let is_word = |token: Option<&Token>| token.is_none_or(Token::is_text);
        is_word(layout.leftwards(amount).next()) && is_word(layout.rightwards(amount).next())
    };
    word.is_some_and(is_not_money)
        && !(label.is(&[Term::Gross, Term::Net, Term::Deductions]) && is_only())
}
