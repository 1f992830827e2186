//! What the tests share: the real schemas and pack, a host, and desks that publish to it.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    fs,
    rc::Rc,
};

use attest::{
    calendar::{Day, Timestamp},
    encoding::{Hash, to_json},
    keys::{self, KeySet},
    release::{self, Contents, Decision, Grant, ReleaseFile},
    request::{Request, RequestSecret, Terms},
    schema::Schema,
    withdrawal::WithdrawalSecret,
};
use futures_executor::block_on;
use issuer::{
    backup::{Backup, FullBackup},
    extract::{Extract, Mapping},
    keyring::Keyring,
    office::{Environment, Merged, Office, OfficeError, PublishScope, ReleaseUpdate},
    register::{Act, Publication, RecordWithdrawals, Register, Release, Subject},
};
use rand_chacha::ChaCha8Rng;
use rand_core::{CryptoRng, SeedableRng};
use screening::{pack::Pack, site::Publishing};

pub(crate) fn repository_file(path: &str) -> String {
    fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).expect(path)
}

pub(crate) fn schema(agency: &str) -> Schema {
    toml::from_str(&repository_file(&format!("agencies/{agency}/schema.toml"))).expect("a schema")
}

pub(crate) fn pack() -> Pack {
    toml::from_str(&repository_file("shared/packs/massachusetts.toml")).expect("a pack")
}

pub(crate) fn day(text: &str) -> Day {
    text.parse().expect("a day")
}

pub(crate) fn now() -> Timestamp {
    day("2026-12-25").start()
}

pub(crate) fn read(agency: &str, text: impl AsRef<[u8]>) -> Extract {
    Extract::read(&schema(agency), text.as_ref(), now().day()).expect("an extract")
}

/// Another stream at every call, and the same streams on every run.
pub(crate) fn rng() -> ChaCha8Rng {
    thread_local!(static CALLS: Cell<u64> = const { Cell::new(0) });
    ChaCha8Rng::seed_from_u64(CALLS.replace(CALLS.get() + 1))
}

pub(crate) fn request_for(agency: &str, size: u32, date: &str) -> (Request, RequestSecret) {
    thread_local!(static PACK: Pack = pack());
    let (secret, key) = RequestSecret::generate(&mut rng());
    let request = PACK.with(|pack| Request {
        key,
        case_id: attest::request::CaseId::random(&mut rng()),
        agency: agency.into(),
        pack: pack.id(),
        terms: Terms::for_household(size, day(date)),
        scope: pack.questions_of(agency),
        expires: now().plus_days(90),
        check: key.identity_check("José O'Brien", day("1990-05-17")),
    });
    (request, secret)
}

pub(crate) fn request() -> (Request, RequestSecret) {
    request_for("revenue", 2, "2026-12-25")
}

pub(crate) fn subject() -> Subject {
    let birth_date = Some(day("1990-05-17"));
    Subject { record_id: "R-0042".into(), name: "O’Brien, José".into(), birth_date }
}

pub(crate) fn granted() -> Decision {
    let answers = vec![("work_or_study()".parse().expect("a question"), true)];
    Decision::Granted(Grant { answers, not_on_record: Vec::new(), data_as_of: day("2026-12-01") })
}

/// An agency's site. It takes a file only if that replaces the one it has.
#[derive(Default)]
pub(crate) struct Host {
    pub files: RefCell<BTreeMap<String, Vec<u8>>>,
    pub down: Cell<bool>,
    /// It says yes to every upload and stores none.
    pub forgetful: Cell<bool>,
    /// Arrives just ahead of the next upload.
    pub racing: RefCell<Option<ReleaseFile>>,
    /// The secrets that households have shown. Each is served in place of the files that it ends.
    pub secrets: RefCell<Vec<WithdrawalSecret>>,
    /// The one clock of every desk, unless a desk sets its own off.
    pub seconds_passed: Cell<i64>,
}

impl Host {
    pub(crate) fn keys(&self) -> KeySet {
        serde_json::from_slice(&self.files.borrow()[keys::PATH]).expect("a key set")
    }

    pub(crate) fn serve_keys(&self, keys: &KeySet) {
        self.files.borrow_mut().insert(keys::PATH.into(), to_json(keys).into());
    }

    pub(crate) fn file(&self, request: &Request) -> Option<ReleaseFile> {
        let bytes = self.files.borrow().get(&release::path(&request.locator()))?.clone();
        ReleaseFile::from_bytes(bytes).ok()
    }

    pub(crate) fn deploy(&self, file: &ReleaseFile) {
        self.files.borrow_mut().insert(release::path(&file.locator()), file.as_bytes().into());
    }

    /// What `attestry publish` does with saved files.
    pub(crate) fn publish(&self, files: &[ReleaseFile]) {
        let keys = self.keys();
        for file in files {
            let Ok(signed) = file.verify(&file.locator(), &keys) else { continue };
            let held = self.files.borrow().get(&release::path(&file.locator())).cloned();
            let held = held.and_then(|bytes| ReleaseFile::from_bytes(bytes).ok());
            if held.is_none_or(|held| signed.outranks(&held, &keys)) {
                self.deploy(file);
            }
        }
    }

    pub(crate) fn pass_a_minute(&self) {
        self.seconds_passed.set(self.seconds_passed.get() + 60);
    }

    /// What a frame would find.
    pub(crate) fn says(&self, (request, secret): &(Request, RequestSecret)) -> &'static str {
        let Some(file) = self.file(request) else { return "nothing" };
        match file.verify(&request.locator(), &self.keys()).and_then(|file| file.open(secret)) {
            Ok(Contents::Granted { .. }) => "granted",
            Ok(Contents::Declined) => "declined",
            Ok(Contents::NoRecord) => "no record",
            Ok(Contents::Withdrawn) => "withdrawn",
            Err(_) => "invalid",
        }
    }
}

#[derive(Default)]
pub(crate) struct Memory {
    host: Rc<Host>,
    stored: RefCell<BTreeMap<Hash, String>>,
    keyring: RefCell<Keyring>,
    withdrawals: RefCell<RecordWithdrawals>,
    /// What the host held at each path when this desk last read it.
    pub last_read: RefCell<BTreeMap<String, Option<Vec<u8>>>>,
    pub disk_full: Cell<bool>,
    pub days_passed: Cell<i32>,
}

impl Environment for Memory {
    fn now(&self) -> Timestamp {
        now().plus_days(self.days_passed.get()).plus_seconds(self.host.seconds_passed.get())
    }

    fn rng(&self) -> impl CryptoRng {
        rng()
    }

    async fn get(&self, path: &str) -> Result<Option<Vec<u8>>, OfficeError> {
        if self.host.down.get() {
            return Err(OfficeError::Unreachable("no reply".into()));
        }
        let locator = path.rsplit('/').next().and_then(|name| name.parse::<Hash>().ok());
        let secrets = self.host.secrets.borrow();
        if let Some(secret) = secrets.iter().find(|it| locator.is_some_and(|at| it.fits(&at))) {
            return Ok(Some(secret.to_bytes()));
        }
        let file = self.host.files.borrow().get(path).cloned();
        self.last_read.borrow_mut().insert(path.to_owned(), file.clone());
        Ok(file)
    }

    async fn put(&self, path: &str, bytes: &[u8]) -> Result<(), OfficeError> {
        self.host.racing.take().iter().for_each(|file| self.host.deploy(file));
        let (file, keys) = (ReleaseFile::from_bytes(bytes.into())?, self.host.keys());
        let signed = file.verify(&file.locator(), &keys)?;
        let current = self.host.files.borrow().get(path).cloned();
        let current = current.map(ReleaseFile::from_bytes).transpose()?;
        let is_ended = self.host.secrets.borrow().iter().any(|it| it.fits(&file.locator()));
        let gives_way = |it| {
            if is_ended { signed.outranks(&it, &keys) } else { signed.may_replace(&it, &keys) }
        };
        if !self.host.forgetful.get() && current.is_none_or(gives_way) {
            self.host.deploy(&file);
        }
        Ok(())
    }

    async fn change(
        &self,
        locators: &[Hash],
        change: &ReleaseUpdate<'_>,
    ) -> Result<Vec<Release>, OfficeError> {
        if self.disk_full.get() {
            return Err(OfficeError::Storage("The disk is full.".into()));
        }
        let (mut stored, mut releases) = (self.stored.borrow_mut(), Vec::new());
        for locator in locators {
            let before =
                stored.get(locator).map(|json| serde_json::from_str(json).expect("a release"));
            let after = change(locator, before.clone())?.or(before);
            stored.extend(after.iter().map(|release| (*locator, to_json(release))));
            releases.extend(after);
        }
        Ok(releases)
    }

    async fn keep_keys(&self, keyring: &Keyring) -> Result<Keyring, OfficeError> {
        self.keyring.borrow_mut().merge(keyring);
        Ok(self.keyring.borrow().clone())
    }

    async fn keep_withdrawals(
        &self,
        withdrawals: &RecordWithdrawals,
    ) -> Result<RecordWithdrawals, OfficeError> {
        self.withdrawals.borrow_mut().merge(withdrawals);
        Ok(self.withdrawals.borrow().clone())
    }

    fn changed(&self) {}
}

pub(crate) struct Clerk(pub Office<Memory>, Publishing);

impl Clerk {
    pub(crate) fn at(host: &Rc<Host>, publishing: Publishing) -> Self {
        let memory = Memory { host: host.clone(), ..Memory::default() };
        Self(Office::new(memory, publishing, Keyring::default(), Register::default()), publishing)
    }

    /// The agency's first desk, with its key published.
    pub(crate) fn first(publishing: Publishing) -> (Rc<Host>, Self) {
        let host = Rc::default();
        let clerk = Self::at(&host, publishing);
        block_on(clerk.0.rotate_key()).expect("a key");
        host.serve_keys(&clerk.0.key_set());
        (host, clerk)
    }

    pub(crate) fn colleague(&self) -> Self {
        let colleague = Self::at(&self.0.environment().host, self.1);
        colleague.merge(self);
        colleague
    }

    pub(crate) fn backup(&self) -> Backup {
        self.0.backup("revenue", Mapping::new()).backup
    }

    pub(crate) fn merge(&self, other: &Self) -> usize {
        self.merge_fully(other).new_decisions
    }

    pub(crate) fn merge_fully(&self, other: &Self) -> Merged {
        let bytes = other.0.backup("revenue", Mapping::new()).to_bytes();
        let backup = FullBackup::from_bytes(&bytes, "revenue").expect("a backup");
        block_on(self.0.merge_backup(backup)).expect("a merge")
    }

    pub(crate) fn withdraw_record(&self, subject: Subject) -> usize {
        block_on(self.0.withdraw_record(subject, "Ana".into())).expect("a withdrawal").len()
    }

    pub(crate) fn try_act(&self, request: &Request, act: Act) -> Result<(), OfficeError> {
        block_on(self.0.decide(request, act))
    }

    pub(crate) fn prepare(&self, request: &Request, decision: Decision) {
        self.try_act(request, act(decision)).expect("a decision");
    }

    pub(crate) fn publish(&self, request: &Request, decision: Decision) {
        self.prepare(request, decision);
        block_on(self.0.publish(&request.locator()));
    }

    pub(crate) fn round(&self, round: PublishScope) {
        block_on(self.0.publish_due(round));
    }

    pub(crate) fn release(&self, request: &Request) -> Release {
        self.0.register().get(&request.locator()).expect("a release").clone()
    }

    pub(crate) fn shows(&self, request: &Request) -> Publication {
        self.release(request).publication(&self.0.live_keys())
    }
}

pub(crate) fn act(decision: Decision) -> Act {
    Act { decision, subject: Some(subject()), clerk: "Ana".into(), over: None }
}

pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
