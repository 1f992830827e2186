//! CSV that a spreadsheet opens as text, whatever people typed into it.

use std::borrow::Cow;

use csv::{QuoteStyle, Terminator, WriterBuilder};

/// UTF-8 with a byte-order mark, without which Excel misreads accents. Every cell is quoted, so
/// that a spreadsheet that splits on semicolons or tabs cannot find a formula inside one.
pub fn to_csv<Row, Cell>(header: &[&str], rows: impl IntoIterator<Item = Row>) -> String
where
    Row: IntoIterator<Item = Cell>,
    Cell: AsRef<str>,
{
    let mut bytes = Vec::from("\u{feff}");
    write_row(&mut bytes, header);
    for row in rows {
        write_row(&mut bytes, row);
    }
    String::from_utf8(bytes).expect("every cell is text")
}

fn write_row(bytes: &mut Vec<u8>, row: impl IntoIterator<Item = impl AsRef<str>>) {
    let cells: Vec<_> = row.into_iter().map(|cell| inert(cell.as_ref()).into_owned()).collect();
    if cells.is_empty() {
        // `csv` would write one empty cell.
        bytes.extend(b"\r\n");
        return;
    }
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .terminator(Terminator::CRLF)
        .from_writer(bytes);
    writer.write_record(cells).expect("writing to memory cannot fail");
    writer.flush().expect("writing to memory cannot fail");
}

/// Puts an apostrophe before a cell that a spreadsheet would run as a formula.
pub fn inert(cell: &str) -> Cow<'_, str> {
    let runs = cell.starts_with(['\t', '\r', '\n'])
        || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if runs { format!("'{cell}").into() } else { cell.into() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn formulas_and_quotes_stay_text() {
        let csv = super::to_csv(
            &["name", "note"],
            [["=1+1", " @SUM(A1)"], ["Nguyễn \"O'Brien\"", "a,b\nc"]],
        );
        assert_eq!(
            csv,
            "\u{feff}\"name\",\"note\"\r\n\"'=1+1\",\"' @SUM(A1)\"\r\n\"Nguyễn \"\"O'Brien\"\"\",\"a,b\nc\"\r\n"
        );
    }

    #[test]
    fn rows_may_differ_in_length_or_be_empty() {
        let csv = super::to_csv(&["a", "b"], [vec![""], vec![], vec!["1", "", "3"]]);
        assert_eq!(csv, "\u{feff}\"a\",\"b\"\r\n\"\"\r\n\r\n\"1\",\"\",\"3\"\r\n");
    }
}
