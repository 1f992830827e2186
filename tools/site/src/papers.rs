//! The `[papers]` table of `attestry.toml`, and the translation files that it names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use attest::problem::{Place, Problem, Problems};
use serde::Deserialize;
use wording::{
    LanguageTag,
    files::Library,
    office::{Clause, FormAdditions, Identifier},
};

use crate::source::Source;

const KEY: &str = "papers";

/// How an office changes what its households read. The default changes nothing.
#[derive(Debug, Clone, Default)]
pub struct Papers {
    table: Table,
    /// The office's translation files, each with its language.
    files: Vec<(LanguageTag, Source)>,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    /// In place of those that the current pack lists.
    languages: Option<Vec<LanguageTag>>,
    /// A folder with a folder of Fluent files for each language.
    wording: Option<PathBuf>,
    template_line: Option<bool>,
    clauses: Vec<Clause>,
    identifiers: Vec<Identifier>,
}

/// The parts of `attestry.toml` that the papers need.
#[derive(Deserialize)]
struct File {
    #[serde(default)]
    papers: Table,
    agencies: Vec<Named>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

impl Papers {
    /// Reads the table from a configuration, whose paths are relative to `folder`.
    pub fn read(configuration: &Source, folder: &Path) -> Result<Self> {
        let table = configuration.checked(File::check)?.papers;
        let files = match &table.wording {
            Some(wording) => translation_files(&folder.join(wording))?,
            None => Vec::new(),
        };
        Ok(Self { table, files })
    }

    /// Whether a configuration has the table.
    pub(crate) fn is_in(configuration: &Source) -> bool {
        configuration.text.parse::<toml::Table>().is_ok_and(|top| top.contains_key(KEY))
    }

    pub(crate) fn languages(&self) -> Option<&[LanguageTag]> {
        self.table.languages.as_deref()
    }

    /// The shipped translations, with the office's over them.
    pub(crate) fn library(&self) -> Result<Library> {
        let mut library = Library::built_in()?;
        for (tag, file) in &self.files {
            library.add(tag, &file.name, &file.text)?;
        }
        Ok(library)
    }

    pub(crate) fn form(&self) -> FormAdditions {
        let mut form = FormAdditions::default();
        form.reviewed = self.table.template_line == Some(false);
        form.clauses.clone_from(&self.table.clauses);
        form.identifiers.clone_from(&self.table.identifiers);
        form
    }
}

impl File {
    fn check(&self) -> Vec<Problem> {
        let (mut problems, top) = (Problems::default(), Place::default().key(KEY));
        let Table { languages, clauses, identifiers, .. } = &self.papers;
        if let Some(languages) = languages {
            if !languages.iter().any(LanguageTag::is_english) {
                problems.add(top.key("languages"), "List \"en\" too, since every form carries it.");
            }
            for (index, tag) in languages.iter().enumerate() {
                if languages[..index].contains(tag) {
                    problems.add(top.key("languages"), format!("\"{tag}\" is listed twice."));
                }
            }
        }
        for (place, clause) in top.each("clauses", clauses) {
            let used = attest::text::placeholders(&clause.text.en);
            let known: Vec<_> = used.filter(|name| Clause::PLACEHOLDERS.contains(name)).collect();
            problems.check_text(&place.key("text"), &clause.text, &known);
            for agency in &clause.agencies {
                self.check_agency(place.key("agencies"), agency, &mut problems);
            }
        }
        for (place, identifier) in top.each("identifiers", identifiers) {
            problems.check_text(&place.key("label"), &identifier.label, &[]);
            self.check_agency(place.key("agency"), &identifier.agency, &mut problems);
        }
        problems.0
    }

    fn check_agency(&self, place: Place, name: &str, problems: &mut Problems) {
        let names: Vec<_> = self.agencies.iter().map(|agency| agency.name.as_str()).collect();
        if !names.contains(&name) {
            let names = names.join(", ");
            problems.add(place, format!("There is no agency \"{name}\". Choose one of: {names}."));
        }
    }
}

fn translation_files(folder: &Path) -> Result<Vec<(LanguageTag, Source)>> {
    let is_fluent =
        |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ftl"));
    let mut files = Vec::new();
    for language in visible_entries(folder)? {
        let shown = language.display();
        ensure!(
            !is_fluent(&language),
            "{shown} is in no language's folder. Move it into one, such as {}.",
            folder.join("fr").display()
        );
        if !language.is_dir() {
            continue;
        }
        let name = language.file_name().unwrap_or_default().to_string_lossy();
        let tag: LanguageTag = name.parse().with_context(|| format!("cannot use {shown}"))?;
        for path in visible_entries(&language)?.into_iter().filter(is_fluent) {
            files.push((tag.clone(), Source::read(&path)?));
        }
    }
    Ok(files)
}

/// In order of name, so that the same file wins on every computer.
fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    let failure = || format!("cannot read the wording folder {}", folder.display());
    for entry in fs::read_dir(folder).with_context(failure)? {
        let entry = entry.with_context(failure)?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
