//! One character that a PDF draws.

use hayro::kurbo::{Point, Rect, Vec2};

#[derive(Clone)]
pub(super) struct Glyph {
    /// One letter, or several for a ligature. Empty if the PDF gives it a control character.
    pub(super) text: String,
    /// Where it starts on the baseline.
    pub(super) origin: Point,
    /// One em in the direction of reading.
    pub(super) forward: Vec2,
    /// One em towards the top of the letter.
    pub(super) up: Vec2,
    /// Its width, in ems.
    pub(super) advance: f64,
    /// Its lightness from 0 to 1, or `None` if it is invisible, as in the text layer of a scan.
    pub(super) ink: Option<f64>,
}

impl Glyph {
    /// The point at a fraction of its width, and some ems above its baseline.
    pub(super) fn point(&self, across: f64, above: f64) -> Point {
        self.origin + self.forward * (across * self.advance) + self.up * above
    }

    /// The middle of a small letter.
    pub(super) fn centre(&self) -> Point {
        self.point(0.5, 0.3)
    }

    /// A rectangle that has some ink of any letter or digit, and none of its neighbours.
    pub(super) fn core(&self) -> Rect {
        Rect::from_points(self.point(0.15, 0.1), self.point(0.85, 0.55))
    }

    /// Its font size on the page.
    pub(super) fn size(&self) -> f64 {
        self.up.cross(self.forward).abs() / self.forward.length()
    }

    pub(super) fn is_space(&self) -> bool {
        self.text == " "
    }

    pub(super) fn is_alphanumeric(&self) -> bool {
        self.text.chars().any(char::is_alphanumeric)
    }
}

/// A glyph's text as a person would type it to search for it.
pub(super) fn typed(text: &str) -> String {
    if !text.is_empty() && text.trim().is_empty() {
        return " ".into();
    }
    let mut typed = String::new();
    for letter in text.chars() {
        match letter {
            'ﬀ' => typed.push_str("ff"),
            'ﬁ' => typed.push_str("fi"),
            'ﬂ' => typed.push_str("fl"),
            'ﬃ' => typed.push_str("ffi"),
            'ﬄ' => typed.push_str("ffl"),
            'ﬅ' | 'ﬆ' => typed.push_str("st"),
            // A soft hyphen that is drawn is a hyphen.
            '\u{AD}' | '\u{2010}' | '\u{2011}' => typed.push('-'),
            '\u{200B}' | '\u{2060}' | '\u{FEFF}' => {}
            _ if letter.is_control() || letter.is_whitespace() => {}
            _ => typed.push(letter),
        }
    }
    typed
}
