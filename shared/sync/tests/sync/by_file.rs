//! A team with no host.

use attest::encoding::Hash;
use futures_executor::block_on;
use sync::{RecoveryKey, Role, SyncError, host::MemoryHost, protocol::Link};

use crate::office::{Computer, recovery_key, rng, sync_all};

pub(crate) struct StaticSite;

impl Link for StaticSite {
    async fn post(&self, _: &[u8]) -> Option<(u16, Vec<u8>)> {
        Some((405, b"<h1>Not allowed</h1>".to_vec()))
    }
}

pub(crate) fn file_of(computer: &Computer) -> Vec<u8> {
    let mut file = Vec::new();
    block_on(computer.team.write_file(computer, &mut file)).unwrap();
    file
}

pub(crate) fn take_in(computer: &Computer, file: &[u8]) -> Result<(), SyncError> {
    let read = block_on(computer.team.read_file(computer, file));
    computer.merge();
    read.map(drop)
}

fn three() -> [Computer; 3] {
    let all = [Computer::founder("Dana"), Computer::new("Lee"), Computer::new("Samira")];
    all[0].write("case", "Dana's");
    all[0].set_file("case", b"Pay stub", true);
    for newcomer in &all[1..] {
        all[0].admit(&StaticSite, newcomer);
    }
    let first = file_of(&all[0]);
    for newcomer in &all[1..] {
        take_in(newcomer, &first).unwrap();
        newcomer.write("case", &format!("{}'s", newcomer.name));
    }
    all
}

#[test]
fn files_carry_everything_in_any_order_and_a_host_can_follow() {
    let all = three();
    let [dana, lee, samira] = &all;
    assert_eq!(dana.try_sync(&StaticSite), Err(SyncError::NoHost));
    let lees = file_of(lee);
    take_in(samira, &lees).unwrap();
    for file in [&file_of(samira), &lees, &lees] {
        take_in(dana, file).unwrap();
    }
    assert_eq!(dana.words("case"), ["Dana's", "Lee's", "Samira's"]);
    assert_eq!(lee.files, dana.files);

    let host = MemoryHost::default();
    sync_all(&host, &all);
    assert!(all.iter().all(|it| it.items == dana.items && !it.overview().was_rolled_back));
    assert!(block_on(lee.team.fetch_file(&host, "case", Hash::of("Pay stub"))).is_ok());
}

#[test]
fn the_wrong_file_or_half_of_one_is_refused_with_the_cause() {
    let [dana, lee, _] = three();
    let cause = |file: &[u8]| take_in(&dana, file).unwrap_err().to_string();
    let (file, stranger) = (file_of(&lee), Computer::new("Stranger"));
    assert!(cause(b"").contains("not a team file") && cause(b"{}").contains("not a team file"));
    assert!(cause(&file[..file.len() - 1]).contains("cut short"));
    block_on(stranger.team.start(&RecoveryKey::generate(&mut rng("other")), "Stranger")).unwrap();
    assert_eq!(cause(&file_of(&stranger)), "This belongs to another team.");
}

#[test]
fn without_a_host_only_one_computer_can_change_the_roster() {
    let [dana, lee, _] = three();
    let promoted = dana.change_roster(&StaticSite, |it| it.set_role(lee.id, Role::Supervisor));
    assert!(promoted.unwrap_err().to_string().starts_with("Without a host"));
}

#[test]
fn the_printed_key_and_a_file_recover_a_team() {
    let [_, lee, _] = three();
    let (fresh, file) = (Computer::new("New computer"), file_of(&lee));
    block_on(fresh.team.recover_from_file(&fresh, &file[..], &recovery_key(), "Dana")).unwrap();
    fresh.merge();
    assert_eq!(fresh.words("case"), ["Dana's", "Lee's"]);
    take_in(&lee, &file_of(&fresh)).unwrap();
    assert!(lee.overview().roster.is_supervisor(fresh.overview().me));
}
