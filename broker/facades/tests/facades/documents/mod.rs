//! The documents' tools, over a stored case.

mod leaks;
mod proposing;
mod releasing;
mod review;

use std::{cell::Cell, rc::Rc};

use attest::{encoding::Hash, request::CaseId};
use casework::{
    applicant::Applicant,
    documents::{Disclosure, DisclosureCounts, Document, Locker},
    folder::Folder,
    history::{Fields, Occurrence},
    place::Place,
    store::{CaseStore, CaseWriter},
};
use facades::DocumentTools;
use futures_executor::block_on;
use futures_util::{future::LocalBoxFuture, lock::Mutex};
use locker::{
    AssistantView, CaseAccess, Denied, PageGate, PageRequest, Reading, Screen, ScreenedDocument,
};
use pagetext::{Format, Page};
use screening::ledger::Actor;
use serde_json::{Value, json};
use vault::memory::MemoryRecords;

use crate::{
    office::{CASE, Office, interrupt, massachusetts},
    replies::fits,
};

const STUB: &str = "Harbor Light Bakery\nEarnings statement\nEmployee: Rosa Quintero\n\
    SSN: 123-45-6789\nPay period: 11/02/2026 to 11/15/2026\nGross pay\t$1,284.50\nNet pay\t$1,188.16\n";
const LEASE: &str = "Residential lease\nTenant: Rosa Quintero\nMonthly rent: $1,450\n\
    Heat is included in\nthe rent.\n";

#[derive(Clone)]
struct Stored {
    writer: Rc<CaseWriter<MemoryRecords>>,
    is_full: Rc<Cell<bool>>,
    /// A test locks it to keep a ledger entry waiting.
    disk: Rc<Mutex<()>>,
}

impl CaseAccess for Stored {
    fn locker(&self) -> Rc<Locker> {
        Rc::new(Locker::of(&self.writer.history()))
    }

    fn disclosures(&self) -> DisclosureCounts {
        DisclosureCounts::of(&Disclosure::all(&self.writer.history()))
    }

    fn screened(
        &self,
        document: Document,
    ) -> LocalBoxFuture<'_, Result<Rc<ScreenedDocument>, Denied>> {
        Box::pin(async move {
            let mut bytes = Vec::new();
            let mut sink = |chunk: &[u8]| std::io::Write::write_all(&mut bytes, chunk);
            self.writer.read_blob(document.reading, &mut sink).await.unwrap();
            let screen = Screen::new(&self.writer.folder().applicant);
            let mut screened = ScreenedDocument::default();
            for page in &Reading::from_bytes(&bytes).unwrap().pages {
                screen.add_page(&mut screened, page);
            }
            Ok(Rc::new(screened))
        })
    }

    fn record(
        &self,
        actor: Actor,
        occurrence: Occurrence,
    ) -> LocalBoxFuture<'_, Result<(), Denied>> {
        Box::pin(async move {
            drop(self.disk.lock().await);
            if self.is_full.get() {
                return Err(Denied::NotSaved);
            }
            self.writer.record(actor, occurrence).await.map_err(|_| Denied::NotSaved)
        })
    }

    fn propose(&self, fields: Fields) -> LocalBoxFuture<'_, Result<(), Denied>> {
        Box::pin(async {
            self.writer.set_fields(Actor::Assistant, fields).await.map_err(|_| Denied::NotSaved)
        })
    }

    fn changed(&self) {}
}

struct Desk {
    office: Office,
    case: Stored,
    gate: Rc<PageGate>,
}

impl Desk {
    /// Rosa Quintero's case, with a document for each list of pages.
    fn with(documents: &[&[&str]]) -> Self {
        Self::of("Rosa Quintero", documents)
    }

    fn of(applicant: &str, documents: &[&[&str]]) -> Self {
        let office = Office::new(&massachusetts());
        let now = office.screener.now();
        let store = CaseStore::new(MemoryRecords::default(), move || now, || Hash::of("random"));
        let applicant = Applicant::named(applicant, "1985-03-27".parse().unwrap());
        block_on(store.add(Folder::new(applicant, office.screener.findings().case().clone(), now)))
            .unwrap();
        let writer = block_on(store.open(&CASE.parse::<CaseId>().unwrap())).unwrap().0;
        let case = Stored { writer: Rc::new(writer), is_full: Rc::default(), disk: Rc::default() };
        let gate = PageGate::new(case.clone());
        let tools = DocumentTools::new(AssistantView::new(gate.clone()));
        let desk = Self { office: office.with(|surface| surface.with_family(tools)), case, gate };
        for pages in documents {
            desk.add(pages);
        }
        desk
    }

    fn add(&self, pages: &[&str]) -> Hash {
        let contents = reading(pages).to_contents();
        block_on(self.case.writer.add_document(pages.concat().as_bytes(), &contents)).unwrap()
    }

    /// Every reply must fit its tool's schema and be whole.
    fn call(&self, tool: &str, input: &Value) -> Value {
        let reply = self.office.call(tool, input);
        let facades = self.office.surface.facades();
        if let Some(facade) = facades.iter().find(|facade| facade.name == tool) {
            assert!(fits(&reply, &facade.output_schema), "{reply} does not fit {tool}'s schema");
        }
        assert!(!reply.to_string().contains('…'), "{reply} was cut");
        reply
    }

    fn place(&self, document: usize, page: usize) -> Place {
        self.case.locker().numbered(document).unwrap().place(page).unwrap()
    }

    /// The assistant asks for a page, and `decide` is what the caseworker does.
    fn request(&self, document: usize, page: usize, decide: impl FnOnce(&PageRequest)) -> Value {
        let input = json!({"document": format!("doc-{document}"), "page": page, "reason": "To <b>check</b> it."});
        let input = input.to_string();
        let call = self.office.surface.call("request_disclosure", &input);
        interrupt(call, || decide(&self.gate.waiting().unwrap()))
    }

    fn release(&self, document: usize, page: usize) {
        let reply = self.request(document, page, |it| block_on(self.gate.release(it)).unwrap());
        assert_eq!(reply["status"], "approved");
    }

    fn read(&self, document: usize, page: usize) -> Value {
        self.call("read_snippet", &json!({"document": format!("doc-{document}"), "page": page}))
    }

    fn locate(&self, query: &str) -> Value {
        self.call("locate_evidence", &json!({"query": query}))["hits"].clone()
    }

    fn ledger(&self) -> Vec<String> {
        Disclosure::all(&self.case.writer.history()).iter().map(ToString::to_string).collect()
    }
}

fn reading(pages: &[&str]) -> Reading {
    let pages = pages.iter().map(|text| Page::typed(text)).collect();
    Reading::new("Quintero wombat.pdf".into(), Format::Text, None, pages)
}
