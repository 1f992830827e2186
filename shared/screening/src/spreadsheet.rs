//! CSV that a spreadsheet opens as text, whatever people typed into it.

use std::borrow::Cow;

/// UTF-8 with a byte-order mark, without which Excel misreads accents. Every cell is quoted, so
/// that a spreadsheet that splits on semicolons or tabs cannot find a formula inside one.
pub fn to_csv<Row, Cell>(header: &[&str], rows: impl IntoIterator<Item = Row>) -> String
where
    Row: IntoIterator<Item = Cell>,
    Cell: AsRef<str>,
{
    let mut text = String::from('\u{feff}');
    push_row(&mut text, header);
    for row in rows {
        push_row(&mut text, row);
    }
    text
}

fn push_row(text: &mut String, row: impl IntoIterator<Item = impl AsRef<str>>) {
    let cells: Vec<_> = row
        .into_iter()
        .map(|cell| format!("\"{}\"", inert(cell.as_ref()).replace('"', "\"\"")))
        .collect();
    text.push_str(&cells.join(","));
    text.push_str("\r\n");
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
}
