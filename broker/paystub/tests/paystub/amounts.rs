//! The gross pay.

use pagetext::Page;
use paystub::{Doubt, Suggestion};

use crate::{is_about_frequency, photo, read};

fn gross(suggestion: Suggestion) -> (Option<u64>, Vec<Doubt>) {
    let doubts = suggestion.doubts.into_iter().filter(|doubt| !is_about_frequency(*doubt));
    (suggestion.gross.map(|found| found.value), doubts.collect())
}

/// The gross pay of a stub that has these lines under its title.
#[track_caller]
fn gross_in(lines: &str) -> (Option<u64>, Vec<Doubt>) {
    gross(read(&format!("Pay stub\n{lines}")))
}

#[test]
fn label_and_amount_are_highlighted() {
    let text = "Recibo de nómina de Íñigo\nSueldo bruto：  $1.250,00\nNeto  $1.100,00";
    let found = read(text).gross.expect("it has a gross pay");
    let shown: Vec<_> = found.bytes.into_iter().map(|bytes| &text[bytes]).collect();
    assert_eq!((found.value, shown), (125_000, vec!["Sueldo bruto", "$1.250,00"]));
}

#[test]
fn amounts_are_read_in_their_usual_spellings() {
    for amount in [
        "$1,200.00",
        "1200.00",
        "1.200,00",
        "$ 1 200 00",
        "1 200,00",
        "$1,200",
        "1200",
        "1,2OO.0O",
        "S1,200.00",
        "1, 200.00",
    ] {
        let lines = format!("Gross pay  {amount}\nTaxes  150.00\nNet pay  1,050.00");
        assert_eq!(gross_in(&lines), (Some(120_000), vec![]), "{amount}");
    }
}

#[test]
fn glued_words_are_read() {
    let lines = "GrossPay:$1,200.0014,400.00\nTotalDeductions150.00\nNETPAY1,050.00";
    assert_eq!(gross_in(lines).0, Some(120_000));
}

#[test]
fn year_to_date_is_told_by_the_words_around_it() {
    for lines in [
        "YTD gross: $9,600.00\nGross: $800.00",
        "Gross pay (YTD)  $9,600.00\nGross pay  $800.00",
        "Gross pay: $800.00 this period, $9,600.00 year to date",
        "Gross pay  YTD $9,600.00  Current $800.00",
        "Gross pay $800.00   YTD: $9,600.00",
        "Year-to-date totals\nGross pay  $9,600.00\nThis period\nGross pay  $800.00",
        "YTD Gross    Current Gross\n9,600.00     800.00",
    ] {
        let read = gross_in(&format!("{lines}\nNet pay $700.00"));
        assert_eq!(read, (Some(80_000), vec![]), "{lines}");
    }
}

#[test]
fn year_to_date_alone_is_not_offered() {
    let lines = "            Current      YTD\nGross pay             9,600.00\nNet pay      700.00   8,400.00";
    assert_eq!(gross_in(lines), (None, vec![Doubt::NoGross]));
}

#[test]
fn columns_without_headings_give_the_lesser_amount_with_a_doubt() {
    let lines = "Gross pay  9,600.00  800.00\nNet pay    8,400.00  700.00";
    assert_eq!(gross_in(lines), (Some(80_000), vec![Doubt::TwoAmounts]));
}

#[test]
fn year_to_date_that_is_less_is_doubted() {
    let lines = "             Current       YTD\nGross pay   9,600.00    800.00\nNet pay     8,400.00    700.00";
    assert_eq!(gross_in(lines).1, [Doubt::MayBeYearToDate]);
}

#[test]
fn rates_salaries_and_taxable_wages_are_not_the_gross() {
    let lines = "Gross rate  20.00\nAnnual gross salary  41,600.00\nGross pay  $20.00 per hour\n\
        Federal taxable gross  760.00\nGross pay  800.00\nNet pay  700.00";
    assert_eq!(gross_in(lines), (Some(80_000), vec![]));
}

#[test]
fn total_of_earnings_is_sure_only_if_it_adds_up() {
    let earnings =
        "Earnings    Amount\nRegular     800.00\nTotal       800.00\nNet pay     700.00\n";
    assert_eq!(gross_in(earnings), (Some(80_000), vec![Doubt::NotCalledGross]));
    let lines = format!("Deductions  Amount\nMedicare    100.00\nTotal       100.00\n{earnings}");
    assert_eq!(gross_in(&lines), (Some(80_000), vec![]));
}

#[test]
fn figures_that_do_not_fit_are_doubted() {
    let lines = "Gross pay  860.00\nTotal deductions  100.00\nNet pay  700.00";
    assert_eq!(gross_in(lines).1, [Doubt::DoesNotAddUp]);
    assert_eq!(gross_in("Gross pay  700.00\nNet pay  700.00").1, [Doubt::OddBesideNet]);
    assert_eq!(gross_in("Gross pay  9,600.00\nNet pay  700.00").1, [Doubt::OddBesideNet]);
}

#[test]
fn reversed_pay_is_not_offered() {
    assert_eq!(gross_in("Gross pay  -800.00\nNet pay  (700.00)"), (None, vec![Doubt::NoGross]));
}

#[test]
fn overtime_is_unusual_only_in_this_period() {
    let stub = |overtime: &str| {
        gross_in(&format!(
            "Earnings     Rate   Current        YTD\nOvertime    30.00    {overtime}     450.00\n\
             Gross pay            800.00   9,600.00\nNet pay              700.00   8,400.00"
        ))
    };
    assert_eq!(stub("150.00").1, [Doubt::UnusualPay]);
    assert_eq!(stub("  0.00").1, []);
    assert_eq!(stub("      ").1, []);
}

#[test]
fn two_stubs_are_doubted_unless_one_is_a_copy() {
    let first = "Pay period 3/2/26 - 3/8/26\nGross pay  800.00\nNet pay  700.00\n";
    let second = "Pay period 3/9/26 - 3/15/26\nGross pay  760.00\nNet pay  665.00\n";
    assert_eq!(gross_in(&first.repeat(2)), (Some(80_000), vec![]));
    let doubts = vec![Doubt::TwoAmounts, Doubt::SeveralStubs];
    assert_eq!(gross_in(&[first, second].concat()), (Some(80_000), doubts));
}

#[test]
fn photographed_amount_needs_another_figure_to_confirm_it() {
    let doubts = |text: &str| {
        let page: Page = photo::of(text, 2.0, str::to_owned);
        gross(paystub::read(&page).expect("it is a stub")).1
    };
    assert_eq!(doubts("Pay stub\nGross pay  800.00\nNet pay  700.00"), [Doubt::Unconfirmed]);
    assert_eq!(doubts("Pay stub\nGross pay  800.00\nTaxes  100.00\nNet pay  700.00"), []);
}

#[test]
fn total_row_without_a_label_is_read() {
    let lines = "\
Earnings     Current        YTD
Hourly        640.00   9,440.00
Holiday       160.00     160.00
              800.00   9,600.00
Taxes        Current        YTD
Medicare      -11.60    -139.20
              -11.60    -139.20
Net pay       788.40   9,460.80";
    assert_eq!(gross_in(lines), (Some(80_000), vec![]));
}

#[test]
fn headings_of_a_table_alongside_are_passed_over() {
    let lines = "\
Earnings   this period   year to date
Regular         800.00       9,600.00    Leave   this period   total to date
Gross pay       800.00       9,600.00    Sick           2.00           24.00
Net pay         700.00";
    assert_eq!(gross_in(lines), (Some(80_000), vec![]));
}

#[test]
fn summary_has_its_labels_above_and_its_spans_at_the_left() {
    let lines = "
          TOTAL GROSS   FED TAXABLE GROSS   TOTAL TAXES    NET PAY
Current        800.00              760.00        100.00     700.00
YTD          9,600.00            9,120.00      1,200.00   8,400.00";
    assert_eq!(gross_in(lines), (Some(80_000), vec![]));
}
