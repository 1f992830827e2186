//! `attestry scan`

use serde_json::Value;
use specimens::pdf;

use crate::office::{Office, mentions};

fn findings(office: &Office, file: &str) -> Vec<Value> {
    let out = office.run(&format!("scan {file} --json")).out;
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn offsets_in_a_text_file_count_characters_from_its_start() {
    let office = Office::new();
    let text =
        format!("Señor José Muñoz\r\n{}el año: ana@example.org\n", "más texto\r\n".repeat(90));
    office.write("carta.txt", &text);
    let at = |finding: &Value| {
        let [start, end] =
            ["start", "end"].map(|key| usize::try_from(finding[key].as_u64().unwrap()).unwrap());
        let value: String = text.chars().take(end).skip(start).collect();
        format!("{} {} {value}", finding["type"].as_str().unwrap(), finding["page"])
    };
    let found: Vec<_> = findings(&office, "carta.txt").iter().map(at).collect();
    assert_eq!(found, ["person 1 José Muñoz", "email 2 ana@example.org"]);
}

#[test]
fn offsets_in_a_pdf_count_from_the_start_of_each_page() {
    let office = Office::new();
    office.write("stub.pdf", pdf(&["Earnings", "SSN: 123-45-6789"]));
    let found = findings(&office, "stub.pdf").remove(0);
    assert_eq!([&found["page"], &found["start"], &found["end"]], [2, 5, 16]);
    let printed = office.run("scan stub.pdf");
    mentions(&printed.out, &["page 2\tssn", "123-45-6789"]);
    mentions(&printed.err, &["1 finding on 2 pages."]);
}
