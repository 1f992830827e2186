//! Computers whose work is sets of words.

use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
};

use attest::encoding::{Hash, random_bytes};
use futures_executor::block_on;
use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use sync::{
    Contents, JoinRequest, MemberId, Membership, Overview, RecoveryKey, Role, Roster, SyncError,
    Team, TeamKey, Work, host::MemoryHost, outbox, protocol::Link,
};
use vault::{
    memory::MemoryRecords,
    records::{Batch, Records},
};

pub(crate) type Items = BTreeMap<String, BTreeSet<String>>;
/// By item and hash. `None` for one that was removed.
pub(crate) type Files = BTreeMap<(String, Hash), Option<Vec<u8>>>;

pub(crate) fn rng(seed: &str) -> ChaCha20Rng {
    ChaCha20Rng::from_seed(Hash::of(seed).0)
}

pub(crate) fn recovery_key() -> RecoveryKey {
    RecoveryKey::generate(&mut rng("recovery"))
}

pub(crate) struct Computer {
    pub name: String,
    /// Its first, which it loses by leaving a team.
    pub id: MemberId,
    pub records: MemoryRecords,
    pub team: Team<MemoryRecords>,
    pub items: RefCell<Items>,
    pub files: RefCell<Files>,
}

impl Work for Computer {
    async fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.items.borrow().keys().cloned().collect())
    }

    async fn contents(&self, name: &str) -> Result<Contents, String> {
        if name == "damaged" {
            return Err("It is damaged.".into());
        }
        let mut contents = Contents::default();
        let words = self.items.borrow().get(name).cloned().unwrap_or_default();
        contents.facts = words.into_iter().map(String::into_bytes).collect();
        let files = self.files.borrow();
        let files = files.iter().filter(|((item, _), _)| item == name);
        contents.files = files.map(|((_, hash), file)| (*hash, file.is_some())).collect();
        Ok(contents)
    }

    async fn file(&self, name: &str, hash: Hash) -> Result<Option<Vec<u8>>, String> {
        Ok(self.files.borrow().get(&(name.into(), hash)).cloned().flatten())
    }

    async fn keep_file(&self, name: &str, hash: Hash, bytes: &[u8]) -> Result<(), String> {
        self.files.borrow_mut().insert((name.into(), hash), Some(bytes.into()));
        Ok(())
    }
}

impl Computer {
    pub(crate) fn new(name: &str) -> Self {
        Self::with_records(name, MemoryRecords::default())
    }

    pub(crate) fn with_records(name: &str, records: MemoryRecords) -> Self {
        let random = RefCell::new(rng(name));
        let team =
            Team::new(records.clone(), move || Hash(random_bytes(&mut *random.borrow_mut())));
        Self {
            id: block_on(team.identity()).unwrap().id(),
            name: name.into(),
            records,
            team,
            items: RefCell::default(),
            files: RefCell::default(),
        }
    }

    pub(crate) fn founder(name: &str) -> Self {
        let computer = Self::new(name);
        block_on(computer.team.start(&recovery_key(), name)).unwrap();
        computer
    }

    pub(crate) fn overview(&self) -> Overview {
        block_on(self.team.overview(&self.name)).unwrap()
    }

    pub(crate) fn team_key(&self) -> TeamKey {
        let Membership::Member(team) = self.overview().membership else { panic!("no team") };
        team
    }

    /// Answers an invitation, and gives the reply as a supervisor reads it.
    pub(crate) fn ask(&self, team: TeamKey) -> JoinRequest {
        block_on(self.team.ask_to_join(team.code().parse().unwrap(), &self.name)).unwrap();
        let Membership::Joining(request) = self.overview().membership else { panic!("no reply") };
        request.code().parse().unwrap()
    }

    pub(crate) fn change_roster(
        &self,
        host: &impl Link,
        change: impl Fn(&mut Roster),
    ) -> Result<(), SyncError> {
        block_on(self.team.change_roster(host, &|roster| {
            change(roster);
            Ok(())
        }))
    }

    pub(crate) fn admit(&self, host: &impl Link, newcomer: &Self) {
        let JoinRequest { card, name, .. } = newcomer.ask(self.team_key());
        self.change_roster(host, |roster| roster.admit(card, &name, Role::Member).unwrap())
            .unwrap();
    }

    pub(crate) fn write(&self, item: &str, word: &str) {
        self.items.borrow_mut().entry(item.into()).or_default().insert(word.into());
        self.note_change(item);
    }

    pub(crate) fn set_file(&self, item: &str, bytes: &[u8], is_kept: bool) {
        let key = (item.to_owned(), Hash::of(bytes));
        self.files.borrow_mut().insert(key, is_kept.then(|| bytes.to_vec()));
        self.note_change(item);
    }

    fn note_change(&self, item: &str) {
        let mut batch = Batch::new();
        outbox::changed(item, &mut batch);
        block_on(self.records.commit(&batch)).unwrap();
    }

    pub(crate) fn delete(&self, item: &str) {
        self.items.borrow_mut().remove(item);
        let mut batch = Batch::new();
        block_on(outbox::deleted(&self.records, item, &mut batch)).unwrap();
        block_on(self.records.commit(&batch)).unwrap();
    }

    /// Exchanges with the host and merges what came, and gives the problems with single items.
    pub(crate) fn try_sync(&self, host: &impl Link) -> Result<Vec<String>, SyncError> {
        let exchanged = block_on(self.team.exchange(host, self));
        self.merge();
        exchanged.map(|report| report.problems)
    }

    #[track_caller]
    pub(crate) fn sync(&self, host: &impl Link) {
        assert_eq!(self.try_sync(host), Ok(Vec::new()), "{}", self.name);
    }

    pub(crate) fn merge(&self) {
        let mut batch = Batch::new();
        for ticket in block_on(self.team.arrivals()).unwrap() {
            let Some(arrival) = block_on(self.team.arrival(&ticket)).unwrap() else { continue };
            let mut items = self.items.borrow_mut();
            if arrival.is_erased {
                items.remove(&arrival.name);
            }
            for fact in &arrival.facts {
                let word = String::from_utf8(fact.clone()).unwrap();
                items.entry(arrival.name.clone()).or_default().insert(word);
            }
            arrival.settle(&mut batch);
        }
        block_on(self.records.commit(&batch)).unwrap();
    }

    pub(crate) fn words(&self, item: &str) -> Vec<String> {
        self.items.borrow().get(item).into_iter().flatten().cloned().collect()
    }

    /// A second computer with the very same keys and records, as a copied profile has.
    pub(crate) fn copied(&self) -> Self {
        let (copy, mut batch) = (Self::new(&format!("{} again", self.name)), Batch::new());
        for record in block_on(self.records.read_range("", u32::MAX)).unwrap() {
            batch.put_bytes(record.key, record.contents.unwrap());
        }
        block_on(copy.records.commit(&batch)).unwrap();
        copy
    }
}

/// A host, and Dana, Lee and Samira, who are up to date with it. Dana is the supervisor.
pub(crate) fn office() -> (MemoryHost, [Computer; 3]) {
    let host = MemoryHost::default();
    let all = [
        Computer::founder("Dana Whitlock"),
        Computer::new("Lee Okafor"),
        Computer::new("Samira Haddad"),
    ];
    for newcomer in &all[1..] {
        all[0].admit(&host, newcomer);
    }
    sync_all(&host, &all);
    (host, all)
}

/// Twice round, so that the first has what the last sent.
#[track_caller]
pub(crate) fn sync_all(host: &MemoryHost, all: &[Computer]) {
    for computer in all.iter().chain(all) {
        computer.sync(host);
    }
}

/// The names of the host's objects that have `part` in them.
pub(crate) fn stored(host: &MemoryHost, part: &str) -> Vec<String> {
    host.objects.borrow().keys().filter(|name| name.contains(part)).cloned().collect()
}
