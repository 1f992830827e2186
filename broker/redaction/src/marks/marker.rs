//! Works out the marks of a set of pages.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
    rc::Rc,
};

use super::{Cause, Choices, Mark, MarkId, MarkedPage, ScannedPage};
use crate::{
    Face,
    detect::{Confidence, Finding, Kind},
    mentions::{Values, distinctive_values, plain},
};

/// Something to mark, before the choices are applied.
type Candidate = (Range<usize>, Cause, Confidence);

/// The detector may know a value by its label on one page and miss it on the next. So whatever is
/// found in the documents is marked on every page that has it.
pub struct Marker<'a> {
    choices: &'a Choices,
    /// The plain words of the applicant's name.
    applicant: BTreeSet<String>,
    found: Values<Kind>,
    terms: Values<()>,
}

impl<'a> Marker<'a> {
    /// `documents` are the pages of all the documents. `applicant` is a name, and may be empty.
    pub fn new<'p>(
        choices: &'a Choices,
        applicant: &str,
        documents: impl IntoIterator<Item = &'p ScannedPage>,
    ) -> Self {
        let own_names = distinctive_values(Some(Kind::Person), applicant).into_iter();
        let mut found: Vec<_> = own_names.map(|value| (value, Kind::Person)).collect();
        for ScannedPage { page, findings } in documents {
            for Finding { kind, bytes, .. } in findings {
                let values = distinctive_values(Some(*kind), &page.text[bytes.clone()]);
                found.extend(values.into_iter().map(|value| (value, *kind)));
            }
        }
        // A value that is a birth date anywhere must not pass as an ordinary date.
        found.sort_by_key(|(_, kind)| kind.is_personal());
        Self {
            choices,
            applicant: name_words(applicant).collect(),
            found: found.into_iter().collect(),
            terms: choices.terms().iter().map(|term| (plain(term), ())).collect(),
        }
    }

    /// Marks a page of one of the documents. Choices about it go by its `name`.
    pub fn mark(&self, name: &str, scanned: Rc<ScannedPage>) -> MarkedPage {
        let mut marks = self.marks(name, &scanned, self.candidates(&scanned));
        let mut repeats = BTreeMap::new();
        for mark in &mut marks {
            mark.id.repeat = *repeats.entry(mark.id.clone()).and_modify(|it| *it += 1).or_insert(0);
            mark.is_removed = self.choices.removes(mark);
        }
        let boxes = self.choices.boxes.iter().filter(|(page, _)| page == name);
        MarkedPage::new(scanned, Face::Courier, marks, boxes.map(|(_, area)| *area).collect())
    }

    /// Marks [typeset](crate::typeset) pages that tell of the marked `documents`. They also lose
    /// what was removed there one by one or under a box. Their text can shift, so they take no
    /// boxes, and a choice holds for each repeat of its value.
    pub fn mark_summary(
        &self,
        name: &str,
        pages: Vec<ScannedPage>,
        documents: &[MarkedPage],
    ) -> Vec<MarkedPage> {
        let singled_out: Values<()> =
            documents.iter().flat_map(|page| self.singled_out(page)).map(|it| (it, ())).collect();
        let mark = |scanned: ScannedPage| {
            let mut candidates = self.candidates(&scanned);
            candidates.extend(terms_in(&singled_out, &scanned));
            let mut marks = self.marks(name, &scanned, candidates);
            for mark in &mut marks {
                mark.is_removed = self.choices.removes(mark);
            }
            MarkedPage::new(Rc::new(scanned), Face::Helvetica, marks, Vec::new())
        };
        pages.into_iter().map(mark).collect()
    }

    /// The [plain](plain) values that were removed from these pages wherever they stood.
    pub(crate) fn removed_values(&self, pages: &[MarkedPage]) -> BTreeSet<String> {
        let removed = pages.iter().flat_map(|page| &page.marks).filter(|mark| mark.is_removed);
        let values = removed.flat_map(|mark| distinctive_values(mark.kind(), &mark.text));
        let values = values.filter(|value| self.found.contains(value));
        let terms = self.choices.terms().iter().map(|term| plain(term));
        values.chain(terms).collect()
    }

    fn candidates(&self, scanned: &ScannedPage) -> Vec<Candidate> {
        let found = |it: &Finding| (it.bytes.clone(), Cause::Found(it.kind), it.confidence);
        let mut candidates: Vec<_> = scanned.findings.iter().map(found).collect();
        let mut last_repeat: Option<(Range<usize>, Kind)> = None;
        for (bytes, &kind) in self.found.find(&scanned.page.text) {
            let holds_it = |(outer, its_kind): (&Range<usize>, Kind)| {
                (outer.start <= bytes.start && bytes.end <= outer.end)
                    && (its_kind.is_personal() || its_kind == kind)
            };
            let next = scanned.findings.partition_point(|it| it.bytes.end <= bytes.start);
            let finding = scanned.findings.get(next).map(|it| (&it.bytes, it.kind));
            let repeat = last_repeat.as_ref().map(|(bytes, kind)| (bytes, *kind));
            if !finding.into_iter().chain(repeat).any(holds_it) {
                candidates.push((bytes.clone(), Cause::Found(kind), Confidence::Medium));
                last_repeat = Some((bytes, kind));
            }
        }
        candidates.extend(terms_in(&self.terms, scanned));
        candidates
    }

    /// In reading order, and not yet decided.
    fn marks(
        &self,
        name: &str,
        scanned: &ScannedPage,
        mut candidates: Vec<Candidate>,
    ) -> Vec<Mark> {
        candidates.sort_by_key(|(bytes, cause, _)| (bytes.start, bytes.end, *cause));
        candidates.dedup_by_key(|(bytes, cause, _)| (bytes.clone(), *cause));
        let mark = |(bytes, cause, confidence): Candidate| {
            let text = &scanned.page.text[bytes.clone()];
            Mark {
                id: MarkId { page: name.to_owned(), cause, value: plain(text), repeat: 0 },
                text: text.split_whitespace().collect::<Vec<_>>().join(" "),
                words: scanned.page.words_in(&bytes),
                confidence,
                is_applicant: cause == Cause::Found(Kind::Person) && self.names_applicant(text),
                is_removed: true,
            }
        };
        candidates.into_iter().map(mark).collect()
    }

    fn names_applicant(&self, name: &str) -> bool {
        let mut words = name_words(name).peekable();
        words.peek().is_some() && words.all(|word| self.applicant.contains(&word))
    }

    /// The values that a person removed on `page` alone.
    fn singled_out(&self, page: &MarkedPage) -> Vec<String> {
        let is_boxed = |area| page.boxes.iter().any(|drawn| drawn.overlaps(area));
        let boxed = page.words(true).filter(|(_, area)| is_boxed(*area)).map(|(word, _)| word);
        let marks = page.marks.iter().filter(|it| self.choices.exception(&it.id) == Some(true));
        let values = marks.map(|mark| mark.id.value.clone());
        values.chain(boxed.flat_map(|word| distinctive_values(None, word))).collect()
    }
}

fn terms_in(terms: &Values<()>, scanned: &ScannedPage) -> Vec<Candidate> {
    let mentions = terms.find(&scanned.page.text).into_iter();
    mentions.map(|(bytes, ())| (bytes, Cause::Term, Confidence::High)).collect()
}

/// The plain words of a name, without its initials.
fn name_words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|letter: char| letter.is_whitespace() || letter == '-' || letter == ',');
    words.map(plain).filter(|word| word.len() > 1)
}
