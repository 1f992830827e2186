//! How often pay comes.

use paystub::Doubt;
use screening::income::Frequency::{self, EveryTwoWeeks, Monthly, TwiceAMonth, Weekly};

use crate::read;

#[track_caller]
fn check(lines: &str, frequency: Option<Frequency>, doubts: &[Doubt]) {
    let suggestion = read(&format!("{lines}\n\nGross pay  800.00\nTaxes  100.00\nNet pay  700.00"));
    let found = suggestion.frequency.map(|found| found.value);
    assert_eq!((found, &suggestion.doubts[..]), (frequency, doubts), "{lines}");
}

#[test]
fn labelled_word_is_sure() {
    check("Pay frequency: Bi-Weekly", Some(EveryTwoWeeks), &[]);
    check("PAYFREQUENCY:SEMI MONTHLY", Some(TwiceAMonth), &[]);
    check("Employee    Pay schedule\nA. Okafor   Monthly", Some(Monthly), &[]);
    check("Frecuencia de pago: semanal", Some(Weekly), &[]);
    check("Weekly pay stub\nMonthly premium  12.00", Some(Weekly), &[]);
}

#[test]
fn dates_are_read_in_their_usual_spellings() {
    for dates in [
        "Pay period: 03/02/2026 - 03/15/2026",
        "Pay period: 3/2/26-3/15/26   Pay date: 3/20/26",
        "Period 2026-03-02 to 2026-03-15",
        "Pay period: 3/2 - 3/15",
        "Pay period: Mar 2, 2026 – Mar 15, 2026",
        "Pay period: March 2nd through 15th, 2026",
        "Pay period: Dec 28 - Jan 10, 2027",
        "Pay period: 02-MAR-26 to 15-MAR-26",
        "Período: del 2 al 15 de marzo de 2026",
        "Periodo de pago: 02.03.2026 al 15.03.2026",
        "Period beginning: 03/02/2026\nPeriod ending: 03/15/2026",
        "Pay period start: 03/02/2026  Pay period end: 03/15/2026",
        "Pay Period Begin   Pay Period End   Check Date\n03/02/2026         03/15/2026       03/20/2026",
        "Pay period                 Pay date\n03/02/2026 - 03/15/2026    03/20/2026",
    ] {
        check(dates, Some(EveryTwoWeeks), &[Doubt::FrequencyFromDates]);
    }
}

#[test]
fn fourteen_days_from_the_first_or_sixteenth_may_be_twice_a_month() {
    let doubt = [Doubt::TwoWeeksOrTwiceAMonth];
    check("Pay period 3/1/26 - 3/14/26", Some(EveryTwoWeeks), &doubt);
    check("Pay period 2/16/28 - 2/29/28", Some(TwiceAMonth), &doubt);
    check("Pay period 3/1/26 - 3/14/26  Biweekly", Some(EveryTwoWeeks), &[]);
}

#[test]
fn dates_settle_an_ambiguous_word() {
    check("Frecuencia: quincenal", Some(TwiceAMonth), &[Doubt::TwoWeeksOrTwiceAMonth]);
    check("Frecuencia: quincenal\nPeriodo: 16/03/2026 al 31/03/2026", Some(TwiceAMonth), &[]);
    check("Frecuencia: quincenal\nPeriodo: 09/03/2026 al 22/03/2026", Some(EveryTwoWeeks), &[]);
}

#[test]
fn word_that_disagrees_with_the_dates_is_doubted() {
    let lines = "Frequency: weekly\nPay period 3/2/26 - 3/15/26";
    check(lines, Some(Weekly), &[Doubt::FrequencyDisagrees]);
}

#[test]
fn stray_word_or_list_of_choices_is_doubted() {
    check("Monthly premium  12.00", Some(Monthly), &[Doubt::FrequencyUnclear]);
    check("Paid:  [ ] Weekly  [x] Monthly", Some(Weekly), &[Doubt::FrequencyUnclear]);
    check("Annual salary  41,600.00", None, &[Doubt::NoFrequency]);
}
