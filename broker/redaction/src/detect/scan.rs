//! One page while the rules work on it: its tokens, their labels, and what has been claimed.

use std::ops::Range;

use pagetext::Page;

use super::{
    cells::{Cell, cells},
    finding::{Confidence, Finding, Kind},
    tags::{Tag, Tags},
    tokens::{Gap, Token, tokenize},
};

/// The most tokens that a label has, or that stand between it and its value.
const LABEL_REACH: usize = 16;
/// The most rows of a table that its heading labels.
const TABLE_ROWS: usize = 20;

#[derive(Clone, Copy)]
struct Claim {
    kind: Kind,
    confidence: Confidence,
    /// The first token of the claim, which tells one value from the next.
    start: usize,
}

pub(super) struct Scan {
    tokens: Vec<Token>,
    cells: Vec<Cell>,
    claims: Vec<Option<Claim>>,
    edge: Token,
}

impl Scan {
    pub(super) fn new(page: &Page) -> Self {
        let tokens = tokenize(&page.text);
        Self {
            cells: cells(page, &tokens),
            claims: vec![None; tokens.len()],
            tokens,
            edge: Token::edge(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.tokens.len()
    }

    /// The token at an index, or an empty mark past the end.
    pub(super) fn at(&self, index: usize) -> &Token {
        self.tokens.get(index).unwrap_or(&self.edge)
    }

    /// The token that is `steps` before an index, or an empty mark before the start.
    pub(super) fn before(&self, index: usize, steps: usize) -> &Token {
        index.checked_sub(steps).map_or(&self.edge, |index| self.at(index))
    }

    pub(super) fn tokens(&self, range: Range<usize>) -> &[Token] {
        self.tokens.get(range).unwrap_or_default()
    }

    /// The index after the token at `index` if that is one of `texts` and near, or else `index`.
    pub(super) fn skip(&self, index: usize, texts: &[&str]) -> usize {
        index + usize::from(self.at(index).is_near() && self.at(index).is_one_of(texts))
    }

    /// Whether the token at `index` is one of `marks`, with digits touching it on both sides.
    pub(super) fn joins_digits(&self, index: usize, marks: &[&str]) -> bool {
        let (mark, next) = (self.at(index), self.at(index + 1));
        mark.is_attached()
            && next.is_attached()
            && next.is_digits()
            && self.before(index, 1).is_digits()
            && mark.is_one_of(marks)
    }

    /// Whether the digits at `index` go on from an unclaimed number, as the 50 of 12.50 does.
    pub(super) fn continues_number(&self, index: usize) -> bool {
        index >= 2 && self.joins_digits(index - 1, &["-", ".", ",", "/"]) && self.is_free(index - 2)
    }

    /// The end of a code such as `A12-345B`: letters and digits that touch, or that hyphens join.
    pub(super) fn code_end(&self, start: usize) -> usize {
        let is_part = |at| self.at(at).is_attached() && !self.at(at).is_mark() && self.is_free(at);
        let is_hyphen =
            |at| self.at(at).is_attached() && self.at(at).text == "-" && is_part(at + 1);
        let limit = start + 24;
        (start + 1..limit).find(|at| !is_part(*at) && !is_hyphen(*at)).unwrap_or(limit)
    }

    /// The tokens of the cell that holds a token.
    pub(super) fn cell(&self, index: usize) -> Range<usize> {
        self.cell_of(index).map_or(0..0, |cell| cell.tokens.clone())
    }

    /// The tokens of the cell above the one that holds a token.
    pub(super) fn cell_above(&self, index: usize) -> Option<Range<usize>> {
        Some(self.cells[self.cell_of(index)?.above?].tokens.clone())
    }

    fn cell_of(&self, index: usize) -> Option<&Cell> {
        self.cells.get(self.cells.partition_point(|cell| cell.tokens.end <= index))
    }

    /// The index of the word that leads straight to a value, past marks and words such as "number".
    pub(super) fn lead(&self, value: usize) -> Option<usize> {
        self.leading_tokens(value).find(|at| {
            let token = self.at(*at);
            let is_mask = token.text.bytes().all(|letter| letter == b'x');
            token.is_word() && !token.is(Tag::Filler) && !is_mask
        })
    }

    /// The tags of the [lead](Self::lead) and of the heading above a value.
    pub(super) fn close_labels(&self, value: usize) -> Tags {
        self.lead(value).map(|at| self.at(at).tags).unwrap_or_default() | self.heading(value)
    }

    /// The tags of all the words shortly before a value, and of the heading above it.
    pub(super) fn labels(&self, value: usize) -> Tags {
        self.leading_tokens(value).fold(self.heading(value), |tags, at| tags | self.at(at).tags)
    }

    /// The tags of the heading over a value that starts its cell, past the values of earlier rows
    /// and a hint such as "(mm/dd/yyyy)".
    pub(super) fn heading(&self, value: usize) -> Tags {
        let mut tags = Tags::default();
        if !self.starts_cell(value) {
            return tags;
        }
        let rows = std::iter::successors(self.cell_above(value), |row| self.cell_above(row.start));
        for row in rows.take(TABLE_ROWS).take_while(|row| row.len() <= LABEL_REACH) {
            let tokens = self.tokens(row.clone());
            let is_hint = tokens[0].text == "(" && tokens.iter().any(|token| token.text == "dd");
            if is_hint || !self.is_free(row.start) {
                continue;
            }
            if tokens.iter().all(|token| token.digits() < 3) && self.is_free(row.end - 1) {
                tags = tokens.iter().fold(tags, |tags, token| tags | token.tags);
            }
            break;
        }
        tags
    }

    fn starts_cell(&self, index: usize) -> bool {
        !self.at(index).is_near()
            || self.before(index, 1).is_mark() && !self.before(index, 1).is_near()
    }

    /// The tokens that may label a value, the nearest first: those of its own cell or, if it starts
    /// one, of the cell before. They end at another value.
    fn leading_tokens(&self, value: usize) -> impl Iterator<Item = usize> {
        let mut start = self.cell(value).start;
        if self.starts_cell(value) && start > 0 {
            let previous = self.cell(start - 1);
            // The last heading of a table does not label the first value of the next row.
            let ends_row = self.at(start).gap >= Gap::Line
                && self.at(previous.start).gap == Gap::Column
                && self.at(start - 1).text != ":";
            if !ends_row {
                start = previous.start;
            }
        }
        let nearest_first = (start..value).rev().take(LABEL_REACH);
        nearest_first.take_while(|at| self.at(*at).digits() < 3 && self.is_free(*at))
    }

    pub(super) fn kind_at(&self, index: usize) -> Option<Kind> {
        self.claim_at(index).map(|claim| claim.kind)
    }

    pub(super) fn confidence_at(&self, index: usize) -> Option<Confidence> {
        self.claim_at(index).map(|claim| claim.confidence)
    }

    pub(super) fn is_free(&self, index: usize) -> bool {
        self.claim_at(index).is_none()
    }

    pub(super) fn starts_claim(&self, index: usize) -> bool {
        self.claim_at(index).is_some_and(|claim| claim.start == index)
    }

    fn claim_at(&self, index: usize) -> Option<Claim> {
        self.claims.get(index).copied().flatten()
    }

    /// Claims those of the tokens that are still free.
    pub(super) fn claim(&mut self, tokens: Range<usize>, kind: Kind, confidence: Confidence) {
        let start = tokens.start;
        for slot in self.claims.iter_mut().take(tokens.end).skip(start) {
            slot.get_or_insert(Claim { kind, confidence, start });
        }
    }

    /// Frees tokens, so that they can be claimed as another kind.
    pub(super) fn release(&mut self, tokens: Range<usize>) {
        self.claims.iter_mut().take(tokens.end).skip(tokens.start).for_each(|slot| *slot = None);
    }

    /// The claims, with the parts of one name or address joined.
    pub(super) fn findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        let mut previous: Option<Claim> = None;
        for (token, claim) in self.tokens.iter().zip(&self.claims) {
            let before = std::mem::replace(&mut previous, *claim);
            let Some(Claim { kind, confidence, start }) = *claim else { continue };
            let has_parts = matches!(kind, Kind::Person | Kind::Address);
            let goes_on = before.is_some_and(|before| {
                before.kind == kind && (before.start == start || has_parts && token.is_near())
            });
            match findings.last_mut() {
                Some(last) if goes_on => {
                    last.bytes.end = token.bytes.end;
                    last.confidence = last.confidence.max(confidence);
                }
                _ => findings.push(Finding { kind, bytes: token.bytes.clone(), confidence }),
            }
        }
        findings
    }
}
