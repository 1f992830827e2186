//! What a caller may have meant by a name that is not known.

use attest::text::Language;
use screening::rules::Rulebook;

/// From 0 to 1. Below this, two names are different words rather than one mistyped.
const LEAST_LIKENESS: f64 = 0.7;
/// A fragment with fewer letters than this matches too many names to suggest one.
const SHORTEST_PART: usize = 3;

/// The known name that `given` is a misspelling of, or the only one whose name or title contains it.
/// Where several contain it there is none, since a wrong guess would lead to the wrong program.
pub(crate) fn suggest<'a>(given: &str, known: &[&'a str], book: &Rulebook) -> Option<&'a str> {
    let given = letters(given);
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&given, &letters(name));
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    if likeness(nearest) >= LEAST_LIKENESS {
        return Some(nearest);
    }
    let has_given = |text: &str| {
        let words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).map(letters).collect();
        (0..words.len()).any(|first| words[first..].concat().starts_with(&given))
    };
    let mut fitting = known
        .iter()
        .filter(|name| has_given(name) || titles(name, book).into_iter().any(has_given));
    match (fitting.next(), fitting.next()) {
        (Some(only), None) if given.chars().count() >= SHORTEST_PART => Some(only),
        _ => None,
    }
}

/// Lower case, without spaces or punctuation.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// What people call a program, an agency or a language.
fn titles<'a>(name: &str, book: &'a Rulebook) -> Vec<&'a str> {
    let program = book.pack.program(name).map(|program| &program.title);
    if let Some(title) = program.or_else(|| book.schema(name).map(|schema| &schema.title)) {
        return Language::ALL.map(|language| title.get(language)).into();
    }
    match Language::ALL.into_iter().find(|language| language.tag() == name) {
        Some(Language::En) => vec!["English", "inglés"],
        Some(Language::Es) => vec!["Spanish", "español"],
        None => Vec::new(),
    }
}
