use pagetext::Page;
use redaction::detect::{Detector, Kind::Person};

use crate::assert_marked;

#[test]
fn names_from_many_countries_are_found_in_sentences() {
    assert_marked(
        Person,
        &[
            "The lease was signed by «Nguyen Thi Lan» and «Oluwaseun Adeyemi».",
            "Se le informa a «María de la Luz Peña-Ortiz» que su pago fue aprobado.",
            "We wrote to «Siobhan O'Neil» and to «J. R. McAllister Jr».",
            "Both «Minh Le» and Ms. «Do» came.",
            "Please ask «Zyrella Quarmbywick» for a copy.",
            "left a note for «denise kowalski» on the door",
        ],
    );
}

#[test]
fn names_made_of_common_words_are_found() {
    assert_marked(
        Person,
        &[
            "Paid to «Bill Price» by check.",
            "«Rose Park»\t40.00",
            "«ROSE PARK»",
            "«PRICE, BILL»",
            "The rent is owed by «April Day».",
            "It was handed to «Bill\nPrice» at the door.",
            "«Hope\tStone»",
            "«Grace» pays half. Mark the box.",
            "Ask «John Weeks».",
            "It is for «Sky Martinez».",
        ],
    );
}

#[test]
fn a_title_label_or_heading_makes_any_word_a_name() {
    assert_marked(
        Person,
        &[
            "Dear Mr. «Table»,",
            "Estimada Sra. «Mesa»:",
            "Tenant: «Velvet Thunder»",
            "Employee Name:\t«River Cloud»\tPay Date:\t01/02/2026",
            "Last Name\tFirst Name\tRelationship\n«Price»\t«Bill»\tSelf\n«Cook»\t«Faith»\tChild",
            "Sincerely,\n\n«Cloud Walker»\nCase Manager",
            "/s/ «Thunder Cloud»",
            "«Thunder Cloud»\n12 Elm St\nDurham, NC 27701",
            "Nombre: «王小明»",
        ],
    );
}

#[test]
fn a_name_once_found_is_found_again_but_not_inside_a_label() {
    assert_marked(
        Person,
        &["Tenant: «Bill Price»\nBill Date\tUnit Price\n«Price» agrees to pay the bill."],
    );
}

#[test]
fn names_that_ocr_glued_are_found() {
    assert_marked(Person, &["EmployeeName:«MariaLopez»", "PayTo«RosePark»", "«MARIALOPEZ»"]);
}

#[test]
fn labels_are_never_personal() {
    let labels = "Employee Name\tGross Pay\tNet Pay\tPay Period\n\
        Monthly Rent\tSecurity Deposit\tLate Fee\tMove In Date\n\
        GROSS PAY\tFEDERAL INCOME TAX\tSOCIAL SECURITY\tFICA\tYTD\n\
        Name (First, Middle, Last)\tDate of Birth\tHome Address\n\
        Bill To:\nBill Date\nUnit Price\nItem Name\tPrice\nGrant Amount\nSee Page 2\n\
        Head of Household\nChild Support\nBase Rate\nSick Leave\nHoliday Pay\nMay Rent\n\
        Tenant Responsibilities\nEmployee Signature\nDear Applicant,\nLong Term Disability\n\
        Nombre del Empleado\tSalario Bruto\tFecha de Pago\nRenta Mensual\nPAGO NETO";
    for text in labels.lines().chain([labels]) {
        let findings = Detector::new().find(&Page::typed(text));
        let found: Vec<&str> = findings.into_iter().map(|finding| &text[finding.bytes]).collect();
        assert_eq!(found, [""; 0], "in {text:?}");
    }
}

#[test]
fn companies_and_countries_are_not_people() {
    assert_marked(
        Person,
        &["Employer name: Quillfeather Inc.", "She moved from North Carolina to Guatemala."],
    );
}
