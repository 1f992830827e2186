//! Chooses the period's gross pay, and checks it against the stub's other figures.

use crate::{
    Doubt, Found,
    figures::{self, Figure},
    layout::Layout,
    terms::Term,
    tokens::{Kind, Token},
};

/// `by_ocr` says that any digit may be misread.
pub(crate) fn find(layout: &Layout, by_ocr: bool, doubts: &mut Vec<Doubt>) -> Option<Found<u64>> {
    let figures = candidates(layout);
    let net = this_period(&figures::labelled(layout, Term::Net)).map(|net| net.amount.cents).min();
    let deductions: Vec<u64> = this_period(&figures::labelled(layout, Term::Deductions))
        .map(|sum| sum.amount.cents)
        .collect();
    let adds_up = |gross: u64| {
        let taken = net.and_then(|net| gross.checked_sub(net)).filter(|taken| *taken > 0);
        taken.is_some_and(|taken| {
            some_add_up(&deductions, taken) || column_adds_up(layout, taken, None)
        })
    };

    // Of two amounts with no headings, the less is the period's. An amount under the net is hours.
    let offered = || this_period(&figures).filter(|figure| !figure.token.negative);
    let Some(chosen) = offered().min_by_key(|figure| {
        let cents = figure.amount.cents;
        (!adds_up(cents), Some(cents) < net, figure.label.line, cents)
    }) else {
        doubts.push(Doubt::NoGross);
        return None;
    };
    let cents = chosen.amount.cents;
    let balanced = adds_up(cents);
    let years = || figures.iter().filter(|figure| figure.is_year_to_date());
    // On a picture, a number beside the amount or a heading may be all that is left of a column.
    let neighbours =
        [layout.leftwards(chosen.token).next(), layout.rightwards(chosen.token).next()];
    let has_second_column = by_ocr
        && (neighbours.iter().flatten().any(|token| !token.is_text())
            || layout.labels(&[Term::Current]).next().is_some());
    let is_set_apart = match (chosen.span, by_ocr) {
        (Some(_), false) => true,
        (Some(_), true) => has_larger(layout, cents),
        (None, false) => balanced && has_larger(layout, cents),
        (None, true) => false,
    };
    let may_be_year = years().next().is_none()
        && (has_second_column || layout.labels(&[Term::YearToDate]).next().is_some())
        && !is_set_apart;
    let rough = offered().all(|figure| figure.amount.rough || figure.amount.cents != cents);
    let is_odd = |net: u64| {
        let leaves_little = net * 2 < cents && (by_ocr || !balanced);
        // OCR can read both dollar signs as 5, and the two amounts then still differ by the deductions.
        let takes_little = by_ocr && net * 15 > cents * 14;
        net >= cents || leaves_little || takes_little
    };
    let is_confirmed = balanced
        || !rough
            && (!by_ocr || net.is_some() && column_adds_up(layout, cents, Some(chosen.token)));
    // OCR can lose the thousands of both the gross and the net, and the rest still adds up.
    let is_under_a_part = by_ocr
        && this_period(&figures::labelled(layout, Term::Earnings))
            .any(|part| part.amount.cents > cents && layout.before(part.label).is_none());
    let checks = [
        (is_under_a_part || offered().any(|other| other.amount.cents != cents), Doubt::TwoAmounts),
        (!chosen.label.is(&[Term::Gross]) && !balanced, Doubt::NotCalledGross),
        (may_be_year || years().any(|year| year.amount.cents < cents), Doubt::MayBeYearToDate),
        (net.is_some_and(is_odd), Doubt::OddBesideNet),
        (net.is_some() && !deductions.is_empty() && !balanced, Doubt::DoesNotAddUp),
        (!is_confirmed, Doubt::Unconfirmed),
        (this_period(&figures::labelled(layout, Term::Extra)).next().is_some(), Doubt::UnusualPay),
    ];
    doubts.extend(checks.into_iter().filter_map(|(applies, doubt)| applies.then_some(doubt)));
    Some(Found {
        value: cents,
        bytes: vec![chosen.label.bytes.clone(), chosen.token.bytes.clone()],
    })
}

/// The figures of the plainest label that has any for this period.
fn candidates(layout: &Layout) -> Vec<Figure<'_>> {
    let mut found = Vec::new();
    for term in [Term::Gross, Term::TotalPay, Term::Total, Term::Earnings] {
        let mut figures = figures::labelled(layout, term);
        if term == Term::Total {
            if let Some(table) =
                layout.labels(&[Term::Earnings]).find(|label| layout.before(label).is_none())
            {
                let is_sum =
                    |row: &Figure| column_adds_up(layout, row.amount.cents, Some(row.token));
                figures
                    .extend(figures::unlabelled(layout, table).into_iter().take(12).filter(is_sum));
            }
            figures.retain(|figure| ends_earnings(layout, figure));
        }
        // "Pay" and "income" also end such labels as "Holiday pay" and "Federal income".
        figures.retain(|figure| term != Term::Earnings || layout.before(figure.label).is_none());
        found.append(&mut figures);
        if this_period(&found).next().is_some() {
            break;
        }
    }
    found
}

/// Whether a total is in the table of earnings, and not of deductions or leave.
fn ends_earnings(layout: &Layout, total: &Figure) -> bool {
    let tables = [Term::Earnings, Term::Gross, Term::Deductions, Term::Withholding, Term::Net];
    let table = layout.above(total.token, &|token| {
        token.is(&tables)
            && token.left < total.token.right
            && token.right > total.label.left - 10.0 * total.label.height
    });
    table.is_some_and(|table| table.is(&[Term::Earnings, Term::Gross]))
}

fn this_period<'a>(figures: &'a [Figure<'a>]) -> impl Iterator<Item = &'a Figure<'a>> {
    figures.iter().filter(|figure| !figure.is_year_to_date() && figure.amount.cents > 0)
}

fn amounts(layout: &Layout) -> impl Iterator<Item = (&Token, u64)> {
    layout.tokens().filter_map(|token| match token.kind {
        Kind::Amount(amount) => Some((token, amount.cents)),
        _ => None,
    })
}

/// The year's gross pay is a stub's largest amount, so one that is exceeded is not that.
fn has_larger(layout: &Layout, cents: u64) -> bool {
    amounts(layout).any(|(_, other)| other > cents)
}

/// Whether some of `parts` add up to `sum`. Only a few are tried, or chance would find a match.
fn some_add_up(parts: &[u64], sum: u64) -> bool {
    let mut sums = vec![0];
    for part in parts.iter().take(7) {
        for earlier in 0..sums.len() {
            sums.push(sums[earlier] + part);
        }
    }
    sums.contains(&sum)
}

/// Whether one amount, or several that follow each other down a column, add up to `sum`.
fn column_adds_up(layout: &Layout, sum: u64, except: Option<&Token>) -> bool {
    let others = || {
        amounts(layout).filter(|(token, _)| except.is_none_or(|except| except.bytes != token.bytes))
    };
    others().enumerate().any(|(nth, (top, _))| {
        let mut running = 0;
        let column = others().skip(nth).take(60).filter(|(token, _)| token.gap_to(top) < 0.0);
        column.map(|(_, cents)| cents).any(|cents| {
            running += cents;
            running == sum
        })
    })
}
