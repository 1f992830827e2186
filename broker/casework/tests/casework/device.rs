//! Workbenches in memory, and agencies that answer them.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use attest::{
    calendar::Timestamp,
    encoding::{Hash, random_bytes},
    keys::{KeySet, SigningKey},
    release::{Decision, Grant, ReleaseFile},
    request::{CaseId, Request},
};
use casework::{
    copy::CaseCopy,
    folder::Folder,
    narrative::{self, Conflict},
    store::{CaseStore, CaseWriter},
    transfer::{self, ImportReport, KIND},
};
use futures_executor::block_on;
use screening::{ledger::Actor, local::LocalFrames, screener::Screener};
use vault::{
    Cost, Vault,
    memory::MemoryRecords,
    records::{Batch, Record, RecordError, Records, Revision},
    stream::Sealer,
};

use crate::{after, book, folder, rng, today};

pub(crate) const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];
pub(crate) const PASSPHRASE: &str = "for a colleague only";

/// Records on a computer that can be switched off.
#[derive(Clone, Default)]
pub(crate) struct Disk {
    pub records: MemoryRecords,
    /// How many more transactions succeed, if there is a limit.
    pub commits_left: Rc<Cell<Option<usize>>>,
}

impl Records for Disk {
    async fn read(&self, key: &str) -> Result<Option<Record>, RecordError> {
        self.records.read(key).await
    }

    async fn read_range(&self, prefix: &str, limit: u32) -> Result<Vec<Record>, RecordError> {
        self.records.read_range(prefix, limit).await
    }

    async fn read_keys(&self, prefix: &str) -> Result<Vec<String>, RecordError> {
        self.records.read_keys(prefix).await
    }

    async fn commit(&self, batch: &Batch) -> Result<Option<Revision>, RecordError> {
        if self.commits_left.get() == Some(0) {
            return Err(RecordError::Storage("The computer is off.".into()));
        }
        self.commits_left.set(self.commits_left.get().map(|left| left - 1));
        self.records.commit(batch).await
    }
}

pub(crate) struct Device {
    pub store: CaseStore<Disk>,
    pub id: CaseId,
    pub clock: Rc<Cell<Timestamp>>,
}

impl Device {
    /// An empty workbench. Its clock moves on a second each time that it is read.
    pub(crate) fn new(name: &str) -> Self {
        let clock = Rc::new(Cell::new(after(0)));
        let ticking = clock.clone();
        let random = RefCell::new(rng(u64::from_be_bytes(Hash::of(name).prefix())));
        let store = CaseStore::new(
            Disk::default(),
            move || ticking.replace(ticking.get().plus_seconds(1)),
            move || Hash(random_bytes(&mut *random.borrow_mut())),
        );
        block_on(store.change_settings(&|settings| settings.caseworker = name.into())).unwrap();
        Self { store, id: folder().case.id, clock }
    }

    /// Dana, who starts the case, and Lee, who has imported it.
    pub(crate) fn pair() -> (Self, Self) {
        let (dana, lee) = (Self::new("Dana"), Self::new("Lee"));
        block_on(dana.store.add(folder())).unwrap();
        lee.import(&dana.export());
        (dana, lee)
    }

    pub(crate) fn disk(&self) -> &Disk {
        self.store.records()
    }

    pub(crate) fn now(&self) -> Timestamp {
        self.clock.replace(self.clock.get().plus_seconds(1))
    }

    pub(crate) fn writer(&self) -> CaseWriter<Disk> {
        block_on(self.store.open(&self.id)).unwrap().0
    }

    pub(crate) fn folder(&self) -> Folder {
        self.writer().folder().clone()
    }

    pub(crate) fn copy(&self) -> CaseCopy {
        block_on(self.store.copy(&self.id)).unwrap()
    }

    pub(crate) fn conflicts(&self) -> Vec<Conflict> {
        narrative::conflicts(self.copy().history(), &book())
    }

    /// Changes the folder, and checks that it reads back as it was changed.
    pub(crate) fn change(&self, change: impl Fn(&mut Folder)) {
        let writer = self.writer();
        block_on(writer.change(&change)).unwrap();
        assert_eq!(comparable(self.folder()), comparable(writer.folder().clone()));
    }

    pub(crate) fn withdraw(&self, agency: &str) {
        block_on(self.screener(&Agencies::default()).withdraw_here(agency)).unwrap();
    }

    pub(crate) fn screener(&self, agencies: &Agencies) -> Screener<LocalFrames, CaseWriter<Disk>> {
        let (writer, ledger) = block_on(self.store.open(&self.id)).unwrap();
        let (case, now) = (writer.folder().case.clone(), self.now());
        Screener::new(&book(), case, ledger, agencies.frames(now), writer, move || now).unwrap()
    }

    /// Has each agency grant the request that this device follows, and screens every program.
    /// Gives the hashes of the ledger's entries.
    pub(crate) fn screen(&self, agencies: &mut Agencies, actor: Actor) -> Vec<Hash> {
        for requested in self.folder().case.requests.values() {
            agencies.grant(&requested.ticket.request);
        }
        let screener = self.screener(agencies);
        block_on(screener.screen(&book().pack.program_names(), actor)).unwrap();
        screener.findings().ledger().entries().iter().map(|entry| entry.hash).collect()
    }

    pub(crate) fn export(&self) -> Vec<u8> {
        let vault = Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng(1)).unwrap();
        let mut file = Sealer::new(&vault, KIND, Vec::new(), &mut rng(2)).unwrap();
        let ids = std::slice::from_ref(&self.id);
        let report = block_on(transfer::export(&self.store, ids, None, &mut file)).unwrap();
        assert_eq!(report.problems, [""; 0]);
        file.finish().unwrap()
    }

    pub(crate) fn try_import(&self, file: &[u8]) -> ImportReport {
        block_on(transfer::import(&self.store, file, PASSPHRASE)).unwrap()
    }

    pub(crate) fn import(&self, file: &[u8]) -> ImportReport {
        let report = self.try_import(file);
        assert_eq!(report.problems, [""; 0]);
        report
    }

    /// Every record, with its contents as text.
    pub(crate) fn dump(&self) -> BTreeMap<String, String> {
        let records = block_on(self.disk().read_range("", u32::MAX)).unwrap().into_iter();
        let text = |it: Record| String::from_utf8_lossy(&it.contents.unwrap_or_default()).into();
        records.map(|record| (record.key.clone(), text(record))).collect()
    }
}

/// What a caseworker can see of a folder, with its lists in one order.
pub(crate) fn comparable(mut folder: Folder) -> String {
    folder.case.statements.sort_by_key(|it| (it.agency.clone(), it.question.clone()));
    folder.case.flags.sort_by_key(|flag| flag.note.clone());
    let forms = AGENCIES.map(|it| (folder.sent(it), folder.is_corrected(it), folder.last_seen(it)));
    format!("{:?}", (folder.intake(), &folder.case, forms))
}

/// The files that the agencies' hosts serve.
#[derive(Default)]
pub(crate) struct Agencies(BTreeMap<Hash, ReleaseFile>);

impl Agencies {
    /// Answers yes to everything, unless the request has been decided already.
    pub(crate) fn grant(&mut self, request: &Request) {
        if !self.0.contains_key(&request.locator()) {
            let questions = book().pack.requested(request).unwrap().into_iter();
            let answers = questions.map(|question| (question, true)).collect();
            let grant = Grant { answers, not_on_record: Vec::new(), data_as_of: today() };
            self.decide(request, &Decision::Granted(grant));
        }
    }

    pub(crate) fn decide(&mut self, request: &Request, decision: &Decision) {
        let (key, earlier) = (key(&request.agency), self.0.get(&request.locator()));
        let file = ReleaseFile::seal(request, decision, earlier, &key, after(-1), &mut rng(3));
        self.0.insert(request.locator(), file.unwrap());
    }

    fn frames(&self, now: Timestamp) -> LocalFrames {
        let keys = AGENCIES.map(|agency| (agency.into(), KeySet::of(&key(agency))));
        let frames = LocalFrames::new(keys.into(), now);
        self.0.values().for_each(|file| frames.publish(file.clone()));
        frames
    }
}

fn key(agency: &str) -> SigningKey {
    SigningKey::generate(1, &mut rng(u64::from_be_bytes(Hash::of(agency).prefix())))
}
