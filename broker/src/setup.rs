//! What the site was built with.

use std::rc::Rc;

use attest::request::PackId;
use screening::{
    guidance::Guidance,
    rules::Rulebook,
    site::{Agency, BrokerSite},
};
use serde::Deserialize;
use wording::{Catalog, office::SiteWording};

/// What the page's settings hold beside the [`BrokerSite`].
#[derive(Deserialize)]
struct Additions {
    /// That of each of the site's packs, in the same order.
    guidance: Vec<Guidance>,
    wording: SiteWording,
    reader: ReaderFiles,
}

/// The paths of what reading a document needs.
#[derive(Deserialize)]
pub(crate) struct ReaderFiles {
    pub worker: String,
    /// Empty if the site was built without OCR.
    pub models: Vec<String>,
}

pub(crate) struct Setup {
    pub site: BrokerSite,
    /// The current version of the pack first.
    pub books: Vec<Rc<Rulebook>>,
    pub wording: SiteWording,
    pub reader: ReaderFiles,
    pub english: Rc<Catalog>,
}

/// The page's settings, read once.
pub(crate) fn setup() -> Rc<Setup> {
    thread_local!(static SETUP: Rc<Setup> = Rc::new(Setup::read()));
    SETUP.with(Rc::clone)
}

impl Setup {
    fn read() -> Self {
        let site: BrokerSite = web::site();
        let schemas = || site.agencies.iter().map(|agency| agency.schema.clone()).collect();
        let Additions { guidance, wording, reader } = web::site();
        let book = |(pack, guidance)| Rulebook::with_guidance(pack, guidance, schemas());
        let books = site.packs.iter().cloned().zip(guidance).map(book).collect();
        Self { site, books, english: Rc::new(wording.english.clone()), wording, reader }
    }

    /// The newest rules.
    pub(crate) fn current(&self) -> &Rc<Rulebook> {
        self.books.first().expect("a site is built with a rule pack")
    }

    pub(crate) fn book(&self, id: &PackId) -> Option<&Rc<Rulebook>> {
        self.books.iter().find(|book| book.id == *id)
    }

    pub(crate) fn agency(&self, name: &str) -> Option<&Agency> {
        self.site.agencies.iter().find(|agency| agency.schema.agency == name)
    }
}
