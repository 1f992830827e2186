//! Cases that an office shares through its host.

use attest::{encoding::Hash, release::Decision};
use casework::{
    StorageError,
    caseload::Office,
    store::{CaseWriter, item_name, named_case},
};
use futures_executor::block_on;
use screening::{
    findings::ReleaseState,
    ledger::{Actor, Event},
    local::LocalFrames,
    screener::Screener,
};
use sync::{Membership, RecoveryKey, Role, Team, host::MemoryHost};
use vault::records::{Batch, Records};

use crate::{
    book,
    device::{Agencies, Device, Disk},
    folder, rng,
};

type Open = Screener<LocalFrames, CaseWriter<Disk>>;

struct Member {
    device: Device,
    team: Team<Disk>,
}

impl Member {
    fn new(name: &'static str) -> Self {
        let (device, count) = (Device::new(name), std::cell::Cell::new(0));
        let random = move || Hash::of(format!("{name} {}", count.replace(count.get() + 1)));
        Self { team: Team::new(device.disk().clone(), random), device }
    }

    /// Exchanges with the host, and merges what came into the store or into the `open` case.
    fn sync(&self, host: &MemoryHost, open: Option<&Open>) {
        block_on(async {
            let store = &self.device.store;
            assert_eq!(self.team.exchange(host, store).await.unwrap().problems, [""; 0]);
            let mut settled = Batch::new();
            for ticket in self.team.arrivals().await.unwrap() {
                let arrival = self.team.arrival(&ticket).await.unwrap().unwrap();
                if let Some(open) = open {
                    let merge = async || {
                        let ledger = open.store().take_in(&arrival.facts).await.unwrap();
                        Ok((open.store().folder().case.clone(), ledger))
                    };
                    open.take_in(merge).await.unwrap();
                } else {
                    store.take_in(&named_case(&arrival.name).unwrap(), &arrival).await.unwrap();
                }
                arrival.settle(&mut settled);
            }
            store.records().commit(&settled).await.unwrap();
        });
    }
}

/// Dana had the case before there was a team, and Lee has it through the team.
fn office() -> (MemoryHost, Member, Member) {
    let (host, dana, lee) = (MemoryHost::default(), Member::new("Dana"), Member::new("Lee"));
    block_on(async {
        dana.device.store.add(folder()).await.unwrap();
        dana.team.start(&RecoveryKey::generate(&mut rng(1)), "Dana").await.unwrap();
        let Membership::Member(team) = dana.team.overview("").await.unwrap().membership else {
            panic!("Dana has no team");
        };
        lee.team.ask_to_join(team, "Lee").await.unwrap();
        let card = lee.team.identity().await.unwrap().card();
        dana.team.change_roster(&host, &|it| it.admit(card, "Lee", Role::Member)).await.unwrap();
    });
    sync_both(&host, &dana, &lee);
    (host, dana, lee)
}

fn sync_both(host: &MemoryHost, dana: &Member, lee: &Member) {
    for member in [dana, lee, dana] {
        member.sync(host, None);
    }
}

fn asked(open: &Open) -> usize {
    open.findings().ledger().crossings().len()
}

#[test]
fn work_at_two_computers_ends_alike_and_a_disagreement_is_put_to_both() {
    let (host, dana, lee) = office();
    let mut agencies = Agencies::default();
    dana.device.screen(&mut agencies, Actor::Caseworker);
    lee.device.screen(&mut agencies, Actor::Assistant);
    dana.device.change(|folder| folder.applicant.address = "1 Elm St".into());
    lee.device.change(|folder| folder.applicant.address = "2 Oak St".into());
    lee.device.withdraw("health");
    sync_both(&host, &dana, &lee);

    assert_eq!(dana.device.copy(), lee.device.copy());
    assert_eq!(dana.device.copy().ledger().chains().len(), 2);
    assert_eq!((dana.device.conflicts().len(), lee.device.conflicts().len()), (1, 1));
    assert_eq!(dana.device.folder().last_seen("health"), ReleaseState::WithdrawnHere);
    host.traffic.take();
    sync_both(&host, &dana, &lee);
    assert_eq!(host.traffic.take().len(), 3, "what was merged is not sent back");
}

#[test]
fn an_open_case_takes_in_a_colleagues_answers_and_withdrawal_and_goes_on() {
    let (host, dana, lee) = office();
    let mut agencies = Agencies::default();
    dana.device.screen(&mut agencies, Actor::Caseworker);
    let open = lee.device.screener(&agencies);
    block_on(open.check_releases()).unwrap();
    dana.sync(&host, None);
    lee.sync(&host, Some(&open));
    let by_dana = asked(&open);
    assert!(by_dana > 0 && open.findings().answers().count() == by_dana);
    block_on(open.screen(&book().pack.program_names(), Actor::Caseworker)).unwrap();
    assert_eq!(asked(&open), by_dana, "nothing is asked twice");

    dana.device.withdraw("revenue");
    dana.sync(&host, None);
    lee.sync(&host, Some(&open));
    assert!(open.findings().answers().all(|it| it.envelope().agency != "revenue"));
    block_on(open.withdraw_here("housing")).unwrap();
    sync_both(&host, &lee, &dana);
    assert_eq!(dana.device.copy(), lee.device.copy());
}

#[test]
fn two_open_cases_that_see_a_release_differently_do_not_fill_the_ledger() {
    let (host, dana, lee) = office();
    let (mut granting, silent) = (Agencies::default(), Agencies::default());
    granting.grant(&dana.device.folder().case.requests["revenue"].ticket.request);
    let open = [(&dana, dana.device.screener(&granting)), (&lee, lee.device.screener(&silent))];
    let sightings = [(); 5].map(|()| {
        for (member, open) in &open {
            block_on(open.check_releases()).unwrap();
            member.sync(&host, Some(open));
        }
        let findings = open[0].1.findings();
        findings
            .ledger()
            .entries()
            .iter()
            .filter(|it| matches!(it.event, Event::Release(_)))
            .count()
    });
    assert_eq!(sightings[3], sightings[4], "{sightings:?}");
}

#[test]
fn what_a_colleague_hears_from_an_agency_is_news_here() {
    let (host, dana, lee) = office();
    let mut agencies = Agencies::default();
    let request = lee.device.folder().case.requests["revenue"].ticket.request.clone();
    agencies.decide(&request, &Decision::Declined);
    block_on(lee.device.screener(&agencies).check_releases()).unwrap();
    sync_both(&host, &dana, &lee);
    assert_eq!(block_on(dana.device.store.news(9)).unwrap().cases.len(), 1);
}

#[test]
fn a_colleagues_document_is_fetched_once_and_checked() {
    let (host, dana, lee) = office();
    let hash = block_on(dana.device.writer().add_blob(&b"Pay stub"[..])).unwrap();
    sync_both(&host, &dana, &lee);
    let id = &lee.device.id;
    let fetched = block_on(lee.team.fetch_file(&host, &item_name(id), hash)).unwrap();
    let read = |served: Vec<u8>| {
        let fetch = move |_, _| Box::pin(std::future::ready(Ok(served.clone()))) as _;
        let (store, mut file) = (lee.device.store.clone().fetching_blobs(fetch), Vec::new());
        let mut sink = |chunk: &[u8]| std::io::Write::write_all(&mut file, chunk);
        block_on(store.read_blob(id, hash, &mut sink)).map(|()| file)
    };
    assert_eq!(read(b"Another file".into()), Err(StorageError::Damaged));
    assert_eq!(read(fetched).unwrap(), b"Pay stub");
    assert_eq!(read(Vec::new()).unwrap(), b"Pay stub");
}

#[test]
fn deleting_a_case_erases_it_for_all_and_a_backup_does_not_undo_its_withdrawal() {
    let (host, dana, lee) = office();
    let backup = lee.device.export();
    dana.device.withdraw("health");
    sync_both(&host, &dana, &lee);
    block_on(dana.device.store.delete(&dana.device.id)).unwrap();
    sync_both(&host, &dana, &lee);
    let name = folder().applicant.name;
    for member in [&dana, &lee] {
        assert_eq!(block_on(member.device.store.ids()).unwrap(), []);
        assert!(member.device.dump().values().all(|record| !record.contains(&name)));
    }

    lee.device.import(&backup);
    sync_both(&host, &dana, &lee);
    assert_eq!(dana.device.folder().last_seen("health"), ReleaseState::WithdrawnHere);
}

#[test]
fn a_case_is_checked_in_the_background_by_its_owner_alone() {
    let (host, dana, lee) = office();
    let office_of = |member: &Member| Office::of(&block_on(member.team.overview("")).unwrap());
    let checked = || {
        [&dana, &lee].map(|it| block_on(it.device.store.to_check(&office_of(it))).unwrap().len())
    };
    assert_eq!(checked(), [1, 1], "a case without an owner falls to everyone");
    let to_lee = office_of(&dana).assign(office_of(&lee).my_person());
    block_on(dana.device.writer().set_fields(Actor::Caseworker, to_lee)).unwrap();
    sync_both(&host, &dana, &lee);
    assert_eq!(checked(), [0, 1]);
    lee.device.clock.set(lee.device.now().plus_days(400));
    assert_eq!(checked(), [0, 0]);
}
