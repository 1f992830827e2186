//! One request and the agency that answers it.

use attest::{
    calendar::{Day, Moment, Timestamp},
    encoding::Hash,
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    question::Question,
    release::{Decision, Grant, ReleaseFile},
    request::{CaseId, PackId, Request, RequestSecret, Scope, Terms},
    watch::{Memory, Source, Watch},
};
use proptest::test_runner::{Config, RngSeed};
use rand_chacha::{ChaCha8Rng, rand_core::SeedableRng};

pub(crate) fn seeded() -> Config {
    Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    }
}

pub(crate) fn day(text: &str) -> Day {
    text.parse().unwrap()
}

pub(crate) fn now() -> Timestamp {
    day("2026-12-25").start()
}

/// So many milliseconds after [`now`].
pub(crate) fn after(milliseconds: i64) -> Moment {
    Moment(Moment::from(now()).0 + milliseconds)
}

pub(crate) fn income(amount: i64) -> Question {
    format!("income_at_most({amount},2025)").parse().unwrap()
}

/// Income is over $43,280 and at most $70,073, and the assets are not on record.
pub(crate) fn grant() -> Decision {
    Decision::Granted(Grant {
        answers: vec![(income(43_280), false), (income(70_073), true)],
        not_on_record: vec!["assets_at_most(1000000)".parse().unwrap()],
        data_as_of: day("2026-12-01"),
    })
}

pub(crate) struct Exchange {
    pub ticket: Ticket,
    pub key: SigningKey,
    pub keys: KeySet,
    pub rng: ChaCha8Rng,
}

impl Exchange {
    pub(crate) fn new(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let (secret, public) = RequestSecret::generate(&mut rng);
        let request = Request {
            key: public,
            case_id: CaseId::random(&mut rng),
            agency: "revenue".into(),
            pack: PackId::new("massachusetts", &Hash::of("a pack")),
            terms: Terms::for_household(2, day("2026-12-25")),
            scope: Scope(0x1ff << 17),
            expires: now().plus_days(90),
            check: public.identity_check("José O'Brien", day("1982-05-17")),
        };
        let key = SigningKey::generate(1, &mut ChaCha8Rng::seed_from_u64(0));
        Self {
            ticket: Ticket { request, secret, memory: Memory::default() },
            keys: KeySet::of(&key),
            key,
            rng,
        }
    }

    pub(crate) fn seal(
        &mut self,
        decision: &Decision,
        previous: Option<&ReleaseFile>,
    ) -> ReleaseFile {
        ReleaseFile::seal(&self.ticket.request, decision, previous, &self.key, now(), &mut self.rng)
            .unwrap()
    }

    pub(crate) fn rotate(&mut self) {
        self.key = SigningKey::generate(self.key.public().generation() + 1, &mut self.rng);
        self.keys.keys.push(self.key.public().clone());
    }

    /// A frame that has just read each of `files` from the host.
    pub(crate) fn watch(&self, files: &[&ReleaseFile]) -> Watch {
        let mut watch = Watch::new(self.ticket.clone());
        for file in files {
            self.show(&mut watch, Source::Host, file, 0);
        }
        watch
    }

    pub(crate) fn show(&self, watch: &mut Watch, source: Source, file: &ReleaseFile, at: i64) {
        let _ = watch.observe(source, Some(file.as_bytes().to_vec()), &self.keys, after(at));
    }
}
