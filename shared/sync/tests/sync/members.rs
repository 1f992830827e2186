//! Joining, being removed, and recovering a team.

use futures_executor::block_on;
use sync::{JoinRequest, Membership, RecoveryKey, Role, SyncError, TeamKey};

use crate::office::{Computer, office, recovery_key, rng, sync_all};

#[test]
fn a_stranger_with_the_invitation_gets_nothing() {
    let (host, [dana, ..]) = office();
    dana.write("case", "private");
    dana.sync(&host);
    let (stranger, before) = (Computer::new("Stranger"), host.objects.borrow().clone());
    stranger.write("case", "planted");
    stranger.ask(dana.team_key());
    assert_eq!(stranger.try_sync(&host), Err(SyncError::NotAdmitted));
    assert_eq!(stranger.words("case"), ["planted"]);
    assert!(*host.objects.borrow() == before);
}

#[test]
fn a_removed_member_is_told_so_and_neither_reads_nor_adds() {
    let (host, [dana, lee, samira]) = office();
    lee.write("case", "before");
    lee.sync(&host);
    dana.change_roster(&host, |roster| roster.remove(lee.id)).unwrap();
    samira.write("case", "after");
    samira.sync(&host);
    lee.write("case", "unwanted");

    assert_eq!(lee.try_sync(&host), Err(SyncError::Removed));
    assert_eq!(lee.overview().membership, Membership::Removed);
    assert_eq!(lee.words("case"), ["before", "unwanted"]);
    dana.sync(&host);
    assert_eq!(dana.words("case"), ["after", "before"]);
}

#[test]
fn a_removed_member_cannot_read_what_is_new_even_with_a_copy_of_it() {
    let (host, [dana, lee, _]) = office();
    let mut before = Vec::new();
    block_on(dana.team.write_file(&dana, &mut before)).unwrap();
    dana.change_roster(&host, |roster| roster.remove(lee.id)).unwrap();
    dana.write("case", "after");
    let mut after = Vec::new();
    block_on(dana.team.write_file(&dana, &mut after)).unwrap();

    // The new entries behind the old rosters, so that only the change of key is in the way.
    let rosters_end =
        |file: &[u8]| 23 + u32::from_be_bytes(file[19..23].try_into().unwrap()) as usize;
    let spliced = [&before[..rosters_end(&before)], &after[rosters_end(&after)..]].concat();
    assert_eq!(block_on(lee.team.read_file(&lee, &spliced[..])), Err(SyncError::Dropped));
    assert_eq!(block_on(lee.team.read_file(&lee, &after[..])), Err(SyncError::Removed));
    lee.merge();
    assert!(lee.items.borrow().is_empty());
}

#[test]
fn only_a_supervisor_changes_the_roster_and_one_always_remains() {
    let (host, [dana, lee, _]) = office();
    let (her, him) = (dana.overview().me, lee.overview().me);
    let refusal = |outcome: Result<(), SyncError>| outcome.unwrap_err().to_string();
    let promote = |roster: &mut sync::Roster| roster.set_role(him, Role::Supervisor);
    assert!(refusal(lee.change_roster(&host, promote)).starts_with("Only a supervisor"));
    assert!(refusal(dana.change_roster(&host, |it| it.remove(her))).contains("remove itself"));
    let step_down = |roster: &mut sync::Roster| roster.set_role(her, Role::Member);
    assert!(refusal(dana.change_roster(&host, step_down)).contains("needs a supervisor"));

    dana.change_roster(&host, promote).unwrap();
    lee.change_roster(&host, |roster| roster.set("days", Some(90))).unwrap();
    lee.change_roster(&host, |roster| roster.remove(her)).unwrap();
    assert_eq!(dana.change_roster(&host, |roster| roster.remove(him)), Err(SyncError::Removed));
    assert_eq!(lee.overview().roster.setting("days"), Some(90));
}

#[test]
fn a_second_computer_is_the_same_person() {
    let (host, [dana, ..]) = office();
    let (laptop, person) = (Computer::new("Laptop"), dana.overview().me);
    let card = laptop.ask(dana.team_key()).card;
    dana.change_roster(&host, |roster| roster.admit_computer(card, person).unwrap()).unwrap();
    laptop.sync(&host);
    let roster = laptop.overview().roster;
    assert_eq!((roster.members().len(), roster.people().len()), (4, 3));
    assert!(roster.is_supervisor(card.id()));
}

#[test]
fn the_printed_key_alone_recovers_everything() {
    let (host, all) = office();
    all[2].write("case", "before a removal");
    sync_all(&host, &all);
    all[0].change_roster(&host, |roster| roster.remove(all[2].id)).unwrap();
    all[1].write("case", "after it");
    all[1].sync(&host);

    let fresh = Computer::new("New computer");
    let other = RecoveryKey::generate(&mut rng("another team"));
    let refusal = block_on(fresh.team.recover(&host, &other, "Dana Whitlock")).unwrap_err();
    assert!(refusal.to_string().contains("no team with that recovery key"), "{refusal}");
    let typed = recovery_key().to_string().to_lowercase().replace('-', " ").replace('0', "o");
    block_on(fresh.team.recover(&host, &typed.parse().unwrap(), "Dana Whitlock")).unwrap();
    fresh.sync(&host);
    assert_eq!(fresh.words("case"), ["after it", "before a removal"]);
    assert_eq!(fresh.overview().roster.people().len(), 2);
    fresh.change_roster(&host, |roster| roster.remove(all[0].id)).unwrap();
    all[1].sync(&host);
}

#[test]
fn a_mistyped_key_or_link_is_refused_with_the_cause() {
    let key = recovery_key().to_string();
    let cause = |typed: &str| typed.parse::<RecoveryKey>().err().unwrap().to_string();
    assert!(cause(&key[5..]).contains("eight groups"));
    let swapped = if key.starts_with('7') { '8' } else { '7' };
    assert!(cause(&format!("{swapped}{}", &key[1..])).contains("mistyped"));

    let team = Computer::founder("Dana").team_key();
    let reply = Computer::new("Lee").ask(team);
    let (code, (start, end)) =
        (team.code(), (reply.code()[..40].to_owned(), reply.code()[40..].to_owned()));
    assert_eq!(format!(" <https://office.example/#/team/join/{code}>\n").parse(), Ok(team));
    assert_eq!(format!("https://office.example/#/team/admit/{start}\r\n{end}").parse(), Ok(reply));
    assert!(code[1..].parse::<TeamKey>().is_err() && start.parse::<JoinRequest>().is_err());
}

#[test]
fn the_short_code_changes_with_the_team_the_keys_and_the_name() {
    let team = Computer::founder("Dana").team_key();
    let (reply, other) = (Computer::new("Lee").ask(team), Computer::new("Noor").ask(team));
    let mut variants = [reply.clone(), reply.clone(), reply.clone()];
    variants[0].card = other.card;
    variants[1].name = other.name;
    variants[2].team = "0".repeat(64).parse().unwrap();
    assert_eq!(reply.short_code().len(), "XXXX-XXXX-XXXX".len());
    assert!(variants.iter().all(|it| it.short_code() != reply.short_code()));
}

#[test]
fn a_computer_that_has_left_joins_again_with_new_keys() {
    let (host, [dana, lee, _]) = office();
    let first = lee.overview().me;
    block_on(lee.team.leave()).unwrap();
    lee.write("case", "while away");
    dana.admit(&host, &lee);
    lee.sync(&host);
    dana.sync(&host);
    assert_ne!(lee.overview().me, first);
    assert_eq!(dana.words("case"), ["while away"]);
}

#[test]
fn the_host_gives_not_even_ciphertext_to_a_stranger_or_a_removed_member() {
    const LONG: usize = 50_000;
    let (host, [dana, lee, samira]) = office();
    let stranger = Computer::new("Stranger");
    stranger.ask(dana.team_key());
    dana.change_roster(&host, |roster| roster.remove(lee.id)).unwrap();
    dana.write("case", &"x".repeat(LONG));
    dana.sync(&host);
    let is_given_the_entry = |computer: &Computer| {
        host.traffic.take();
        _ = computer.try_sync(&host);
        host.traffic.take().iter().any(|&(_, reply)| reply > LONG)
    };
    assert_eq!([&stranger, &lee, &samira].map(is_given_the_entry), [false, false, true]);
}
