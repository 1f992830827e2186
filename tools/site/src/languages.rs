//! Compiles the languages that a workbench offers.

use anyhow::{Context, Result, anyhow};
use attest::{
    encoding::{Hash, to_json},
    text::Language,
};
use screening::{guidance::Guidance, rules::Rulebook};
use wording::{
    LanguageTag,
    office::{SiteWording, Translation},
};

use crate::{Rules, headers::ASSETS, papers::Papers};

const REMEDY: &str = "cannot word the households' papers. Add what is missing to the folder that \
                      `wording` names under [papers] in attestry.toml, or list only the languages \
                      that you offer there, such as languages = [\"en\", \"es\"]";

pub(crate) struct Languages {
    /// That of each pack, listing the languages that this site offers with it.
    pub guidance: Vec<Guidance>,
    pub wording: SiteWording,
    /// Each translation's path and its JSON.
    pub catalogs: Vec<(String, String)>,
}

impl Languages {
    /// Fails if a listed language lacks a string.
    pub(crate) fn compile(rules: &Rules, papers: &Papers) -> Result<Self> {
        let mut guidance = rules.guidance().to_vec();
        if let Some((current, languages)) = guidance.first_mut().zip(papers.languages()) {
            current.languages = languages.iter().map(LanguageTag::to_string).collect();
        }
        let books: Vec<_> = rules.packs().iter().map(|pack| rules.book(pack)).collect();
        let (library, form) = (papers.library()?, papers.form());
        let catalog = |tag: &LanguageTag| {
            let lists_it = |guidance: &Guidance| {
                tag.is_english() || guidance.languages.iter().any(|it| it == tag.as_str())
            };
            let listing = books.iter().zip(&guidance).filter(|(_, guidance)| lists_it(guidance));
            let books: Vec<&Rulebook> = listing.map(|(book, _)| &**book).collect();
            library.catalog(tag, &books, &form).map_err(|mistakes| anyhow!("{REMEDY}.\n{mistakes}"))
        };
        let english = catalog(&Language::En.into())?;
        let mut translations: Vec<Translation> = Vec::new();
        let mut catalogs = Vec::new();
        for listed in guidance.iter().flat_map(|guidance| &guidance.languages) {
            let tag: LanguageTag = listed.parse().context("a pack's languages are wrong")?;
            if tag.is_english() || translations.iter().any(|it| it.tag == tag) {
                continue;
            }
            let catalog = catalog(&tag)?;
            let json = to_json(&catalog);
            let hash = Hash::of(&json).to_string();
            let path = format!("{ASSETS}wording-{}-{}.json", listed.to_lowercase(), &hash[..16]);
            translations.push(Translation::new(&catalog, path.clone()));
            catalogs.push((path, json));
        }
        Ok(Self { guidance, wording: SiteWording::new(english, translations, form), catalogs })
    }
}
