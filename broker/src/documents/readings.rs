//! The documents' stored words and files, kept in memory from first use until the case is closed.

use std::{
    cell::{OnceCell, RefCell},
    collections::BTreeMap,
    io::{self, Write},
    rc::Rc,
};

use attest::encoding::Hash;
use casework::{StorageError, documents::Document, place::Passage};
use js_sys::{Array, Uint8Array};
use locker::{Reading, Screen, ScreenedDocument, Searchable, detector_for};
use pagetext::Page;
use redaction::marks::ScannedPage;
use web_sys::Blob;
use yew::prelude::*;

use crate::state::{CaseFeature, OpenCase};

/// How many pages the detector takes between two chances for the page to draw.
const PAGES_BETWEEN_PAUSES: usize = 10;

/// One document's reading, and what has been made from it so far.
pub(crate) struct Loaded {
    pub reading: Reading,
    searchable: OnceCell<Searchable>,
    screened: OnceCell<Rc<ScreenedDocument>>,
    scanned: OnceCell<Vec<Rc<ScannedPage>>>,
}

impl PartialEq for Loaded {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// By the hash of the reading.
#[derive(Default)]
struct Readings(RefCell<BTreeMap<Hash, Result<Rc<Loaded>, StorageError>>>);

impl CaseFeature for Readings {}

impl Loaded {
    pub(crate) fn searchable(&self) -> &Searchable {
        self.searchable.get_or_init(|| Searchable::new(&self.reading.pages))
    }

    /// As it is kept for an assistant.
    pub(crate) async fn screened(&self, case: &OpenCase) -> Rc<ScreenedDocument> {
        if let Some(screened) = self.screened.get() {
            return screened.clone();
        }
        let (screen, mut screened) = (Screen::new(&case.applicant), ScreenedDocument::default());
        self.each_page(|page| screen.add_page(&mut screened, page)).await;
        self.screened.get_or_init(|| Rc::new(screened)).clone()
    }

    /// Each page with what the detector finds on it.
    pub(crate) async fn scanned(&self, case: &OpenCase) -> &[Rc<ScannedPage>] {
        if let Some(scanned) = self.scanned.get() {
            return scanned;
        }
        let (detector, mut scanned) = (detector_for(&case.applicant), Vec::new());
        self.each_page(|page| scanned.push(Rc::new(ScannedPage::new(&detector, page.clone()))))
            .await;
        self.scanned.get_or_init(|| scanned)
    }

    async fn each_page(&self, mut work: impl FnMut(&Page)) {
        for (index, pages) in self.reading.pages.chunks(PAGES_BETWEEN_PAUSES).enumerate() {
            // A hidden tab's timers are slowed to one a second, and nobody sees it draw.
            if index > 0 && !web::document().hidden() {
                web::Sleep::new(0).await;
            }
            pages.iter().for_each(&mut work);
        }
    }
}

pub(crate) async fn load(case: &OpenCase, document: &Document) -> Result<Rc<Loaded>, StorageError> {
    if let Some(Ok(loaded)) = loaded(case, document) {
        return Ok(loaded);
    }
    let mut bytes = Vec::new();
    let read = case.writer().read_blob(document.reading, &mut |chunk| bytes.write_all(chunk)).await;
    let result = read.and_then(|()| Reading::from_bytes(&bytes)).map(|reading| {
        let (searchable, screened, scanned) = Default::default();
        Rc::new(Loaded { reading, searchable, screened, scanned })
    });
    case.feature::<Readings>().0.borrow_mut().insert(document.reading, result.clone());
    result
}

/// `None` until [`load`] has ended.
pub(crate) fn loaded(
    case: &OpenCase,
    document: &Document,
) -> Option<Result<Rc<Loaded>, StorageError>> {
    case.feature::<Readings>().0.borrow().get(&document.reading).cloned()
}

/// A passage's words, or nothing while its document is not loaded.
pub(crate) fn quote(case: &OpenCase, passage: &Passage) -> String {
    let quoted = || {
        let loaded = loaded(case, case.locker().document(passage.place.document)?)?.ok()?;
        Some(passage.quote(loaded.reading.page(passage.place.page)?))
    };
    quoted().unwrap_or_default()
}

/// Loads every document, draws the component again as each arrives, and forgets those that were
/// deleted. Gives how many have arrived.
#[hook]
pub(crate) fn use_readings(case: &Rc<OpenCase>) -> usize {
    let (redraw, documents) = (use_force_update(), case.locker().documents.clone());
    let arrived = documents.iter().filter(|document| loaded(case, document).is_some()).count();
    use_effect_with((case.clone(), documents), |(case, documents)| {
        let is_kept = |hash: &Hash| documents.iter().any(|document| document.reading == *hash);
        case.feature::<Readings>().0.borrow_mut().retain(|hash, _| is_kept(hash));
        let (case, documents) = (case.clone(), documents.clone());
        web::spawn(async move {
            for document in &documents {
                // A failure is kept, and shown beside its document.
                _ = load(&case, document).await;
                redraw.force_update();
            }
        });
    });
    arrived
}

/// A document's own file, decrypted a chunk at a time into the browser's keeping.
pub(crate) async fn file(case: &OpenCase, document: &Document) -> Result<Blob, StorageError> {
    let parts = Array::new();
    let mut add = |chunk: &[u8]| -> io::Result<()> {
        parts.push(&Uint8Array::from(chunk));
        Ok(())
    };
    case.writer().read_blob(document.file, &mut add).await?;
    Ok(Blob::new_with_u8_array_sequence(&parts).expect("byte arrays make a blob"))
}
