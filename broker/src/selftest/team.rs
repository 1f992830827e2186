//! The checks on sharing. An invented team shares the invented case through a host that is only in
//! memory. The site's own host is sent one call, which reads.

use std::{cell::RefCell, error::Error};

use attest::text::counted;
use casework::store::item_name;
use sync::{Membership, RecoveryKey, Role, SyncError, TeamKey, host::MemoryHost, protocol::Link};
use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;

use super::{
    planted::{self, CASEWORKER, VALUES, WORDS},
    report::{Check, Finding},
    sandbox::{Computer, Sandbox},
};
use crate::setup::setup;

/// An entry's object ends with its signature and that signature's length.
const SIGNATURE_BYTES: usize = 65;

const NO_HOST: Finding = Finding::Skipped("This site's host keeps no team's work.");

/// A host that keeps a copy of every call.
#[derive(Default)]
struct RecordingHost {
    host: MemoryHost,
    calls: RefCell<Vec<u8>>,
}

impl Link for RecordingHost {
    async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
        self.calls.borrow_mut().extend(call);
        self.host.post(call).await
    }
}

impl RecordingHost {
    /// The calls, and the name and contents of each object that it stored.
    fn all_it_has_seen(&self) -> Vec<u8> {
        let mut seen = self.calls.borrow().clone();
        for (name, bytes) in self.host.objects.borrow().iter() {
            seen.extend([name.as_bytes(), bytes].concat());
        }
        seen
    }

    /// Flips one bit of what each entry's author signed. Doing so again puts it right.
    fn alter_entries(&self) {
        for (name, bytes) in self.host.objects.borrow_mut().iter_mut() {
            if name.contains("/entries/") {
                let last_signed = bytes.len() - SIGNATURE_BYTES - 1;
                bytes[last_signed] ^= 1;
            }
        }
    }
}

pub(super) async fn check(sandbox: &Sandbox) -> [Check; 3] {
    let computers = [sandbox.computer.clone(), sandbox.other_computer.clone()];
    let job = start(computers, item_name(&sandbox.case.id));
    let [sent, altered, stranger] = Finding::or_stopped(async { job.await?.await }.await);
    [
        Check::new("A team sends its host nothing that it can read", sent),
        Check::new("A member refuses an altered entry", altered),
        Check::new("This site's host gives a stranger nothing", stranger),
    ]
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(records, fallible)]
fn start(computers: [Computer; 2], item: String) -> Result<Job<[Finding; 3]>, NotLoaded> {
    Ok(Box::pin(async move { findings(&computers, &item).await }))
}

/// `item` is the team's name for the case, which is on the first computer.
async fn findings(
    [first, second]: &[Computer; 2],
    item: &str,
) -> Result<[Finding; 3], Box<dyn Error>> {
    let (host, author, colleague) = (RecordingHost::default(), &first.team.team, &second.team.team);
    author.start(&RecoveryKey::generate(&mut web::rng()), CASEWORKER).await?;
    let Membership::Member(team) = author.overview("").await?.membership else {
        return Err("the team was not started.".into());
    };
    let stranger = call_as_stranger(second, team).await?;

    colleague.ask_to_join(team, "A colleague").await?;
    let card = colleague.identity().await?.card();
    author.change_roster(&host, &|roster| roster.admit(card, "A colleague", Role::Member)).await?;
    author.exchange(&host, &first.cases).await?;

    host.alter_entries();
    let is_refused = colleague.exchange(&host, &second.cases).await == Err(SyncError::Forged)
        && colleague.arrivals().await?.is_empty();
    host.alter_entries();
    colleague.exchange(&host, &second.cases).await?;
    let facts = colleague.arrival_for(item).await?.unwrap_or_default().facts.concat();
    planted::find(&[VALUES], &facts).ok_or("the case did not reach the colleague.")?;

    let seen = host.all_it_has_seen();
    let sent = Finding::unless(
        planted::find(&[WORDS, VALUES, &[CASEWORKER]], &seen)
            .map(|value| format!("The host could read “{value}”.")),
        format!(
            "An invented case reached a colleague. No planted text is in the {} that a stand-in host was sent and stored.",
            counted(seen.len(), "byte")
        ),
    );
    let altered = Finding::unless(
        (!is_refused).then(|| "The colleague did not refuse the entry as forged.".to_owned()),
        "With one bit changed it was refused as forged. Put right, it was taken in.".to_owned(),
    );
    Ok([sent, altered, stranger])
}

/// Asks the site's own host for its team's work, with a key that no roster has.
async fn call_as_stranger(stranger: &Computer, invented: TeamKey) -> Result<Finding, SyncError> {
    // A demonstration publishes no team's key, and serves any team.
    let served = match setup().site.demo {
        Some(_) => Some(invented),
        None => web::fetch::json(TeamKey::PATH).await,
    };
    let Some(served) = served else { return Ok(NO_HOST) };
    let team = &stranger.team.team;
    team.ask_to_join(served, "A stranger").await?;
    let outcome = team.exchange(&teamwork::Host, &stranger.cases).await;
    let was_answered = team.overview("").await?.has_host;
    team.leave().await?;
    Ok(match outcome {
        Err(SyncError::NotAdmitted) if !was_answered => {
            Finding::Passed("It refused a call to read, signed by a key in no roster.".into())
        }
        Err(SyncError::NoHost) => NO_HOST,
        Err(SyncError::Unreachable | SyncError::Refused(_)) => {
            Finding::Skipped("The host could not be reached, or did not consider the call.")
        }
        Err(error @ SyncError::Records(_)) => return Err(error),
        _ => Finding::Failed("The host answered a key that is in no roster.".into()),
    })
}
