//! The packet's tools, over a stored case. In place of a PDF, the file is its kept words.

mod leaks;
mod steps;

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use attest::encoding::Hash;
use casework::{
    applicant::Applicant,
    documents::{Contents as Stored, Disclosure, Kind},
    folder::Folder,
    history::{Ending, Occurrence},
    store::{CaseStore, CaseWriter},
};
use facades::PacketTools;
use futures_executor::block_on;
use packet::{
    AssistantView, Basis, CaseFacts, Contents, Draft, Listed, Made, Packet, Preset, Question,
    Stopped, Work, Workshop,
};
use pagetext::Page;
use redaction::{
    marks::ScannedPage,
    proof::{Fault, Layer, Report, VerifiedPacket},
};
use screening::{findings::Findings, ledger::Actor};
use serde_json::{Value, json};
use vault::memory::MemoryRecords;

use crate::{
    office::{Office, interrupt, massachusetts},
    replies::fits,
};

const STUB: &str = "Earnings statement\nEmployee: Rosa Quintero\nSSN: 123-45-6789\n\
    Manager: Imani Okoro\nGross pay\t$1,284.50\n";

type WithFindings = dyn Fn(&mut dyn FnMut(&Findings));

struct Case {
    writer: CaseWriter<MemoryRecords>,
    findings: Box<WithFindings>,
    page: Page,
    is_full: Cell<bool>,
    /// What the verifier is to find.
    fault: RefCell<Option<Fault>>,
    delivered: RefCell<Vec<String>>,
}

struct Bench(Rc<Case>);

impl Case {
    fn with_facts<T>(&self, work: impl FnOnce(CaseFacts) -> T) -> T {
        let (applicant, history) = (self.writer.folder().applicant.clone(), self.writer.history());
        let (mut work, mut result) = (Some(work), None);
        (self.findings)(&mut |findings| {
            let facts =
                CaseFacts::new(&applicant, findings, &history, "2026-12-26".parse().unwrap());
            result = work.take().map(|work| work(facts));
        });
        result.unwrap()
    }
}

impl Workshop for Bench {
    fn basis(&self, draft: Draft) -> Option<Basis> {
        Some(self.0.with_facts(|facts| Basis::new(draft, facts)))
    }

    fn contents(&self, draft: Draft) -> Work<'_, Rc<Contents>> {
        let detector = locker::detector_for(&self.0.writer.folder().applicant);
        let scanned = [Rc::new(ScannedPage::new(&detector, self.0.page.clone()))];
        let basis = self.basis(draft).unwrap();
        let (scanned, now) =
            (&scanned[..basis.documents.len()], attest::calendar::Timestamp::from_unix(0));
        let contents = self.0.with_facts(|facts| Contents::new(basis, scanned, facts, now));
        Box::pin(async { Ok(Rc::new(contents)) })
    }

    fn findings(&self, draft: Draft) -> Work<'_, Vec<Listed>> {
        Box::pin(async { Ok(self.contents(draft).await?.findings()) })
    }

    fn write(&self, contents: Rc<Contents>) -> Work<'_, Made> {
        let words = contents.pages.iter().flat_map(|page| page.redacted().words);
        let text = words.map(|(word, _)| word).collect::<Vec<_>>().join(" ");
        Box::pin(async { Ok(Made::new(contents, text.into_bytes(), 0)) })
    }

    fn verify(&self, made: Rc<Made>) -> Work<'_, Report> {
        let mut report = Report::on(&made.bytes);
        report.checked.insert(Layer::Text);
        report.faults.extend(self.0.fault.take());
        Box::pin(async { Ok(report) })
    }

    fn check_releases(&self) -> Work<'_, ()> {
        Box::pin(async { Ok(()) })
    }

    fn save(&self, _: Option<Draft>) -> Work<'_, ()> {
        Box::pin(async { Ok(()) })
    }

    fn record(&self, actor: Actor, occurrence: Occurrence) -> Work<'_, ()> {
        Box::pin(async move {
            if self.0.is_full.get() {
                return Err(Stopped::Failed("The disk that holds Quintero.pdf is full.".into()));
            }
            self.0
                .writer
                .record(actor, occurrence)
                .await
                .map_err(|it| Stopped::Failed(it.to_string()))
        })
    }

    fn deliver(&self, file: &VerifiedPacket) -> Result<(), Stopped> {
        self.0.delivered.borrow_mut().push(String::from_utf8_lossy(file.bytes()).into());
        Ok(())
    }

    fn changed(&self) {}
}

struct Desk {
    office: Office,
    case: Rc<Case>,
    packet: Rc<Packet>,
    file: Hash,
}

impl Desk {
    /// Rosa Quintero's case, whose one document is `page`.
    fn with(page: Page) -> Self {
        let office = Office::new(&massachusetts());
        let (now, its_case) = (office.screener.now(), office.screener.findings().case().clone());
        let store = CaseStore::new(MemoryRecords::default(), move || now, || Hash::of("random"));
        let (id, applicant) =
            (its_case.id.clone(), Applicant::named("Rosa Quintero", "1985-03-27".parse().unwrap()));
        block_on(store.add(Folder::new(applicant, its_case, now))).unwrap();
        let writer = block_on(store.open(&id)).unwrap().0;
        let file = block_on(
            writer.add_document(&b"file"[..], &Stored::new(Kind::PayStub, 1, 0, Vec::new())),
        )
        .unwrap();
        let screener = office.screener.clone();
        let case = Rc::new(Case {
            writer,
            findings: Box::new(move |work| work(&screener.findings())),
            page,
            is_full: Cell::new(false),
            fault: RefCell::default(),
            delivered: RefCell::default(),
        });
        let packet = Packet::new(Bench(case.clone()));
        let tools = PacketTools::new(AssistantView::new(packet.clone()));
        Self { office: office.with(|surface| surface.with_family(tools)), case, packet, file }
    }

    fn started(text: &str, preset: Preset) -> Self {
        let desk = Self::with(Page::typed(text));
        desk.start(preset);
        desk
    }

    fn start(&self, preset: Preset) {
        self.packet.set_draft(Some(Draft::new("Lowell Audit".into(), preset, [self.file].into())));
    }

    fn edit(&self, edit: impl FnOnce(&mut Draft)) {
        let mut draft = Draft::clone(&self.packet.draft().unwrap());
        edit(&mut draft);
        self.packet.set_draft(Some(draft));
    }

    /// Every reply must fit its tool's schema and be whole.
    fn call(&self, tool: &str, input: &Value) -> Value {
        let reply = self.office.call(tool, input);
        if let Some(facade) = self.office.surface.facades().iter().find(|it| it.name == tool) {
            assert!(fits(&reply, &facade.output_schema), "{reply} does not fit {tool}'s schema");
        }
        assert!(!reply.to_string().contains('…'), "{reply} was cut");
        reply
    }

    /// Makes a call that waits for the caseworker, who looks at its question and ends it.
    fn ask(&self, tool: &str, input: &Value, decide: impl FnOnce(&Question) -> Ending) -> Value {
        let input = input.to_string();
        interrupt(self.office.surface.call(tool, &input), || {
            let question = self.packet.question().unwrap();
            self.packet.decide(&question, decide(&question));
        })
    }

    fn approve(&self, tool: &str) -> Value {
        self.ask(tool, &json!({}), |_| Ending::Approved)
    }

    /// Takes a started packet as far as its verdict.
    fn verify(&self, plan: &Value) -> Value {
        self.call("scan_documents", &json!({}));
        self.call("plan_redaction", plan);
        assert_eq!(self.approve("apply_redaction")["status"], "approved");
        self.call("verify_redaction", &json!({}))
    }

    fn tools(&self) -> Vec<&str> {
        self.office.tools().split_off(13)
    }

    fn ledger(&self) -> Vec<String> {
        Disclosure::all(&self.case.writer.history()).iter().map(ToString::to_string).collect()
    }
}
