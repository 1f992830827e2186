//! An open case: a frame that polls one granted release, and a workbench that asks it.

use std::rc::Rc;

use attest::{
    encoding::Hash,
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    question::Question,
    release::{Decision, Grant, ReleaseFile},
    request::{CaseId, PackId, Request, RequestSecret, Scope, Terms},
    watch::{Memory, POLL_MS, ReleaseStatus},
};
use futures_util::FutureExt;
use polling::{Host, Poller, Runtime};
use rand::{SeedableRng, rngs::StdRng};

use crate::network::{Simulated, today};

pub(crate) struct Sitting {
    pub network: Simulated,
    pub host: Rc<Host<Simulated>>,
    pub grant: ReleaseFile,
    pub key: SigningKey,
    poller: Rc<Poller<Simulated>>,
}

fn question() -> Question {
    "income_at_most(43280,2025)".parse().unwrap()
}

pub(crate) fn grant() -> Decision {
    Decision::Granted(Grant {
        answers: vec![(question(), true)],
        not_on_record: Vec::new(),
        data_as_of: today(),
    })
}

impl Sitting {
    pub(crate) fn open(network: &Simulated) -> Self {
        let rng = &mut StdRng::seed_from_u64(0);
        let (secret, public) = RequestSecret::generate(rng);
        let request = Request {
            key: public,
            case_id: CaseId::random(rng),
            agency: "revenue".into(),
            pack: PackId::new("massachusetts", &Hash::of("a pack")),
            terms: Terms::for_household(2, today()),
            scope: Scope(1),
            expires: today().start().plus_days(90),
            check: public.identity_check("Rosa Example", today()),
        };
        let key = SigningKey::generate(1, rng);
        let grant =
            ReleaseFile::seal(&request, &grant(), None, &key, today().start(), rng).unwrap();
        network.change(|state| {
            state.keys = KeySet::of(&key);
            state.file = Some(grant.as_bytes().to_vec());
        });
        let host = Host::new(network.clone());
        let poller = Poller::new(&host, Ticket { request, secret, memory: Memory::default() });

        let clock = network.clone();
        let on_timer = poller.clone();
        let keep_polling = async move {
            loop {
                clock.sleep(POLL_MS).await;
                let poller = on_timer.clone();
                clock.spawn(async move { poller.poll().await }.boxed_local());
            }
        };
        network.spawn(keep_polling.boxed_local());
        Self { network: network.clone(), host, grant, key, poller }
    }

    /// Puts a file that follows the grant on the host.
    pub(crate) fn publish(&self, decision: &Decision, key: &SigningKey) {
        let request = self.poller.watch().borrow().request().clone();
        self.network.change(|state| {
            let previous = Some(&self.grant);
            let file = ReleaseFile::seal(
                &request,
                decision,
                previous,
                key,
                today().start(),
                &mut state.rng,
            );
            state.file = Some(file.unwrap().as_bytes().to_vec());
        });
    }

    /// The release's state, as a frame gives it to the workbench.
    pub(crate) async fn state(&self) -> ReleaseStatus {
        if !self.poller.watch().borrow().is_fresh(self.network.now()) {
            self.poller.freshen().await;
        }
        self.poller.watch().borrow().status(self.network.now()).state
    }

    /// Whether the frame would give an answer at this instant.
    pub(crate) fn would_answer(&self) -> bool {
        self.poller.watch().borrow().answer(&question(), self.network.now()).is_ok()
    }

    /// Each state in turn that is seen in `seconds`, by a workbench that asks at uneven intervals
    /// and more often than the real one.
    pub(crate) async fn states_for(&self, seconds: u32) -> Vec<&'static str> {
        let start = self.network.now();
        let mut states = Vec::new();
        while self.network.since(start) < seconds * 1000 {
            states.push(match self.state().await {
                ReleaseStatus::Granted { .. } => "granted",
                ReleaseStatus::Withdrawn => "withdrawn",
                ReleaseStatus::Invalid => "invalid",
                ReleaseStatus::Unreachable if self.host.is_slow() => "slow",
                ReleaseStatus::Unreachable => "unreachable",
                other => panic!("{other:?}"),
            });
            self.network.sleep(self.network.random(1..=1000)).await;
        }
        states.dedup();
        states
    }
}
