//! Pages that speak of pay or amounts, and are not stubs.

use pagetext::Page;

#[test]
fn forms_bills_and_letters_are_not_stubs() {
    for text in [
        "",
        "W-2 Wage and Tax Statement\nWages, tips  31,000.00\nFederal income tax withheld  2,100.00\nMedicare  449.50",
        "Invoice 88\nPeriod 3/1/26 - 3/31/26\nHours  Rate\nGross amount  500.00\nTaxes  40.00\nNet 30",
        "Lease\nThe tenant shall pay $900.00 monthly, from March 1, 2026, and show a pay stub.",
        "Loan application\nGross monthly income  3,000.00\nNet pay  2,400.00\nPaid weekly\nHours 40",
        "Your SNAP budget\nGross income  1,500.00\nDeductions  400.00\nNet income  1,100.00",
    ] {
        assert_eq!(paystub::read(&Page::typed(text)), None, "{text}");
    }
}
