//! Two clerks and their host take random steps. A model beside them knows only who has heard of
//! which withdrawal, and from that says which releases must end up withdrawn.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use attest::{
    keys::{self, KeySet},
    release::{self, Contents, Decision, Grant, ReleaseFile},
    request::{Request, RequestSecret},
};
use futures_executor::block_on;
use issuer::{
    keyring::Keyring,
    office::PublishScope,
    register::{Act, Publication, Subject},
};
use proptest::{prelude::*, sample::Index};
use screening::site::Publishing::{self, Files, Put};

use crate::world::{Clerk, Host, act, granted, now, request, seeded, subject};

/// The first two requests are one household's, and the last is another's.
const HOUSEHOLD_OF: [usize; 3] = [0, 0, 1];

#[derive(Debug, Clone, Copy)]
enum Step {
    Grant(usize),
    Narrow(usize),
    Decline(usize),
    /// Grants over whatever a colleague has published, having been told of it.
    Overrule(usize),
    Withdraw(usize),
    WithdrawRecord(usize),
    Search,
    Publish(PublishScope),
    Save,
    Merge,
    Rotate,
    Compromise(Index),
    PublishKeys,
    /// `attestry publish` on any archive saved so far.
    Deploy(Index),
    /// Unpacks such an archive over the site's folder, whatever is there.
    Unpack(Index),
    Outage(bool),
    /// The site goes back to any earlier state, keys included.
    RollBack(Index),
}

fn step() -> impl Strategy<Value = Step> {
    let case = || 0..HOUSEHOLD_OF.len();
    prop_oneof![
        5 => case().prop_map(Step::Grant),
        3 => case().prop_map(Step::Narrow),
        2 => case().prop_map(Step::Decline),
        2 => case().prop_map(Step::Overrule),
        3 => case().prop_map(Step::Withdraw),
        1 => (0..2_usize).prop_map(Step::WithdrawRecord),
        2 => Just(Step::Search),
        5 => Just(Step::Publish(PublishScope::Queue)),
        2 => Just(Step::Publish(PublishScope::Withdrawals)),
        3 => Just(Step::Save),
        3 => Just(Step::Merge),
        1 => Just(Step::Rotate),
        1 => any::<Index>().prop_map(Step::Compromise),
        2 => Just(Step::PublishKeys),
        3 => any::<Index>().prop_map(Step::Deploy),
        1 => any::<Index>().prop_map(Step::Unpack),
        2 => prop::bool::weighted(0.4).prop_map(Step::Outage),
        2 => any::<Index>().prop_map(Step::RollBack),
    ]
}

/// Withdrawals are known by the number of the step that made them.
#[derive(Default)]
struct Model {
    known_to: [BTreeSet<usize>; 2],
    /// For each request, the withdrawals that no clerk has knowingly decided over.
    in_force: [BTreeSet<usize>; 3],
    is_decided: [bool; 3],
    was_ever_withdrawn: [bool; 3],
}

impl Model {
    fn withdraw(&mut self, who: usize, case: usize, number: usize) {
        self.known_to[who].insert(number);
        self.in_force[case].insert(number);
        self.is_decided[case] = true;
        self.was_ever_withdrawn[case] = true;
    }

    fn decide(&mut self, who: usize, case: usize) {
        self.in_force[case].retain(|number| !self.known_to[who].contains(number));
        self.is_decided[case] = true;
    }
}

struct Agency {
    host: Rc<Host>,
    clerks: [Clerk; 2],
    cases: [(Request, RequestSecret); 3],
    archives: Vec<Vec<ReleaseFile>>,
    past_sites: Vec<BTreeMap<String, Vec<u8>>>,
    model: Model,
}

fn household(number: usize) -> Subject {
    let other = || Subject { record_id: "R-7".into(), name: "Wei Flynn".into(), ..subject() };
    if number == 0 { subject() } else { other() }
}

fn narrowed() -> Decision {
    let data_as_of = now().day();
    Decision::Granted(Grant { answers: Vec::new(), not_on_record: Vec::new(), data_as_of })
}

impl Agency {
    fn new(publishing: Publishing) -> Self {
        let (host, ana) = Clerk::first(publishing);
        Self {
            host,
            clerks: [ana.colleague(), ana],
            cases: [request(), request(), request()],
            archives: vec![Vec::new()],
            past_sites: Vec::new(),
            model: Model::default(),
        }
    }

    fn take(&mut self, number: usize, who: usize, step: Step) {
        self.host.pass_a_minute();
        self.past_sites.push(self.host.files.borrow().clone());
        let clerk = &self.clerks[who];
        match step {
            Step::Grant(case) => self.decide(who, case, granted()),
            Step::Narrow(case) => self.decide(who, case, narrowed()),
            Step::Decline(case) => self.decide(who, case, Decision::Declined),
            Step::Overrule(case) => self.overrule(who, case),
            Step::Withdraw(case) => {
                let withdrawal = act_on(case, Decision::Withdrawn);
                clerk.try_act(&self.cases[case].0, withdrawal).expect("any desk can withdraw");
                self.model.withdraw(who, case, number);
            }
            Step::WithdrawRecord(record) => {
                clerk.withdraw_record(household(record));
                for (case, owner) in HOUSEHOLD_OF.into_iter().enumerate() {
                    if owner == record && self.model.is_decided[case] {
                        self.model.withdraw(who, case, number);
                    }
                }
            }
            Step::Search => {
                let found: Vec<_> = clerk.0.register().iter().map(|(at, _)| *at).collect();
                block_on(clerk.0.publish_each(&found));
            }
            Step::Publish(round) => clerk.round(round),
            Step::Save => self.archives.push(clerk.0.prepared_files()),
            Step::Merge => {
                clerk.merge(&self.clerks[1 - who]);
                let theirs = self.model.known_to[1 - who].clone();
                self.model.known_to[who].extend(theirs);
            }
            Step::Rotate => block_on(clerk.0.rotate_key()).expect("a key"),
            Step::Compromise(which) => {
                let ids: Vec<_> =
                    clerk.0.keyring().public_keys().map(keys::PublicKey::id).collect();
                block_on(clerk.0.mark_compromised(*which.get(&ids))).expect("a change of keys");
            }
            Step::PublishKeys => self.publish_keys(who),
            Step::Deploy(which) => self.host.publish(which.get::<Vec<_>>(&self.archives)),
            Step::Unpack(which) => {
                which.get(&self.archives).iter().for_each(|file| self.host.deploy(file));
            }
            Step::Outage(down) => self.host.down.set(down),
            Step::RollBack(which) => {
                self.host.files.replace(which.get(&self.past_sites).clone());
            }
        }
    }

    /// A desk with no key that may sign refuses, and then nothing was decided.
    fn decide(&mut self, who: usize, case: usize, decision: Decision) {
        if self.clerks[who].try_act(&self.cases[case].0, act_on(case, decision)).is_ok() {
            self.model.decide(who, case);
        }
    }

    fn overrule(&mut self, who: usize, case: usize) {
        let (clerk, request) = (&self.clerks[who], &self.cases[case].0);
        let Ok(over) = block_on(clerk.0.colleagues_file(request)) else { return };
        if clerk.try_act(request, Act { over, ..act_on(case, granted()) }).is_err() {
            return;
        }
        self.model.decide(who, case);
        if over.is_some() && self.opened(case, self.host.file(request)) == Some(Contents::Withdrawn)
        {
            self.model.in_force[case].clear();
        }
    }

    fn publish_keys(&self, who: usize) {
        self.host.serve_keys(&self.clerks[who].0.keyring().key_set(&self.host.keys()));
    }

    /// What a file says, whatever has become of the key that signed it.
    fn opened(&self, case: usize, file: Option<ReleaseFile>) -> Option<Contents> {
        let rings = self.clerks.each_ref().map(|clerk| clerk.0.keyring().clone());
        let keys = rings.iter().flat_map(Keyring::public_keys).cloned().collect();
        let keys = KeySet { keys, compromised: Vec::new() };
        let (request, secret) = &self.cases[case];
        file?.verify(&request.locator(), &keys).ok()?.open(secret).ok()
    }

    /// Whatever a desk calls live is what it last read from the host, under the keys it last read.
    fn check_that_live_is_true(&self, who: usize) {
        let clerk = &self.clerks[who];
        let read = clerk.0.environment().last_read.borrow();
        for (case, (request, _)) in self.cases.iter().enumerate() {
            let Some(held) = read.get(&release::path(&request.locator())) else { continue };
            let is_registered = clerk.0.register().get(&request.locator()).is_some();
            if !is_registered || clerk.shows(request) != Publication::Live {
                continue;
            }
            let file = ReleaseFile::from_bytes(held.clone().expect("a live file")).expect("a file");
            let served = read[keys::PATH].as_ref().expect("keys");
            let served: KeySet = serde_json::from_slice(served).expect("a key set");
            assert!(file.verify(&request.locator(), &served).is_ok(), "live under a dead key");
            let release = clerk.release(request);
            match (&release.standing().decision, self.opened(case, Some(file))) {
                (Decision::Granted(grant), Some(Contents::Granted { answers, .. })) => {
                    assert_eq!(grant.answers.len(), answers.len(), "another grant is live");
                }
                (Decision::Declined, Some(Contents::Declined))
                | (Decision::Withdrawn, Some(Contents::Withdrawn)) => {}
                (said, seen) => panic!("the desk calls {said:?} live, and has seen {seen:?}"),
            }
        }
    }

    /// The host comes back, the clerks swap backups, and each publishes what waits.
    fn settle(&mut self) {
        self.host.down.set(false);
        for who in [0, 1] {
            self.clerks[who].round(PublishScope::Withdrawals);
            self.clerks[who].merge(&self.clerks[1 - who]);
        }
        // Each clerk may have disowned the other's only key, and then both are told to make one.
        if self.clerks[1].0.keyring().signer(&self.host.keys()).is_none() {
            block_on(self.clerks[1].0.rotate_key()).expect("a key");
        }
        for who in [0, 1, 0, 1] {
            let clerk = &self.clerks[who];
            clerk.merge(&self.clerks[1 - who]);
            self.publish_keys(who);
            clerk.round(PublishScope::Withdrawals);
            self.host.publish(&clerk.0.prepared_files());
            clerk.round(PublishScope::Queue);
        }
    }

    fn check_the_end(&self) {
        // Publishing every old archive again, as a folder of downloads does, must undo nothing.
        self.archives.iter().for_each(|files| self.host.publish(files));
        for (case, asked) in self.cases.iter().enumerate() {
            if !self.model.in_force[case].is_empty() {
                assert_eq!(self.host.says(asked), "withdrawn", "request {case}");
                for clerk in &self.clerks {
                    assert!(clerk.release(&asked.0).standing().is_withdrawal());
                    assert_eq!(clerk.shows(&asked.0), Publication::Live);
                }
            } else if !self.model.was_ever_withdrawn[case] {
                assert_ne!(self.host.says(asked), "withdrawn", "request {case}");
            }
        }
    }
}

fn act_on(case: usize, decision: Decision) -> Act {
    Act { subject: Some(household(HOUSEHOLD_OF[case])), ..act(decision) }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn once_things_settle_no_withdrawn_release_answers_and_live_was_never_untrue(
        publishing in prop::sample::select(&[Put, Files][..]),
        steps in prop::collection::vec((0..2_usize, step()), 5..40),
    ) {
        let mut agency = Agency::new(publishing);
        for (number, (who, step)) in steps.into_iter().enumerate() {
            agency.take(number, who, step);
            agency.check_that_live_is_true(who);
        }
        agency.settle();
        agency.check_the_end();
    }
}
