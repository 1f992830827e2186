//! Two hosts on a real S3 server.

use std::{
    cell::Cell,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Context;
use attest::{
    inbox::{Action, Progress},
    release::ReleaseFile,
};
use futures_util::{StreamExt, future::join_all, stream};
use sync::SyncError;

use crate::{
    host::{HOST, put, url},
    inbox::{Agency, deliver, household, progress, read_release, withdraw},
    object_store::{STORE, host_with_store, served},
    office::{Office, Serving, http},
    releases::{request, revenue, seal},
    s3::SeaweedFs,
    team::{Hosts, Member},
};

const PLACES: usize = 200;
const PLACES_AT_ONCE: usize = 25;
/// Of the five uploads for each place, when this many have been answered.
const KILL_AFTER: usize = 400;

fn installed() -> Option<PathBuf> {
    let weed = SeaweedFs::installed();
    if weed.is_none() {
        // Unlike `eprintln!`, this is shown when a test passes.
        writeln!(
            io::stderr(),
            "NOT RUN: a test of two hosts on SeaweedFS, which is not installed."
        )
        .unwrap();
    }
    weed
}

async fn host_on(store: &SeaweedFs, office: &Office) -> Serving {
    let start = || {
        let host = Serving::try_start(&mut host_with_store(office, &store.endpoint, STORE));
        host.with_context(|| office.read("log"))
    };
    store.once_ready(start).await.unwrap()
}

#[tokio::test]
async fn an_inbox_moves_to_the_store_and_two_hosts_share_it() {
    let Some(installed) = installed() else { return };
    let agency = Agency::new();
    let [(early, early_secret), (late, late_secret)] = [household(), household()];
    let alone = agency.office.serve(HOST);
    assert_eq!(deliver(&alone, &agency.seal(&early)).await, 200);
    assert_eq!(withdraw(&alone, &early, &early_secret).await, 200);
    drop(alone);

    let store = SeaweedFs::start(&installed, &agency.office.path("weed"), &[]).unwrap();
    let hosts = [host_on(&store, &agency.office).await, host_on(&store, &agency.office).await];
    assert_eq!(read_release(&hosts[1], &early).await, (410, early_secret.to_bytes()));
    let sealed = agency.seal(&late);
    let mut statuses = join_all(hosts.iter().map(|host| deliver(host, &sealed))).await;
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);

    agency.call(&hosts[0], Action::Fetch(vec![late.locator()])).await;
    assert_eq!(progress(&hosts[1], &late).await, Progress::Received);
    agency.call(&hosts[0], Action::Clear(vec![early.locator()])).await;
    assert_eq!(withdraw(&hosts[0], &late, &late_secret).await, 200);
    assert_eq!(read_release(&hosts[1], &late).await, (410, late_secret.to_bytes()));
    let listing = agency.list(&host_on(&store, &agency.office).await).await;
    assert_eq!(listing.waiting.iter().map(|it| it.locator).collect::<Vec<_>>(), [late.locator()]);
    assert_eq!(listing.withdrawn.len(), 2);
}

#[tokio::test]
async fn a_thousand_racing_uploads_to_two_hosts_lose_nothing_when_one_is_killed() {
    let Some(installed) = installed() else { return };
    let ((office, key), client) = (revenue(), http());
    let store = SeaweedFs::start(&installed, &office.path("weed"), &[]).unwrap();
    let (survivor, victim) = (host_on(&store, &office).await, host_on(&store, &office).await);
    let (origins, victim) =
        ([survivor.origin.clone(), victim.origin.clone()], Cell::new(Some(victim)));
    let answered = Cell::new(0);
    let upload = async |host: usize, file: &ReleaseFile| {
        let address = url(&survivor, file).replace(&origins[0], &origins[host % 2]);
        let status = put(&client, address, file.as_bytes()).await;
        if answered.replace(answered.get() + 1) == KILL_AFTER {
            drop(victim.take());
        }
        status
    };

    // Two clerks race to grant. Then they race to withdraw, while the winning grant is sent again.
    let race = async |place: usize| {
        let asked = request();
        let grants = [(); 2].map(|()| seal(&asked, None, &key));
        let granted =
            join_all(grants.iter().zip(place..).map(|(file, host)| upload(host, file))).await;
        let held = served(&client, &survivor, &grants[0]).await;
        let grant = winner(&grants, &granted, held.as_deref());

        let withdrawals = [(); 2].map(|()| seal(&asked, Some(grant), &key));
        let files = withdrawals.iter().chain([grant]);
        let withdrawn = join_all(files.zip(place..).map(|(file, host)| upload(host, file))).await;
        (withdrawals, withdrawn)
    };
    let outcomes: Vec<_> =
        stream::iter(0..PLACES).map(race).buffer_unordered(PLACES_AT_ONCE).collect().await;

    assert_eq!(answered.get(), 1000);
    let restarted = host_on(&store, &office).await;
    for (withdrawals, statuses) in &outcomes {
        winner(
            withdrawals,
            statuses,
            served(&client, &restarted, &withdrawals[0]).await.as_deref(),
        );
    }
    let statuses = || outcomes.iter().map(|(_, statuses)| statuses);
    assert!(statuses().any(|it| it[..2].contains(&409)), "no uploads collided");
    assert!(statuses().any(|it| it.contains(&0)), "the kill came too late");

    race_for_the_teams_log(&office, &survivor, restarted).await;
}

/// Members write at once through both hosts, and one host is killed halfway.
async fn race_for_the_teams_log(office: &Office, survivor: &Serving, victim: Serving) {
    const NOTES: usize = 12;
    let both = Hosts::at(&[survivor.origin.clone(), victim.origin.clone()]);
    let (direct, victim) =
        (Hosts::at(std::slice::from_ref(&survivor.origin)), Cell::new(Some(victim)));
    let dana = Member::founder(office).await;
    office.run("publish dist/revenue --team team.json");
    let mut writers = Vec::new();
    for name in ["Lee", "Samira", "Noor"] {
        writers.push(dana.admit(&both, name).await);
    }
    let lost_calls = Cell::new(0);
    let write = async |member: &Member| {
        for note in 0..NOTES {
            member.write(&note.to_string()).await;
            if note == NOTES / 2 {
                drop(victim.take());
            }
            if let Err(error) = member.sync(&both).await {
                assert_eq!(error, SyncError::Unreachable);
                lost_calls.set(lost_calls.get() + 1);
                member.sync(&direct).await.unwrap();
            }
        }
        assert!(!member.team.overview("").await.unwrap().was_rolled_back);
    };
    join_all(writers.iter().map(write)).await;
    assert!(lost_calls.get() > 0, "the kill came too late");

    // Dana reads only now, so she gets no note whose key has been erased from the store.
    writers[0].delete_notes().await;
    writers[0].sync(&direct).await.unwrap();
    dana.sync(&direct).await.unwrap();
    assert_eq!(
        (dana.notes_received().await, dana.team.arrivals().await.unwrap().len()),
        (2 * NOTES, 2)
    );
}

/// The one of two `rivals` that is `held`. The other must have been refused, or never answered.
#[track_caller]
fn winner<'a>(
    rivals: &'a [ReleaseFile; 2],
    statuses: &[u16],
    held: Option<&[u8]>,
) -> &'a ReleaseFile {
    let index = rivals.iter().position(|file| Some(file.as_bytes()) == held);
    let index = index.unwrap_or_else(|| panic!("neither file is published, after {statuses:?}"));
    assert!(
        matches!((statuses[index], statuses[1 - index]), (204, 409 | 0) | (0, 409)),
        "{statuses:?}"
    );
    &rivals[index]
}
