//! Cuts text into words, runs of digits and punctuation marks.

use std::ops::Range;

use super::{
    tags::{Tag, Tags},
    words::fold,
};

/// What a token is made of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// A word that starts in lower case.
    Lower,
    /// A word that starts with a capital and has lower case too.
    Title,
    /// A word in capitals, or in a script that has no case.
    Upper,
    Digits,
    /// One character that is neither a letter nor a digit.
    Mark,
}

/// What separates a token from the one before it, from the least to the most.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    #[default]
    None,
    Space,
    /// A tab, or three spaces or more.
    Column,
    Line,
    /// A blank line, or an end of the page.
    Paragraph,
}

pub(super) struct Token {
    pub bytes: Range<usize>,
    /// Folded, and with ASCII for any character that has an ASCII twin.
    pub text: String,
    pub shape: Shape,
    pub gap: Gap,
    pub tags: Tags,
}

impl Token {
    /// What lies beyond each end of the page.
    pub(super) fn edge() -> Self {
        Self {
            bytes: 0..0,
            text: String::new(),
            shape: Shape::Mark,
            gap: Gap::Paragraph,
            tags: Tags::default(),
        }
    }

    pub(super) fn is(&self, tag: Tag) -> bool {
        self.tags.has(tag)
    }

    pub(super) fn is_any(&self, tags: &[Tag]) -> bool {
        self.tags.has_any(tags)
    }

    pub(super) fn is_one_of(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text.as_str())
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self.shape, Shape::Lower | Shape::Title | Shape::Upper)
    }

    pub(super) fn is_capitalised(&self) -> bool {
        matches!(self.shape, Shape::Title | Shape::Upper)
    }

    pub(super) fn is_letter(&self) -> bool {
        self.is_word() && self.text.chars().nth(1).is_none()
    }

    pub(super) fn is_mark(&self) -> bool {
        self.shape == Shape::Mark
    }

    pub(super) fn is_digits(&self) -> bool {
        self.shape == Shape::Digits
    }

    /// How many digits it has.
    pub(super) fn digits(&self) -> usize {
        if self.is_digits() { self.text.len() } else { 0 }
    }

    /// Whether it touches the token before it.
    pub(super) fn is_attached(&self) -> bool {
        self.gap == Gap::None
    }

    /// Whether no more than a space separates it from the token before it.
    pub(super) fn is_near(&self) -> bool {
        self.gap <= Gap::Space
    }
}

pub(super) fn tokenize(text: &str) -> Vec<Token> {
    let characters: Vec<(usize, char)> =
        text.char_indices().filter(|(_, c)| !is_invisible(*c)).collect();
    let plain: Vec<char> = characters.iter().map(|(_, c)| ascii_twin(*c)).collect();
    let mut tokens = Vec::new();
    let mut at = 0;
    loop {
        let spaces = plain[at..].iter().take_while(|c| c.is_whitespace()).count();
        let gap = if tokens.is_empty() { Gap::Paragraph } else { gap_of(&plain[at..at + spaces]) };
        at += spaces;
        let rest = &plain[at..];
        let length = match rest.first() {
            None => return tokens,
            Some('0'..='9') => rest.iter().take_while(|c| c.is_ascii_digit()).count(),
            Some(first) if is_letter(*first) => word_length(rest),
            Some(_) => 1,
        };
        let (last_at, last) = characters[at + length - 1];
        tokens.push(token(&rest[..length], characters[at].0..last_at + last.len_utf8(), gap));
        at += length;
    }
}

fn token(characters: &[char], bytes: Range<usize>, gap: Gap) -> Token {
    let first = characters[0];
    if !is_letter(first) {
        let shape = if first.is_ascii_digit() { Shape::Digits } else { Shape::Mark };
        return Token {
            bytes,
            text: characters.iter().collect(),
            shape,
            gap,
            tags: Tags::default(),
        };
    }
    let shape = if first.is_lowercase() {
        Shape::Lower
    } else if characters.iter().any(|c| c.is_lowercase()) {
        Shape::Title
    } else {
        Shape::Upper
    };
    let text = fold(&characters.iter().filter(|c| **c != '\'').collect::<String>());
    let mut tags = Tags::of(&text, shape != Shape::Lower);
    if matches!(characters, [.., '\'', 't' | 'T']) {
        tags = Tags::default();
        tags.add(Tag::Common);
        tags.add(Tag::Form);
    }
    Token { bytes, text, shape, gap, tags }
}

/// How many characters the first word has. Words that OCR glued, as in `PayTo`, come apart at the
/// capital, but `McKay`, `MacLeod`, `DeShawn`, `O'Neil` and "don't" stay whole.
fn word_length(characters: &[char]) -> usize {
    let continues = |at: usize| match characters[at..] {
        ['\'', 't' | 'T', ..] => true,
        ['\'', a, b, c, ..] => [a, b, c].into_iter().all(is_letter),
        [next, ..] if next.is_uppercase() && characters[at - 1].is_lowercase() => {
            matches!(
                characters[..at],
                [_] | ['M', 'c'] | ['M', 'a', 'c'] | [_, 'a' | 'e' | 'i' | 'u']
            )
        }
        [next, ..] => is_letter(next) || ('\u{300}'..='\u{36f}').contains(&next),
        [] => false,
    };
    (1..characters.len()).find(|at| !continues(*at)).unwrap_or(characters.len())
}

fn gap_of(spaces: &[char]) -> Gap {
    match spaces.iter().filter(|c| **c == '\n').count() {
        0 if spaces.is_empty() => Gap::None,
        0 if spaces.len() < 3 && !spaces.contains(&'\t') => Gap::Space,
        0 => Gap::Column,
        1 => Gap::Line,
        _ => Gap::Paragraph,
    }
}

/// The ordinal signs of "Nº" and "2ª" count as marks.
fn is_letter(character: char) -> bool {
    character.is_alphabetic() && !matches!(character, 'º' | 'ª')
}

/// NULs, soft hyphens and zero-width characters, which some PDFs put between letters.
fn is_invisible(character: char) -> bool {
    matches!(character, '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// OCR gives full-width characters, and typesetting gives its own dashes and apostrophes.
fn ascii_twin(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => {
            char::from_u32(u32::from(character) - 0xfee0).unwrap_or(character)
        }
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2019}' => '\'',
        '\u{2022}' | '\u{25cf}' => '*',
        _ => character,
    }
}
