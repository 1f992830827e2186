//! The assistant's search. It sees only a screened page's terms, so no score can depend on a number
//! or a name, not even through a page's length.

use std::rc::Rc;

use bm25::{Embedder, EmbedderBuilder, Scorer, Tokenizer};
use casework::documents::Document;
use redaction::detect::fold;

use crate::screened::ScreenedDocument;

/// A page that fits a query.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The document's number.
    pub document: usize,
    /// Counted from 1.
    pub page: usize,
    /// Its BM25 score. Higher is better.
    pub score: f32,
}

pub(crate) struct Index {
    embedder: Embedder<u32, Words>,
    /// By document number and page.
    scorer: Scorer<(usize, usize)>,
}

#[derive(Default)]
struct Words;

impl Tokenizer for Words {
    fn tokenize(&self, text: &str) -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        // In English and Spanish alike, this lets most plurals find their singular.
        let singular = |word: &str| fold(word).trim_end_matches('s').to_owned();
        words.map(singular).filter(|word| !word.is_empty()).collect()
    }
}

impl Index {
    pub(crate) fn new(documents: &[(Document, Rc<ScreenedDocument>)]) -> Self {
        let mut pages = Vec::new();
        for (document, screened) in documents {
            let numbered = screened.pages.iter().zip(1..);
            pages.extend(numbered.map(|(it, page)| ((document.number, page), it.terms.as_str())));
        }
        let corpus: Vec<_> = pages.iter().map(|(_, terms)| *terms).collect();
        // Length counts for nothing, so one word that screening misses shows in no other's score.
        let embedder =
            EmbedderBuilder::with_tokenizer_and_fit_to_corpus(Words, &corpus).b(0.0).build();
        let mut scorer = Scorer::new();
        for (place, terms) in pages {
            scorer.upsert(&place, embedder.embed(terms));
        }
        Self { embedder, scorer }
    }

    /// The best first, and equals in reading order.
    pub(crate) fn search(&self, query: &str) -> Vec<Hit> {
        let mut found = self.scorer.matches(&self.embedder.embed(query));
        found.sort_by(|one, other| other.score.total_cmp(&one.score).then(one.id.cmp(&other.id)));
        found.iter().map(|it| Hit { document: it.id.0, page: it.id.1, score: it.score }).collect()
    }
}
