//! Rows of text, packed so that a million of them take little more memory than their characters.

/// Text grows block by block. One growing string would need three times its size while it moves.
const BLOCK: usize = 1 << 18;
/// Cleaned cells hold no control characters, and no mark is this one.
const CELL_END: u8 = 0x1f;

/// How a row's cells line up with the header's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Regular,
    /// It has more or fewer cells, but only empty or optional ones are in question.
    Uneven,
    TooLong,
    TooShort,
}

struct Entry {
    block: u16,
    start: u32,
    number: u32,
    shape: Shape,
}

#[derive(Default)]
pub(super) struct Table {
    blocks: Vec<String>,
    entries: Vec<Entry>,
}

impl Table {
    pub(super) fn push(
        &mut self,
        number: u32,
        shape: Shape,
        cells: impl Iterator<Item = impl AsRef<str>>,
    ) {
        if self.blocks.last().is_none_or(|block| block.len() > BLOCK - 1024) {
            self.blocks.push(String::with_capacity(BLOCK));
        }
        let block = self.blocks.len() - 1;
        let text = &mut self.blocks[block];
        self.entries.push(Entry {
            block: block.try_into().expect("the largest file fills a quarter of the blocks"),
            start: text.len().try_into().expect("a row starts within a block"),
            number,
            shape,
        });
        for cell in cells {
            text.push_str(cell.as_ref());
            text.push(CELL_END.into());
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The row's cells, followed by those of later rows: take as many as there are columns.
    pub(super) fn cells(&self, index: usize) -> impl Iterator<Item = &str> {
        let entry = &self.entries[index];
        let mut rest = &self.blocks[usize::from(entry.block)][entry.start as usize..];
        // `str::split` spends longer setting out than a cell takes to cross.
        std::iter::from_fn(move || {
            let end = rest.bytes().position(|byte| byte == CELL_END)?;
            let cell = &rest[..end];
            rest = &rest[end + 1..];
            Some(cell)
        })
    }

    /// The row's number as a spreadsheet shows it.
    pub(super) fn number(&self, index: usize) -> u32 {
        self.entries[index].number
    }

    pub(super) fn shape(&self, index: usize) -> Shape {
        self.entries[index].shape
    }
}
