//! Cuts a page's text into terms, amounts and numbers, each with its place.

use std::ops::Range;

use pagetext::Page;

use crate::{
    amount::{self, Amount},
    terms::{self, Term},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Term(Term),
    Amount(Amount),
    /// A whole number, such as a part of a date.
    Number(u64),
    /// Any other number, such as a rate with four decimals.
    Digits,
    /// A word that is not a term.
    Word,
}

/// A piece of the text. Its place is in the page's own unit, which is the same across and down.
#[derive(Debug)]
pub(crate) struct Token {
    pub(crate) kind: Kind,
    pub(crate) bytes: Range<usize>,
    /// Whether a minus sign or a bracket comes just before it.
    pub(crate) negative: bool,
    pub(crate) line: usize,
    /// Counts the runs of text between wide gaps and line ends.
    pub(crate) cell: usize,
    pub(crate) left: f32,
    pub(crate) right: f32,
    pub(crate) middle: f32,
    pub(crate) height: f32,
}

impl Token {
    pub(crate) fn is(&self, terms: &[Term]) -> bool {
        matches!(self.kind, Kind::Term(term) if terms.contains(&term))
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Term(_) | Kind::Word)
    }

    /// The gap across the page between the two, which is negative if one is over the other.
    pub(crate) fn gap_to(&self, other: &Self) -> f32 {
        self.left.max(other.left) - self.right.min(other.right)
    }
}

/// The page's tokens, in the order of its text.
pub(crate) fn of(page: &Page) -> Vec<Token> {
    let (text, offsets) = fold(&page.text);
    let mut tokens = Vec::new();
    let (mut at, mut line, mut cell) = (0, 0, 0);
    while at < text.len() {
        let (before, rest) = text.split_at(at);
        if !rest[0].is_ascii_alphanumeric() {
            line += usize::from(rest[0] == b'\n');
            cell += usize::from(matches!(rest, [b'\n' | b'\t' | b'|', ..] | [b' ', b' ', ..]));
            at += 1;
            continue;
        }
        let (kind, length) = next(before, rest);
        let start = at - usize::from(before.ends_with(b"$"));
        let negative = matches!(text[..start], [.., b' ' | b'\t' | b'$', b'-'] | [.., b'(']);
        at += length;
        let bytes = offsets[start]..offsets[at];
        // A letter alone is a footnote's mark, or what OCR made of a dollar sign or a ruled line.
        let is_noise = kind == Kind::Term(Term::Filler) || kind == Kind::Word && length == 1;
        if !is_noise && let Some([left, right, middle, height]) = place(page, &bytes) {
            tokens.push(Token { kind, bytes, negative, line, cell, left, right, middle, height });
        }
    }
    tokens
}

/// `text` in lower-case ASCII with a byte for each character, and each character's offset.
fn fold(text: &str) -> (Vec<u8>, Vec<usize>) {
    let plain = |letter: char| match letter {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => b'-',
        _ => {
            let bare = unicode::without_marks(letter.encode_utf8(&mut [0; 4]));
            bare.bytes().next().filter(u8::is_ascii).unwrap_or(b'?').to_ascii_lowercase()
        }
    };
    let is_accent = |letter: char| ('\u{300}'..='\u{36f}').contains(&letter);
    let letters = text.char_indices().filter(|(_, letter)| !is_accent(*letter));
    let (mut folded, mut offsets): (Vec<_>, Vec<_>) =
        letters.map(|(at, letter)| (plain(letter), at)).unzip();
    offsets.push(text.len());
    amount::mend_digits(&mut folded);
    (folded, offsets)
}

/// The token that `rest` starts with, and its length.
fn next(before: &[u8], rest: &[u8]) -> (Kind, usize) {
    let run = |of: fn(&u8) -> bool| rest.iter().take_while(|c| of(c)).count();
    if let Some((term, length)) = terms::at_start(rest) {
        return (Kind::Term(term), length);
    }
    if rest[0].is_ascii_lowercase() {
        return (Kind::Word, run(u8::is_ascii_lowercase));
    }
    let in_date = matches!(before, [.., b'0'..=b'9', b'/' | b'-' | b'.']);
    let after_dollar = before.trim_ascii_end().ends_with(b"$");
    let lost_its_start = matches!(before, [.., b' ' | b'\t' | b'$', b'.' | b',']);
    if !in_date
        && !lost_its_start
        && let Some((mut amount, length)) = amount::at_start(rest, after_dollar)
    {
        // It may be the end of a longer amount: "1 200.00", or "?,200.00".
        amount.rough |= matches!(before, [.., b','] | [.., b' ' | b'\t' | b'$', b'0'..=b'9', b' ']);
        return (Kind::Amount(amount), length);
    }
    let length = run(u8::is_ascii_digit);
    let with_separators = run(|c| c.is_ascii_digit() || b".,".contains(c));
    let is_decimal = matches!(rest[length..], [b'.', b'0'..=b'9', ..])
        && !rest[length + 1..with_separators].contains(&b'.');
    match amount::value(&rest[..length]) {
        Some(number) if in_date || !is_decimal => (Kind::Number(number), length),
        _ => (Kind::Digits, with_separators),
    }
}

/// The left, right, middle and height of `bytes`, which may be a part of a word or several words.
fn place(page: &Page, bytes: &Range<usize>) -> Option<[f32; 4]> {
    let words = page.words.get(page.words_in(bytes))?;
    let (first, last) = (words.first()?, words.last()?);
    #[expect(clippy::cast_precision_loss, reason = "a place on a page need not be exact")]
    let across = |word: &pagetext::Word, at: usize| {
        let [left, _, right, _] = word.area.fractions();
        let share = at.saturating_sub(word.bytes.start) as f32 / word.bytes.len() as f32;
        (left + (right - left) * share) * page.width
    };
    let [_, top, _, bottom] = first.area.union(last.area).fractions();
    let middle = top.midpoint(bottom) * page.height;
    Some([
        across(first, bytes.start),
        across(last, bytes.end),
        middle,
        (bottom - top) * page.height,
    ])
}
