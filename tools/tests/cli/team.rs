//! The host's side of a team: whom it serves, and its limits.

use std::cell::{Cell, RefCell};

use attest::encoding::{Hash, to_json};
use reqwest::header::CONTENT_TYPE;
use sync::{
    Contents, Membership, RecoveryKey, Role, SyncError, Team, TeamKey, Work, outbox,
    protocol::{CALLS_PER_MINUTE, LARGEST_CALL, Link, PATH},
};
use vault::{
    memory::MemoryRecords,
    records::{Batch, Records},
};

use crate::office::{Office, http, mentions};

/// Calls these origins in turn.
pub(crate) struct Hosts(reqwest::Client, Vec<String>, Cell<usize>);

impl Hosts {
    pub(crate) fn at(origins: &[String]) -> Self {
        Self(http(), origins.to_vec(), Cell::new(0))
    }
}

impl Link for Hosts {
    async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
        let origin = &self.1[self.2.replace(self.2.get() + 1) % self.1.len()];
        let request = self.0.post(format!("{origin}{PATH}")).body(call.to_vec());
        let response =
            request.header(CONTENT_TYPE, "application/octet-stream").send().await.ok()?;
        Some((response.status().as_u16(), response.bytes().await.ok()?.into()))
    }
}

/// A member whose work is one item, named after them.
pub(crate) struct Member {
    pub team: Team<MemoryRecords>,
    records: MemoryRecords,
    name: String,
    notes: RefCell<Vec<Vec<u8>>>,
}

impl Work for Member {
    async fn names(&self) -> Result<Vec<String>, String> {
        Ok(Vec::new())
    }

    async fn contents(&self, _: &str) -> Result<Contents, String> {
        let mut contents = Contents::default();
        contents.facts.clone_from(&self.notes.borrow());
        Ok(contents)
    }
}

impl Member {
    pub(crate) fn new(name: &str) -> Self {
        let records = MemoryRecords::default();
        let team = Team::new(records.clone(), || Hash(rand::random()));
        Self { team, records, name: name.into(), notes: RefCell::default() }
    }

    /// Starts a team, and saves its key as `team.json`.
    pub(crate) async fn founder(office: &Office) -> Self {
        let member = Self::new("Dana");
        member.team.start(&RecoveryKey::generate(&mut rand::rng()), "Dana").await.unwrap();
        office.write("team.json", to_json(&member.team_key().await));
        member
    }

    async fn team_key(&self) -> TeamKey {
        let overview = self.team.overview("").await.unwrap();
        let Membership::Member(team) = overview.membership else { panic!("no team") };
        team
    }

    pub(crate) async fn admit(&self, hosts: &Hosts, name: &str) -> Self {
        let newcomer = Self::new(name);
        newcomer.team.ask_to_join(self.team_key().await, name).await.unwrap();
        let card = newcomer.team.identity().await.unwrap().card();
        self.team.change_roster(hosts, &|it| it.admit(card, name, Role::Member)).await.unwrap();
        newcomer
    }

    pub(crate) async fn write(&self, note: &str) {
        self.notes.borrow_mut().push(note.into());
        let mut batch = Batch::new();
        outbox::changed(&self.name, &mut batch);
        self.records.commit(&batch).await.unwrap();
    }

    pub(crate) async fn delete_notes(&self) {
        let mut batch = Batch::new();
        outbox::deleted(&self.records, &self.name, &mut batch).await.unwrap();
        self.records.commit(&batch).await.unwrap();
    }

    pub(crate) async fn sync(&self, hosts: &Hosts) -> Result<(), SyncError> {
        self.team.exchange(hosts, self).await.map(drop)
    }

    /// How many of its colleagues' notes have come.
    pub(crate) async fn notes_received(&self) -> usize {
        let mut notes = 0;
        for ticket in self.team.arrivals().await.unwrap() {
            notes += self.team.arrival(&ticket).await.unwrap().unwrap().facts.len();
        }
        notes
    }
}

fn broker() -> Office {
    let office = Office::new();
    office.run("init");
    office.run("build --site broker");
    office
}

#[tokio::test]
async fn a_host_keeps_the_published_team_alone_and_through_a_rebuild() {
    let office = broker();
    let (dana, host) = (Member::founder(&office).await, office.serve("host dist/broker --port 0"));
    let hosts = Hosts::at(std::slice::from_ref(&host.origin));
    dana.write("a note").await;
    assert_eq!(dana.sync(&hosts).await, Err(SyncError::NoHost));
    office.run("publish dist/broker --team team.json");
    dana.sync(&hosts).await.unwrap();
    let lee = dana.admit(&hosts, "Lee").await;

    let stranger = Member::founder(&office).await;
    assert_eq!(stranger.sync(&hosts).await, Err(SyncError::NoHost));
    mentions(
        &office.refuses("publish dist/broker --team team.json"),
        &["another team", "--replace-team"],
    );
    mentions(&office.refuses("publish dist/broker --team attestry.toml"), &["is not a team.json"]);
    let first = format!("/.team/teams/{}/log/000000000001", dana.team_key().await.code());
    assert!(office.path(&format!("dist/broker{first}")).exists());
    assert_eq!(http().get(host.origin.clone() + &first).send().await.unwrap().status(), 404);

    drop(host);
    office.run("build --site broker");
    let host = office.serve("host dist/broker --port 0");
    let hosts = Hosts::at(std::slice::from_ref(&host.origin));
    lee.sync(&hosts).await.unwrap();
    assert_eq!(lee.notes_received().await, 1);
    office.run("publish dist/broker --team team.json --replace-team");
    stranger.sync(&hosts).await.unwrap();
    assert_eq!(lee.sync(&hosts).await, Err(SyncError::NoHost));
}

#[tokio::test]
async fn a_call_that_is_too_large_too_frequent_or_no_call_is_refused_with_the_reason() {
    struct Recording<'a>(&'a Hosts, RefCell<Vec<u8>>);
    impl Link for Recording<'_> {
        async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
            self.1.replace(call.into());
            self.0.post(call).await
        }
    }
    let office = broker();
    let (dana, host) = (Member::founder(&office).await, office.serve("host dist/broker --port 0"));
    office.run("publish dist/broker --team team.json");
    let hosts = Hosts::at(std::slice::from_ref(&host.origin));
    let reply = async |call: &[u8]| {
        let (status, body) = hosts.post(call).await.unwrap();
        format!("{status} {}", String::from_utf8_lossy(&body))
    };
    mentions(&reply(b"hello").await, &["400"]);
    mentions(&reply(&vec![1; LARGEST_CALL + 1]).await, &["413", "16 MB at most"]);
    let as_text = http().post(host.origin.clone() + PATH).body("hello").send().await.unwrap();
    assert_eq!(as_text.status(), 415);

    let recording = Recording(&hosts, RefCell::default());
    dana.team.exchange(&recording, &dana).await.unwrap();
    let (poll, mut last) = (recording.1.take(), String::new());
    // The minute may end once on the way.
    for _ in 0..=2 * CALLS_PER_MINUTE {
        last = reply(&poll).await;
        if !last.starts_with("200") {
            break;
        }
    }
    mentions(&last, &["429", "1200 calls a minute"]);
}
