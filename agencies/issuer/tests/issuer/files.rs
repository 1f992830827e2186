//! Whole files: encodings, separators, headers, damage, limits and searching.

use attest::record::Record;
use issuer::extract::{
    Census, Choices, Extract, ExtractError, LookupError, MOST_BYTES, MOST_ROWS, Mapping, MatchedBy,
    Reader, Row, template,
};

use crate::world::{day, now, read, repository_file, schema};

pub(crate) const REVENUE: &str = "record_id,filer_name,filer_birth_date,tax_year,annual_gross_income,\
    total_assets,filer_weekly_hours,filer_full_time_student,spouse_weekly_hours,spouse_full_time_student";
const JOSE: &str = "0042,José O’Brien,1990-05-17,2025,43280.01,500,40,no,,";
const WEI: &str = "R-7,Wei Flynn,1977-09-03,2025,-1200,0,0,yes,19,no";

pub(crate) fn clean() -> String {
    format!("{REVENUE}\n{JOSE}\n{WEI}\n")
}

pub(crate) fn records(extract: &Extract) -> Vec<Record> {
    extract.rows().map(Row::record).collect()
}

fn problems(text: &str) -> Vec<String> {
    read("revenue", text).problems().map(|problem| problem.to_string()).collect()
}

pub(crate) fn refusal(bytes: impl AsRef<[u8]>) -> ExtractError {
    Extract::read(&schema("revenue"), bytes.as_ref(), now().day()).err().expect("a refusal")
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn each_line(change: impl Fn(Vec<&str>) -> String) -> String {
    clean().lines().map(|line| change(line.split(',').collect()) + "\n").collect()
}

#[test]
fn the_sample_extracts_have_no_problem() {
    for agency in ["revenue", "health", "housing"] {
        let extract = read(agency, repository_file(&format!("shared/households/{agency}.csv")));
        assert_eq!((extract.len(), extract.flawed_rows(), extract.notices()), (300, 0, vec![]));
    }
}

#[test]
fn however_a_file_is_saved_it_gives_the_same_records() {
    let clean = clean();
    let windows = |c: char| if c == '’' { 0x92 } else { u8::try_from(c).unwrap() };
    let variants: [(&str, Vec<u8>); 19] = [
        ("BOM", format!("\u{feff}{clean}").into()),
        ("UTF-16 LE", utf16(&format!("\u{feff}{}", clean.replace(',', "\t")), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes)),
        ("UTF-16 without a BOM", utf16(&clean, u16::to_le_bytes)),
        ("Windows-1252", clean.chars().map(windows).collect()),
        ("decomposed accents", clean.replace('é', "e\u{301}").into()),
        ("CRLF", clean.replace('\n', "\r\n").into()),
        ("CR", clean.replace('\n', "\r").into()),
        ("no last line end", clean.trim_end().into()),
        ("semicolons", format!("sep=;\n{}", clean.replace(',', ";").replace(".01", ",01")).into()),
        ("title rows", format!("Name,Tax extract\n\nExported 12/1/2026,,\n{clean}").into()),
        ("empty rows", clean.replace('\n', "\n\n,,,,,,,,,\n  \n").into()),
        ("a header on each page", format!("{REVENUE}\n{JOSE}\n{REVENUE}\n{WEI}\n").into()),
        (
            "headings as words",
            clean.replace(REVENUE, &REVENUE.replace('_', " ").to_uppercase()).into(),
        ),
        ("aliases", clean.replace("filer_birth_date", "D.O.B.").replace("record_id", "ID").into()),
        (
            "reversed",
            each_line(|cells| cells.into_iter().rev().collect::<Vec<_>>().join(",")).into(),
        ),
        ("an extra column", each_line(|cells| format!("\"a, b\nc\",{},", cells.join(","))).into()),
        ("spaced quotes", each_line(|cells| format!("\"{}\"", cells.join("\", \""))).into()),
        ("empty last cells left off", clean.replace("no,,\n", "no\n").into()),
    ];
    let expected = records(&read("revenue", &clean));
    for (name, bytes) in variants {
        let extract = read("revenue", bytes);
        assert_eq!((records(&extract), extract.flawed_rows()), (expected.clone(), 0), "{name}");
    }
}

#[test]
fn where_a_chunk_ends_makes_no_difference() {
    let rows =
        (0..1500).map(|id| format!("{id},\"𠮷田, \"\"José\"\"\",1990-05-17,2025,1,2,3,no,,\r\n"));
    let text = format!("\u{feff}{REVENUE}\r\n{}", rows.collect::<String>())
        .repeat(2)
        .replace("\n\u{feff}", "\n");
    let expected = records(&read("revenue", &text));
    for bytes in [text.clone().into_bytes(), utf16(&text, u16::to_le_bytes)] {
        let mut reader = Reader::new(&schema("revenue"), Mapping::new(), now().day(), 0).unwrap();
        bytes.chunks(3).try_for_each(|chunk| reader.push(chunk)).unwrap();
        let extract = reader.finish().unwrap().finish();
        assert_eq!(records(&extract), expected);
        assert_eq!(
            extract.get(2999).map(|row| (row.number(), row.name())),
            Some((3002, "𠮷田, \"José\"".into()))
        );
    }
}

#[test]
fn a_bad_cell_is_reported_by_its_spreadsheet_row_and_heading() {
    let text = format!("Title\n\n{}", clean().replace("43280.01", "about 30k"));
    assert_eq!(
        problems(&text.replace("annual_gross_income", "Gross annual income")),
        ["row 4, Gross annual income: \"about 30k\" cannot be read. Type an amount such as 30000 \
          or $34,200.50, or leave the cell empty if it is unknown."]
    );
}

#[test]
fn a_row_whose_cells_have_slipped_answers_nothing() {
    for (damaged, cause) in [
        (clean().replace("43280.01", "43,280.01"), "do not line up"),
        (clean().replace("-1200", "-1,200"), "more cells"),
        (clean().replace("-1200,", ""), "do not line up"),
        (clean().replace("00,0,0,yes,19,no\n", ""), "fewer cells"),
        (clean().replace(",19,no\n", ""), "fewer cells"),
    ] {
        let found = problems(&damaged);
        assert!(found.len() == 1 && found[0].contains(cause), "{found:?}");
        assert_eq!(records(&read("revenue", damaged)).iter().filter(|it| it.is_empty()).count(), 1);
    }
}

#[test]
fn units_totals_and_notes_are_each_one_problem() {
    let found = problems(&format!(
        "{REVENUE}\n,,,,USD,USD,h,,h,\n{JOSE}\nTotal,,,,43280.01,500,,,,\nEnd of report\n"
    ));
    let causes = [
        "row 2, record_id: There is no ID",
        "row 4: The row looks like totals",
        "row 5: The row is a single cell",
    ];
    assert!(
        found.len() == 3 && found.iter().zip(causes).all(|(it, cause)| it.starts_with(cause)),
        "{found:?}"
    );
}

#[test]
fn contradictory_cells_are_reported() {
    let text = template(&schema("health")) + "H1,Flynn,Wei,1977-09-03,3,1977-09-03,,0,,,,no,no";
    let found: Vec<_> =
        read("health", text).problems().map(|problem| problem.to_string()).collect();
    assert_eq!(found, ["row 2: The household size is not the number of members' birth dates."]);
}

#[test]
fn a_file_that_cannot_be_an_extract_is_refused_with_the_cause() {
    let two_stray_quotes = clean().replace("José", "\"José").replace("Flynn", "Flynn\"");
    assert_eq!(refusal(" \n"), ExtractError::Empty);
    assert_eq!(refusal(REVENUE), ExtractError::NoRows);
    assert_eq!(refusal(format!("{JOSE}\n{WEI}")), ExtractError::NoHeader);
    assert_eq!(refusal(clean().replace("José", "\"José")), ExtractError::UnclosedQuote(2));
    assert_eq!(refusal(two_stray_quotes), ExtractError::UnclosedQuote(2));
    assert_eq!(refusal("%PDF-1.7"), ExtractError::OtherFormat("a PDF document"));
    assert_eq!(refusal(clean() + &"x".repeat(300_000)), ExtractError::EndlessRow(4));
    let huge = Reader::new(&schema("revenue"), Mapping::new(), now().day(), MOST_BYTES + 1);
    assert_eq!(huge.err(), Some(ExtractError::TooLarge));
}

#[test]
fn rows_past_the_limit_are_refused_by_their_count() {
    let mut census = Census::default();
    assert_eq!(census.push(b"header\n,,\n\n\"one\nrow\"\n"), Ok(()));
    assert_eq!(census.push("1\r\n".repeat(MOST_ROWS - 1).as_bytes()), Ok(()));
    assert_eq!(census.push(b"1"), Err(ExtractError::TooManyRows));
}

#[test]
fn unknown_and_doubled_headings_wait_for_a_mapping() {
    let text = each_line(|cells| format!("{},{}", cells.join(","), cells[5]))
        .replace("annual_gross_income", "AGI")
        .replace("tax_year", "Period");
    let ExtractError::Unmapped(unmapped) = refusal(&text) else { panic!("it needs a mapping") };
    assert_eq!(unmapped.missing, ["tax_year", "annual_gross_income"]);
    assert_eq!(unmapped.doubled, ["total_assets"]);

    let mapping = Mapping::from([
        ("annual_gross_income".into(), Some("agi".into())),
        ("total_assets".into(), unmapped.headings.last().cloned()),
        ("tax_year".into(), None),
    ]);
    let with = |text: &str| {
        let reader = Reader::new(&schema("revenue"), mapping.clone(), now().day(), 0).unwrap();
        reader.read_all(text.as_bytes()).unwrap()
    };
    let mut expected = records(&read("revenue", clean()));
    assert_eq!(records(&with(&clean())), expected, "a mapping does no harm to other files");
    for record in &mut expected {
        record.remove("tax_year");
    }
    assert_eq!(records(&with(&text)), expected);
    assert!(with(&text).notices()[0].contains("no column for \"Tax year\""));
}

#[test]
fn duplicate_ids_are_reported_and_never_resolved() {
    let text = clean() + WEI;
    assert_eq!(
        problems(&text),
        ["row 4: The ID \"R-7\" is also in row 3. Remove or correct one of the two."]
    );
    let extract = read("revenue", text);
    assert_eq!(extract.only("R-7").err(), Some(LookupError::Duplicate(3, 4)));
    assert_eq!(extract.only("R-8").err(), Some(LookupError::Missing));
    assert_eq!(extract.get(1).unwrap().problems().len(), 1);
}

#[test]
fn records_are_found_by_id_or_by_name_and_birth_date() {
    let extract = read("revenue", clean() + "43,\"OBRIEN, Jose Luis\",5/17/1990,2025,1,1,1,no,,\n");
    let ids = |rows: Vec<Row>| rows.into_iter().map(|row| row.id().to_owned()).collect::<Vec<_>>();
    assert_eq!([ids(extract.with_id(" 42")), ids(extract.with_id("00043"))], [["0042"], ["43"]]);
    let named = |name, born: Option<&str>| ids(extract.with_name(name, born.map(day)).unwrap());
    assert_eq!(named("o'brien JOSE", Some("1990-05-17")), ["0042", "43"]);
    assert_eq!(named("Wei Ming Flynn", None), ["R-7"]);
    assert!(named("Wei Flynn", Some("1990-05-17")).is_empty());
}

#[test]
fn a_typed_record_is_read_like_a_row() {
    let cells: Vec<_> = JOSE.split(',').map(str::to_owned).collect();
    let typed = Extract::typed(&schema("revenue"), &cells, now().day());
    assert_eq!(records(&typed)[0], records(&read("revenue", clean()))[0]);
}

#[test]
fn an_id_that_is_only_like_another_never_gives_its_record() {
    let file = |ids: &[&str]| {
        let rows = ids.iter().map(|id| WEI.replace("R-7", id) + "\n");
        read("revenue", format!("{REVENUE}\n{}", rows.collect::<String>()))
    };
    let found = |ids: &[&str], wanted| file(ids).only(wanted).map(Row::number).ok();
    let both = ["a0X5e000001KpQZ", "a0X5e000001KpQz"];
    assert_eq!(file(&both).flawed_rows(), 0);
    assert_eq!([found(&both, both[0]), found(&both, both[1])], [Some(2), Some(3)]);
    assert_eq!(found(&both[..1], both[1]), None);
    assert!(file(&both[..1]).with_id(both[1]).is_empty());
    assert_eq!(file(&both[..1]).with_id_in_another_case(both[1]).len(), 1);

    assert_eq!([found(&["0042", "1043"], "42"), found(&["42", "1043"], "0042")], [Some(2); 2]);
    assert_eq!([found(&["0042", "43"], "42"), found(&["0042", "43"], "043")], [None; 2]);
    for lost in ["#N/A", ".", "NULL", "1.23457E+11"] {
        assert_eq!(found(&[lost], lost), None, "{lost}");
    }
}

#[test]
fn a_name_is_found_across_spaces_suffixes_and_initials() {
    let names = ["Rosalind DELACROIX", "Lucian Hartwell Jr.", "Perpetua M Loxley"];
    let rows = names.map(|name| WEI.replace("Wei Flynn", name)).join("\n");
    let extract = read("revenue", format!("{REVENUE}\n{rows}"));
    let searches = ["de la Croix", "Hartwell, Lucian Tobias", "Perpetua Marie Loxley"];
    for (wanted, name) in searches.into_iter().zip(names) {
        let found = extract.with_name(wanted, None).unwrap();
        assert_eq!(found.into_iter().map(Row::name).collect::<Vec<_>>(), [name]);
    }
}

#[test]
fn a_columns_own_name_outranks_a_remembered_heading_but_not_a_choice() {
    let income = |text: &str, remembered: Option<&str>, chosen: Option<&str>| {
        let entry = |heading: Option<&str>| {
            Mapping::from([("annual_gross_income".into(), heading.map(str::to_owned))])
        };
        let mut choices = Choices::default();
        if chosen.is_some() {
            choices.mapping = entry(chosen);
        }
        let reader = Reader::new(&schema("revenue"), entry(remembered), now().day(), 0).unwrap();
        let extract = reader.with_choices(&choices).read_all(text.as_bytes()).ok()?;
        extract.header().columns[4].clone()
    };
    let both = clean().replace("student\n", "student,AGI\n");
    let by = |heading: &str, by| Some((heading.to_owned(), by));
    assert_eq!(income(&both, Some("AGI"), None), by("annual_gross_income", MatchedBy::Name));
    assert_eq!(income(&both, None, Some("AGI")), by("AGI", MatchedBy::Choice));
    let renamed = |heading| clean().replace("annual_gross_income", heading);
    assert_eq!(income(&renamed("AGI"), Some("AGI"), None), by("AGI", MatchedBy::Memory));
    let alias = "Gross annual income";
    assert_eq!(income(&renamed(alias), None, None), by(alias, MatchedBy::Alias));
    assert_eq!(
        income(&renamed("AGI"), Some("total_assets"), None),
        None,
        "one heading, one column"
    );
}

#[test]
fn windows_1252_is_read_however_late_its_first_accent_comes() {
    let rows = (0..4000).map(|id| WEI.replace("R-7", &id.to_string()) + "\n");
    let mut bytes = format!("{REVENUE}\n{}", rows.collect::<String>()).into_bytes();
    bytes.extend(b"R-8,Jos\xE9 \x8Aimek,1990-05-17,2025,1,1,1,no,,\n");
    assert_eq!(read("revenue", bytes).only("R-8").unwrap().name(), "José Šimek");
}
