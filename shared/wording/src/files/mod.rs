//! Translation files, checked and compiled into catalogs.

mod fluent;
mod needed;

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use attest::{collections::VecMap, text::placeholders};
use screening::{rules::Rulebook, sentences};

use self::{
    fluent::{Entry, one_line},
    needed::Needed,
};
use crate::{catalog::Catalog, message::Message, office::FormAdditions, tag::LanguageTag};

/// Each shipped file's language, name and text.
const BUILT_IN: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// Translations in any number of languages. A file that is added later overrides earlier ones.
#[derive(Debug, Clone, Default)]
pub struct Library(BTreeMap<LanguageTag, Strings>);

#[derive(Debug, Clone, Default)]
struct Strings {
    /// By id.
    messages: BTreeMap<String, String>,
    /// By their English, on one line.
    texts: BTreeMap<String, String>,
}

/// All that is wrong with some wording, a line for each mistake.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mistakes(Vec<String>);

impl Library {
    /// The languages that Attestry ships.
    pub fn built_in() -> Result<Self, Mistakes> {
        let mut library = Self::default();
        for (tag, name, text) in BUILT_IN {
            let tag = tag.parse().map_err(|error| Mistakes(vec![format!("{error}")]))?;
            library.add(&tag, &format!("{tag}/{name} (built in)"), text)?;
        }
        Ok(library)
    }

    /// Every language that has a file.
    pub fn languages(&self) -> impl Iterator<Item = &LanguageTag> {
        self.0.keys()
    }

    /// Takes in the Fluent file called `name`.
    pub fn add(&mut self, tag: &LanguageTag, name: &str, text: &str) -> Result<(), Mistakes> {
        let locate = |(line, mistake): (usize, String)| format!("{name}:{line}: {mistake}");
        let entries = fluent::parse(text)
            .map_err(|mistakes| Mistakes(mistakes.into_iter().map(locate).collect()))?;
        let mistakes = entries.iter().filter_map(|it| Some((it.line, check(it).err()?)));
        Mistakes(mistakes.map(locate).collect()).into_result()?;
        let strings = self.0.entry(tag.clone()).or_default();
        for Entry { id, text, english, .. } in entries {
            match english {
                Some(english) => strings.texts.insert(english, text),
                None => strings.messages.insert(id, text),
            };
        }
        Ok(())
    }

    /// All that `books` and `form` need in one language. If anything is missing, the error lists
    /// it as Fluent, ready to paste into a file and translate.
    pub fn catalog(
        &self,
        tag: &LanguageTag,
        books: &[&Rulebook],
        form: &FormAdditions,
    ) -> Result<Catalog, Mistakes> {
        Mistakes(books.iter().flat_map(|book| check_own_sentences(book)).collect())
            .into_result()?;
        let strings = self.0.get(tag);
        let mut catalog =
            Catalog { tag: tag.clone(), messages: VecMap::new(), texts: VecMap::new() };
        let (mut missing, mut optional) = (Vec::new(), Vec::new());
        for message in Message::ALL {
            let (id, [english, _]) = (message.id(), message.built_in());
            let text = strings.and_then(|strings| strings.messages.get(id));
            if text.is_none() {
                let list = if message.is_required() { &mut missing } else { &mut optional };
                list.push(format!("# {}\n{id} =", as_fluent(english)));
            }
            catalog.messages.insert(id.to_owned(), text.map_or(english, String::as_str).to_owned());
        }
        let mut needed = Needed::default();
        for book in books {
            needed.add_book(book);
        }
        needed.add_form(form);
        for (name, text) in needed.0 {
            match strings.and_then(|strings| strings.texts.get(&one_line(&text.en))) {
                Some(translation) => _ = catalog.texts.insert(text.en, translation.clone()),
                None if tag.written().is_some() => {}
                None => missing.push(format!("{name} =\n    .en = {}", as_fluent(&text.en))),
            }
        }
        if missing.is_empty() {
            return Ok(catalog);
        }
        missing.append(&mut optional);
        missing.insert(0, format!("The language {tag} lacks these strings:"));
        Err(Mistakes(missing))
    }
}

fn check(entry: &Entry) -> Result<(), String> {
    let Entry { id, text, english, .. } = entry;
    if let Some(english) = english {
        return check_placeholders(id, text, english);
    }
    let Some(message) = Message::ALL.iter().find(|message| message.id() == id) else {
        return Err(format!(
            "There is no message called {id}. To translate a text of a pack, a schema or a \
             clause, give its English on the next line, as `    .en = ...`."
        ));
    };
    match message {
        Message::Months if text.split(' ').count() != 12 => {
            Err(format!("{id} needs twelve words, with a space between them."))
        }
        Message::TranslatedBy if !["model", "person"].contains(&text.as_str()) => {
            Err(format!("{id} is either model or person."))
        }
        _ => check_placeholders(id, text, message.built_in()[0]),
    }
}

fn check_placeholders(id: &str, text: &str, english: &str) -> Result<(), String> {
    let names = |text| placeholders(text).collect::<BTreeSet<_>>();
    let (wanted, found) = (names(english), names(text));
    if let Some(name) = found.difference(&wanted).next() {
        Err(format!("{id} has the placeholder {name}, which its English does not."))
    } else if let Some(name) = wanted.difference(&found).next() {
        Err(format!("{id} lacks the placeholder {name}, which its English has."))
    } else {
        Ok(())
    }
}

/// The pack's own check covers the sentences of a result. These are the ones of the papers.
fn check_own_sentences(book: &Rulebook) -> Vec<String> {
    let mut mistakes = Vec::new();
    for (name, text) in book.guidance().sentences.iter() {
        let checked = match Message::ALL.iter().find(|message| message.id() == name) {
            Some(message) => check_placeholders(name, &text.en, message.built_in()[0]),
            None if sentences::ALL.iter().any(|sentence| sentence.name == name) => Ok(()),
            None => Err(format!("There is no sentence called {name}.")),
        };
        let place = format!("In guidance.sentences of the pack {}", book.pack.name);
        mistakes.extend(checked.err().map(|mistake| format!("{place}: {mistake}")));
    }
    mistakes
}

fn as_fluent(template: &str) -> String {
    one_line(template).replace('{', "{ $").replace('}', " }")
}

impl Mistakes {
    fn into_result(self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for Mistakes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.join("\n"))
    }
}

impl std::error::Error for Mistakes {}
