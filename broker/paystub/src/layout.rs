//! What stands beside, above and below a token, on a page that may be tilted.

use std::iter::successors;

use crate::{terms::Term, tokens::Token};

/// A page's tokens, turned level.
pub(crate) struct Layout(Vec<Token>);

impl Layout {
    pub(crate) fn new(mut tokens: Vec<Token>) -> Self {
        let slope = slope(&tokens);
        for token in &mut tokens {
            let shift = slope * token.middle;
            token.middle -= slope * token.left.midpoint(token.right);
            token.left += shift;
            token.right += shift;
        }
        Self(tokens)
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.0.iter()
    }

    pub(crate) fn labels<'a>(&'a self, terms: &[Term]) -> impl Iterator<Item = &'a Token> {
        self.tokens().filter(|token| token.is(terms))
    }

    /// The token before this one in its cell.
    pub(crate) fn before(&self, token: &Token) -> Option<&Token> {
        self.0[..self.index(token)].last().filter(|other| other.cell == token.cell)
    }

    /// The token after this one in its cell.
    pub(crate) fn after(&self, token: &Token) -> Option<&Token> {
        self.0.get(self.index(token) + 1).filter(|other| other.cell == token.cell)
    }

    /// The rest of the row, from the nearest token.
    pub(crate) fn rightwards<'a>(&'a self, from: &'a Token) -> impl Iterator<Item = &'a Token> {
        self.walk(from, |token| token.left, move |token| same_row(from, token))
    }

    /// The row so far, from the nearest token.
    pub(crate) fn leftwards<'a>(&'a self, from: &'a Token) -> impl Iterator<Item = &'a Token> {
        self.walk(from, |token| -token.left, move |token| same_row(from, token))
    }

    /// What stands under a label in the next few rows, from the nearest token.
    pub(crate) fn below<'a>(&'a self, label: &'a Token) -> impl Iterator<Item = &'a Token> {
        // A heading and its value may be set to opposite sides of their box.
        let shares_box = move |token: &Token| {
            token.gap_to(label) < 5.0 * label.height
                && !token.is_text()
                && self.over(label, token).is_some_and(|word| {
                    word.cell == label.cell
                        && (word.bytes == label.bytes
                            || word.is(&[Term::Current, Term::YearToDate, Term::Period]))
                })
        };
        let is_under = move |token: &Token| {
            !same_row(label, token)
                && (0.0..8.0 * label.height).contains(&(token.middle - label.middle))
                && (token.gap_to(label) < 0.0 || shares_box(token))
        };
        self.walk(label, |token| token.middle, is_under)
    }

    /// Of the tokens in higher rows that are `wanted`, the one in the nearest row.
    pub(crate) fn above(&self, from: &Token, wanted: &dyn Fn(&Token) -> bool) -> Option<&Token> {
        let higher = |token: &&Token| token.middle < from.middle && !same_row(from, token);
        self.least(&|token| (higher(&token) && wanted(token)).then_some(-token.middle))
    }

    /// The word in `heading`'s row that is most nearly over `amount`.
    pub(crate) fn over(&self, heading: &Token, amount: &Token) -> Option<&Token> {
        // Amounts are set to the right of a column whose heading may be set to the left.
        let distance = |token: &Token| {
            token.gap_to(amount) * if token.left > amount.right { 3.0 } else { 1.0 }
        };
        self.least(&|token| (token.is_text() && same_row(heading, token)).then(|| distance(token)))
    }

    fn walk<'a>(
        &'a self,
        from: &'a Token,
        position: fn(&Token) -> f32,
        wanted: impl Fn(&Token) -> bool,
    ) -> impl Iterator<Item = &'a Token> {
        const MOST_STEPS: usize = 16;
        let step = move |last: &&Token| {
            self.least(&|token| {
                Some(position(token)).filter(|at| *at > position(last) && wanted(token))
            })
        };
        successors(Some(from), step).skip(1).take(MOST_STEPS)
    }

    fn least(&self, score: &dyn Fn(&Token) -> Option<f32>) -> Option<&Token> {
        let scored = self.tokens().filter_map(|token| Some((token, score(token)?)));
        scored.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(token, _)| token)
    }

    fn index(&self, token: &Token) -> usize {
        self.0.partition_point(|other| other.bytes.start < token.bytes.start)
    }
}

/// OCR may put the two ends of a tilted row on different lines of the text.
fn same_row(a: &Token, b: &Token) -> bool {
    a.line == b.line || (a.middle - b.middle).abs() < 0.5 * a.height.min(b.height)
}

/// The median slope of the text's lines, in which a long line counts for more.
fn slope(tokens: &[Token]) -> f32 {
    let mut lines = Vec::new();
    for line in tokens.chunk_by(|a, b| a.line == b.line) {
        if let [first, .., last] = line
            && last.left > first.right
        {
            let run = last.left.midpoint(last.right) - first.left.midpoint(first.right);
            lines.push(((last.middle - first.middle) / run, run));
        }
    }
    let spread =
        |slope: f32| lines.iter().map(|(other, run)| (other - slope).abs() * run).sum::<f32>();
    let slopes = lines.iter().map(|(slope, _)| (*slope, spread(*slope)));
    slopes.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(slope, _)| slope)
}
