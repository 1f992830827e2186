//! Building a workbench's languages, and an office's own changes to them.

use std::fs;

use serde_json::Value;

use crate::office::{Office, mentions};

fn office_with(papers: &str) -> Office {
    let office = Office::new();
    office.run("init");
    office.write("attestry.toml", format!("{}\n[papers]\n{papers}", office.read("attestry.toml")));
    office
}

fn built_wording(office: &Office) -> Value {
    office.run("build --site broker");
    let html = office.read("dist/broker/index.html");
    let json = html.split_once(r#"id="site">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(json).unwrap()["wording"].take()
}

/// The file of each language but English.
fn catalogs(wording: &Value) -> Vec<(String, String)> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let translations = wording["translations"].as_array().unwrap().iter();
    translations.map(|it| (text(&it["tag"]), format!("dist/broker{}", text(&it["path"])))).collect()
}

#[test]
fn each_language_is_a_file_of_its_own_and_a_rebuild_removes_one_that_is_dropped() {
    let office = office_with("");
    let built = catalogs(&built_wording(&office));
    let tags: Vec<_> = built.iter().map(|(tag, _)| tag).collect();
    assert_eq!(tags, ["es", "ht", "pt", "zh", "vi"]);
    let creole = &built[1].1;
    mentions(&office.read(creole), &["Mwen pa oblije siyen"]);
    assert!(!office.read("dist/broker/index.html").contains("Mwen pa"));

    office.edit("attestry.toml", "[papers]", "[papers]\nlanguages = ['en', 'es']");
    assert_eq!(catalogs(&built_wording(&office)).len(), 1);
    assert!(!fs::exists(office.path(creole)).unwrap());
}

#[test]
fn an_office_adds_a_language_by_filling_in_what_the_build_lists() {
    let office = office_with("languages = ['en', 'fr']\nwording = 'wording'");
    mentions(&office.refuses("build --site broker"), &["wording folder"]);
    office.write("wording/fr/notes.txt", "");
    let refusal = office.refuses("build --site broker");
    assert!(!fs::exists(office.path("dist/broker")).unwrap());
    office.run("build --site revenue");

    let listed: Vec<_> =
        refusal.split_once("fr lacks these strings:\n").unwrap().1.lines().collect();
    let translate = |pair: &[&str]| match (pair[0].strip_prefix("# "), pair[1]) {
        (Some(english), "translated_by =" | "months =") => format!("{} {english}\n", pair[1]),
        (Some(english), id) => format!("{id} FR {english}\n"),
        (None, source) => format!("{} FR{}\n{source}\n", pair[0], &source["    .en =".len()..]),
    };
    office.write("wording/fr/all.ftl", listed.chunks(2).map(translate).collect::<String>());
    let built = catalogs(&built_wording(&office));
    let (_, french) = built.iter().find(|(tag, _)| tag == "fr").unwrap();
    mentions(&office.read(french), &["FR I do not have to sign", "FR SNAP food assistance"]);

    let line = office.edit("wording/fr/all.ftl", "FR As of { $date }", "Au { $jour }");
    mentions(&office.refuses("build --site broker"), &[&format!("all.ftl:{line}: as_of"), "jour"]);
}

#[test]
fn a_clause_must_be_translated_into_every_listed_language() {
    let office = office_with(
        "languages = ['en', 'es', 'ht']\n\
         clauses = [{ text = { en = 'Ask {office} for a copy.', es = 'Pida una copia a {office}.' } }]",
    );
    let stub = "clause-1 =\n    .en = Ask { $office } for a copy.";
    mentions(&office.refuses("build"), &["The language ht lacks", stub]);
    office.edit("attestry.toml", "[papers]", "[papers]\nwording = 'wording'");
    office.write("wording/ht/ours.ftl", stub.replacen('=', "= Mande { $office } yon kopi.", 1));
    mentions(&office.read(&catalogs(&built_wording(&office))[1].1), &["Mande {office} yon kopi."]);
}

#[test]
fn mistakes_in_the_table_are_named() {
    for (papers, expected) in [
        ("template = false", "unknown field `template`"),
        ("languages = ['es']", "List \"en\" too"),
        ("languages = ['en', 'French']", "\"French\" is not a language tag"),
        ("clauses = [{ text = { en = 'By {who}', es = 'Por {who}' } }]", "Nothing fills in {who}"),
        (
            "identifiers = [{ agency = 'tax', label = { en = 'ID', es = 'ID' } }]",
            "no agency \"tax\"",
        ),
    ] {
        mentions(&office_with(papers).refuses("build"), &["attestry.toml:", expected]);
    }
    let office = office_with("template_line = false");
    fs::rename(office.path("attestry.toml"), office.path("other.toml")).unwrap();
    mentions(&office.refuses("build --config other.toml"), &["other.toml has [papers]"]);
}
