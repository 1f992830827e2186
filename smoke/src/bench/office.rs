//! Sharing in an office of 20 members and 20,000 cases. Two members are browsers. The others run
//! the same code natively, wrote the cases between them, and ask the host for news as a page does.

use std::{
    cell::RefCell,
    time::{Duration, Instant},
};

use anyhow::{Context, bail, ensure};
use attest::{
    encoding::{Hash, to_json},
    request::CaseId,
};
use casework::caseload::Office;
use futures_util::future::try_join_all;
use screening::ledger::Actor;
use smoke::{
    Result, Sites,
    case_file::CaseFile,
    team::{Caseworker, DELIVERED},
};
use sync::{
    JoinRequest, Membership, RecoveryKey, Role, Team, TeamKey,
    protocol::{Link, PATH},
};
use tokio::time::sleep;
use vault::{
    memory::MemoryRecords,
    records::{Batch, Records},
};

use crate::{cases::new_folder, median};

const NATIVE_MEMBERS: usize = 18;
const CASES: usize = 20_000;
/// At this rate, the older cases' requests have expired.
const CASES_A_DAY: i64 = 40;
const ROUNDS: u64 = 15;
const POLL: Duration = Duration::from_secs(2);

/// Keeps the size of each call and of its reply.
struct Host {
    client: reqwest::Client,
    url: String,
    traffic: RefCell<Vec<(usize, usize)>>,
}

impl Link for Host {
    async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
        let request =
            self.client.post(&self.url).header("Content-Type", "application/octet-stream");
        let response = request.body(call.to_vec()).send().await.ok()?;
        let (status, body) = (response.status().as_u16(), response.bytes().await.ok()?);
        self.traffic.borrow_mut().push((call.len(), body.len()));
        Some((status, body.into()))
    }
}

struct Member {
    cases: CaseFile,
    team: Team<MemoryRecords>,
}

impl Member {
    fn new() -> Self {
        let cases = CaseFile::empty();
        Self { team: Team::new(cases.store.records().clone(), || Hash(rand::random())), cases }
    }

    /// What arrives is checked and then dropped, since nobody here reads it.
    async fn exchange(&self, host: &Host) -> Result<()> {
        self.team.exchange(host, &self.cases.store).await?;
        self.cases.store.records().commit(Batch::new().delete_prefix("team/arrived/")).await?;
        Ok(())
    }

    async fn admit(&self, host: &Host, JoinRequest { card, name, .. }: JoinRequest) -> Result<()> {
        Ok(self.team.change_roster(host, &|it| it.admit(card, &name, Role::Member)).await?)
    }
}

pub(crate) async fn run() -> Result<()> {
    let sites = Sites::production()?;
    let url = sites.url("broker", PATH);
    let host = Host { client: smoke::http()?, url, traffic: RefCell::default() };
    let (team, members, case) = fill(&sites, &host).await?;

    let mut browsers = Vec::new();
    for name in ["Writer", "Reader"] {
        let caseworker = Caseworker::alone(&sites).await?;
        let page = caseworker.page();
        page.goto(&sites.url("broker", &format!("/#/team/join/{}", team.code()))).await?;
        page.fill("Your name", name).await?;
        page.press("Ask to join").await?;
        let reply = page.within("group", "Reply").wait_for_text("/#/team/").await?;
        members[0]
            .admit(&host, reply.split_whitespace().next().context("no link")?.parse()?)
            .await?;
        browsers.push(caseworker);
    }
    let start = Instant::now();
    for caseworker in &browsers {
        // It takes longer than the harness would wait, and a page that is left alone would lock.
        while !caseworker.page().within("group", "Sharing").text().await?.contains(DELIVERED) {
            ensure!(start.elapsed() < Duration::from_mins(30), "a browser never caught up");
            caseworker.page().click("heading", "Team").await?;
            sleep(POLL).await;
        }
        caseworker.page().goto(&sites.url("broker", &format!("/#/case/{case}/follow-up"))).await?;
    }
    println!(
        "Two new computers at once took in all cases in {:.0} s.\n",
        start.elapsed().as_secs_f64()
    );

    let keep_polling = async |member: &Member| -> Result<()> {
        loop {
            member.exchange(&host).await?;
            sleep(POLL).await;
        }
    };
    let times = tokio::select! {
        times = time_changes(&browsers[0], &browsers[1]) => times?,
        stopped = try_join_all(members.iter().map(keep_polling)) => bail!("{:?}", stopped.err()),
    };
    members[1].exchange(&host).await?;
    host.traffic.take();
    members[1].exchange(&host).await?;
    let [(sent, received)] = host.traffic.take()[..] else {
        bail!("an idle sync was not one call")
    };
    let slowest = times.iter().copied().fold(0.0, f64::max);
    println!("| With 20 members and {CASES} cases | |\n|---|--:|");
    println!("| A sync with nothing new | one call of {sent} bytes, and a reply of {received} |");
    println!(
        "| A note reaches a colleague's open case, median of {ROUNDS} | {:.1} s |",
        median(times)
    );
    println!("| The slowest of those | {slowest:.1} s |");
    ensure!(slowest <= 5.0, "a change took over 5 s");
    Ok(())
}

/// Gives the team, its members, who are up to date, and one of their cases.
async fn fill(sites: &Sites, host: &Host) -> Result<(TeamKey, Vec<Member>, CaseId)> {
    let members: Vec<_> = (0..NATIVE_MEMBERS).map(|_| Member::new()).collect();
    members[0].team.start(&RecoveryKey::generate(&mut rand::rng()), "Supervisor").await?;
    let Membership::Member(team) = members[0].team.overview("").await?.membership else {
        bail!("the team was not started");
    };
    let file = sites.folder("broker").with_file_name("team.json");
    std::fs::write(&file, to_json(&team))?;
    site::folder::publish_team(&sites.folder("broker"), &file, false)?;
    for member in &members[1..] {
        member.team.ask_to_join(team, "Caseworker").await?;
        if let Membership::Joining(request) = member.team.overview("").await?.membership {
            members[0].admit(host, request).await?;
        }
    }
    let rules = sites.rules()?;
    let book = rules.book(rules.pack());
    let office = Office::of(&members[0].team.overview("").await?);
    for number in 0..CASES {
        let store = &members[number % NATIVE_MEMBERS].cases.store;
        let folder = new_folder(&book, number.try_into()?, CASES_A_DAY)?;
        let id = folder.case.id.clone();
        store.add(folder).await?;
        let owner = office.assign(office.people()[number % NATIVE_MEMBERS].person);
        store.open(&id).await?.0.set_fields(Actor::Caseworker, owner).await?;
    }
    for member in members.iter().chain(&members) {
        member.exchange(host).await?;
    }
    let case = members[0].cases.store.ids().await?.swap_remove(0);
    Ok((team, members, case))
}

/// From the writer's click until the reader's page shows the note, in seconds.
async fn time_changes(writer: &Caseworker, reader: &Caseworker) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    for round in 0..ROUNDS {
        let note = format!("Note number {round}.");
        writer.page().fill("New note", &note).await?;
        // Each round starts at another point between two of the reader's polls.
        sleep(Duration::from_millis(round * 2000 / ROUNDS)).await;
        let start = Instant::now();
        writer.page().press("Add note").await?;
        reader.page().wait_for_text(&note).await?;
        times.push(start.elapsed().as_secs_f64());
    }
    Ok(times)
}
