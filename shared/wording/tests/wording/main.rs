//! Translation files, and what they compile to.

#![cfg(test)]

use std::{fs, rc::Rc};

use attest::text::Text;
use screening::{guidance::Guidance, rules::Rulebook};
use wording::{LanguageTag, Message, Wording, files::Library, office::FormAdditions};

const SHIPPED: [&str; 6] = ["en", "es", "ht", "pt", "vi", "zh"];

fn tag(text: &str) -> LanguageTag {
    text.parse().unwrap()
}

/// Massachusetts 2027.1, with `change` made to its guidance.
fn book_with(change: impl FnOnce(&mut Guidance)) -> Rc<Rulebook> {
    let read = |path: &str| fs::read_to_string(format!("../../{path}")).unwrap();
    let schema = |agency| toml::from_str(&read(&format!("agencies/{agency}/schema.toml"))).unwrap();
    let mut pack: toml::Table = read("shared/packs/massachusetts-2027.toml").parse().unwrap();
    let mut guidance = pack.remove("guidance").unwrap().try_into().unwrap();
    change(&mut guidance);
    let schemas = ["revenue", "health", "housing"].map(schema).into();
    Rulebook::with_guidance(pack.try_into().unwrap(), guidance, schemas)
}

fn mistake_in(file: &str) -> String {
    Library::default().add(&tag("fr"), "fr.ftl", file).unwrap_err().to_string()
}

#[test]
fn every_shipped_language_has_every_string_with_the_right_placeholders() {
    let (library, book) = (Library::built_in().unwrap(), book_with(|_| ()));
    assert_eq!(library.languages().map(LanguageTag::as_str).collect::<Vec<_>>(), SHIPPED);
    for language in library.languages() {
        assert!(book.guidance().languages.contains(&language.to_string()), "{language}");
        let catalog = library.catalog(language, &[&book], &FormAdditions::default());
        let catalog = catalog.unwrap_or_else(|missing| panic!("{missing}"));
        assert_eq!(catalog.is_model_translated(), !language.is_english());
    }
}

#[test]
fn every_shipped_language_has_the_wording_of_the_screens() {
    let library = Library::built_in().unwrap();
    for language in &SHIPPED[1..] {
        let catalog = library.catalog(&tag(language), &[], &FormAdditions::default()).unwrap();
        for message in Message::ALL.iter().filter(|message| !message.is_required()) {
            assert_ne!(catalog.message(*message), message.built_in()[0], "{language}");
        }
    }
}

#[test]
fn an_offices_translation_of_the_papers_alone_still_builds() {
    let mut library = Library::default();
    library.add(&tag("gl"), "gl.ftl", include_str!("../../languages/pt/papers.ftl")).unwrap();
    let catalog = library.catalog(&tag("gl"), &[], &FormAdditions::default()).unwrap();
    assert_eq!(catalog.message(Message::Signature), "Assinatura");
    assert_eq!(catalog.message(Message::HouseholdWithdraw), "Withdraw");
}

#[test]
fn dates_are_written_out_in_each_language() {
    let (library, book) = (Library::built_in().unwrap(), book_with(|_| ()));
    let written = SHIPPED.map(|language| {
        let catalog = library.catalog(&tag(language), &[], &FormAdditions::default()).unwrap();
        Wording::new(&catalog, &book).date("1985-03-04".parse().unwrap())
    });
    let expected = [
        "March 4, 1985",
        "4 de marzo de 1985",
        "4 mas 1985",
        "4 de março de 1985",
        "ngày 4 tháng 3 năm 1985",
        "1985年3月4日",
    ];
    assert_eq!(written, expected);
}

#[test]
fn a_text_whose_english_has_changed_does_not_keep_its_translation() {
    let book =
        book_with(|guidance| guidance.questions[0].unless.en = "someone pays alimony".into());
    let library = Library::built_in().unwrap();
    let missing = library.catalog(&tag("ht"), &[&book], &FormAdditions::default()).unwrap_err();
    let expected = "The language ht lacks these strings:\n\
                    pays_child_support-unless =\n    .en = someone pays alimony";
    assert_eq!(missing.to_string(), expected);
}

#[test]
fn a_packs_sentence_replaces_the_standard_one_and_keeps_its_placeholders() {
    let with = |name: &str, en: &str| {
        let text = Text { en: en.into(), es: "Hasta el {date}.".into() };
        book_with(|guidance| _ = guidance.sentences.insert(name.into(), text))
    };
    let library = Library::built_in().unwrap();
    let spanish = |book: &Rulebook| library.catalog(&tag("es"), &[book], &FormAdditions::default());
    let book = with("expiry", "Until {date}.");
    let catalog = spanish(&book).unwrap();
    assert_eq!(
        Wording::new(&catalog, &book).fill(Message::Expiry, &[("date", "1")]),
        "Hasta el 1."
    );
    let refusal = |book: Rc<Rulebook>| spanish(&book).unwrap_err().to_string();
    assert!(refusal(with("expiry", "For ever.")).contains("expiry lacks the placeholder date"));
    assert!(refusal(with("expirey", "Until {date}.")).contains("no sentence called expirey"));
}

#[test]
fn each_mistake_in_a_file_is_named_with_its_line() {
    for (file, expected) in [
        ("yes = Oui\nexpiry = Fin le { $jour }.", "fr.ftl:2: expiry has the placeholder jour"),
        ("expiry = Sans fin.", "fr.ftl:1: expiry lacks the placeholder date"),
        ("a = Avant\n    .en = Before { $day }", "fr.ftl:1: a lacks the placeholder day"),
        ("\n\nyess = Oui", "fr.ftl:3: There is no message called yess"),
        ("yes = Oui\nyes = Si", "fr.ftl:2: yes is in this file twice"),
        ("months = janvier février", "fr.ftl:1: months needs twelve words"),
        ("translated_by = modèle", "fr.ftl:1: translated_by is either model or person"),
        ("expiry = Fin le {date}.", "fr.ftl:1: Use only text and variables"),
        ("a =\n    .en = Before", "fr.ftl:1: Write the translation after the ="),
        ("yes = Oui\nno =\ndate = Date", "fr.ftl:2: This is not Fluent"),
        ("yes = Oui\nexpiry = Fin { $date", "fr.ftl:2: This is not Fluent"),
    ] {
        let found = mistake_in(file);
        assert!(found.starts_with(expected), "{file:?} gave {found}");
    }
}

#[test]
fn a_file_saved_on_windows_overrides_the_shipped_wording() {
    let mut library = Library::built_in().unwrap();
    let file = "\u{feff}may_refuse =\r\n    Signing is\r\n    up to me.\r\n";
    library.add(&tag("en"), "ours.ftl", file).unwrap();
    let catalog = library.catalog(&tag("en"), &[], &FormAdditions::default()).unwrap();
    assert_eq!(catalog.message(Message::MayRefuse), "Signing is up to me.");
}

#[test]
fn a_tag_has_only_letters_digits_and_hyphens() {
    for good in ["ht", "kea", "pt-BR", "zh-Hant", "es-419"] {
        assert_eq!(tag(good).as_str(), good);
    }
    for bad in ["", "French", "pt_BR", "en-", "../en", "EN"] {
        assert!(bad.parse::<LanguageTag>().is_err(), "{bad}");
    }
}
