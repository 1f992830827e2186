//! Lays out lines of text, with headings and columns.

const SIZE: f32 = 11.0;
const HEADING_SIZE: f32 = 15.0;
const LEADING: f32 = 1.55;
const COLUMN_GAP: f32 = 30.0;

/// A piece of text, and where its baseline starts, from the top left of the block.
pub(crate) struct Cell<'a> {
    pub(crate) text: &'a str,
    pub(crate) x: f32,
    pub(crate) y: f32,
    pub(crate) size: f32,
    pub(crate) is_bold: bool,
}

/// The cells of `text`, made smaller if they would not fit in `width` and `height`.
pub(crate) fn set(text: &str, width: f32, height: f32) -> Vec<Cell<'_>> {
    let lines: Vec<&str> = text.lines().collect();
    let mut cells = Vec::new();
    let mut y = 0.0;
    // Lines with tabs that follow one another are a table, and share their columns.
    for table in lines.chunk_by(|line, next| line.contains('\t') && next.contains('\t')) {
        let mut widths: Vec<f32> = Vec::new();
        for line in table {
            let (line, size, _) = styled(line);
            for (column, text) in line.split('\t').enumerate() {
                widths.resize(widths.len().max(column + 1), 0.0);
                widths[column] = widths[column].max(size * ems(text));
            }
        }
        for line in table {
            let (line, size, is_bold) = styled(line);
            y += size * LEADING;
            let mut x = 0.0;
            for (text, width) in line.split('\t').zip(&widths) {
                cells.push(Cell { text, x, y, size, is_bold });
                x += width + COLUMN_GAP;
            }
        }
    }
    let right = cells.iter().map(|cell| cell.x + cell.size * ems(cell.text)).fold(0.0, f32::max);
    let scale = (width / right).min(height / y).min(1.0);
    for cell in &mut cells {
        cell.x *= scale;
        cell.y *= scale;
        cell.size *= scale;
    }
    cells
}

/// A line's text, its size, and whether it is bold.
fn styled(line: &str) -> (&str, f32, bool) {
    line.strip_prefix("# ").map_or((line, SIZE, false), |heading| (heading, HEADING_SIZE, true))
}

/// The width of `text` in Helvetica, or a little more.
fn ems(text: &str) -> f32 {
    let width = |letter| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' | 'f' | 't' | 'I' => 0.33,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'A'..='Z' => 0.76,
        _ => 0.6,
    };
    text.chars().map(width).sum()
}
