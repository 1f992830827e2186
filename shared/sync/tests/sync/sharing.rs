//! Work that reaches colleagues, and work that is erased.

use attest::encoding::Hash;
use futures_executor::block_on;
use rand_core::Rng;
use sync::{SyncError, host::MemoryHost};

use crate::office::{Computer, office, rng, stored, sync_all};

#[test]
fn random_work_with_outages_ends_alike_with_nothing_lost() {
    for seed in 0..8 {
        let (host, all) = office();
        let (mut random, mut written) = (rng(&seed.to_string()), Vec::new());
        for step in 0..60 {
            let [who, what, item] = [3, 6, 4].map(|choices| random.next_u32() % choices);
            let (computer, item) = (&all[who as usize], format!("case {item}"));
            match what {
                0..3 => {
                    computer.write(&item, &step.to_string());
                    written.push((item, step.to_string()));
                }
                3 => host.is_down.set(!host.is_down.get()),
                _ if host.is_down.get() => {
                    assert_eq!(computer.try_sync(&host), Err(SyncError::Unreachable));
                }
                _ => computer.sync(&host),
            }
        }
        host.is_down.set(false);
        sync_all(&host, &all);
        for computer in &all {
            assert_eq!(computer.items, all[0].items, "seed {seed}");
            assert!(written.iter().all(|(item, word)| computer.words(item).contains(word)));
            assert!(!computer.overview().has_unsent_work);
        }
    }
}

#[test]
fn work_from_before_the_team_is_shared_from_both_sides() {
    let (host, dana, lee) =
        (MemoryHost::default(), Computer::founder("Dana"), Computer::new("Lee"));
    for number in 0..250 {
        dana.items.borrow_mut().insert(format!("case {number}"), ["Dana's".into()].into());
    }
    lee.items.borrow_mut().insert("case 7".into(), ["Lee's".into()].into());
    dana.admit(&host, &lee);
    let both = [dana, lee];
    sync_all(&host, &both);
    assert_eq!(both[0].items, both[1].items);
    assert_eq!((both[1].items.borrow().len(), both[0].words("case 7").len()), (250, 2));
}

#[test]
fn work_is_unsent_until_the_host_has_shown_it_back() {
    let (host, [dana, ..]) = office();
    dana.write("case", "a note");
    host.is_down.set(true);
    assert_eq!(dana.try_sync(&host), Err(SyncError::Unreachable));
    assert!(dana.overview().has_unsent_work);
    host.is_down.set(false);
    dana.sync(&host);
    assert!(!dana.overview().has_unsent_work);
}

#[test]
fn a_sync_with_nothing_new_is_one_small_call() {
    let (host, all) = office();
    for computer in &all {
        computer.write("case", &computer.name);
    }
    sync_all(&host, &all);
    host.traffic.take();
    all[1].sync(&host);
    let traffic = host.traffic.take();
    assert!(matches!(traffic[..], [(..400, ..400)]), "{traffic:?}");
}

#[test]
fn the_host_stores_no_name_and_no_word() {
    let (host, all) = office();
    all[1].write("case Quintanilla", "Marisol");
    all[1].set_file("case Quintanilla", b"Pay stub", true);
    sync_all(&host, &all);
    let has = |word: &str| {
        let objects = host.objects.borrow();
        let is_in = |bytes: &[u8]| bytes.windows(word.len()).any(|it| it == word.as_bytes());
        objects.iter().any(|(name, bytes)| name.contains(word) || is_in(bytes))
    };
    let file = Hash::of("Pay stub").to_string();
    for word in ["Quintanilla", "Marisol", "Pay stub", "Whitlock", "Okafor", "Haddad", &file] {
        assert!(!has(word), "{word}");
    }
    assert!(has(&all[1].overview().me.to_string()), "the search finds what is there");
}

#[test]
fn deleting_an_item_destroys_its_key_and_wins_over_a_colleagues_edit() {
    let (host, all) = office();
    let [dana, lee, _] = &all;
    dana.write("case", "first");
    dana.set_file("case", b"Pay stub", true);
    dana.write("other", "kept");
    sync_all(&host, &all);
    assert_eq!((stored(&host, "/keys/").len(), stored(&host, "/files/").len()), (2, 1));

    dana.delete("case");
    lee.write("case", "too late");
    lee.sync(&host);
    lee.write("case", "later still");
    sync_all(&host, &all);
    assert_eq!((stored(&host, "/keys/").len(), stored(&host, "/files/").len()), (1, 0));
    let newcomer = Computer::new("Noor");
    dana.admit(&host, &newcomer);
    newcomer.sync(&host);
    for computer in all.iter().chain([&newcomer]) {
        assert_eq!(computer.items.borrow().keys().collect::<Vec<_>>(), ["other"]);
    }
}

#[test]
fn an_item_that_is_brought_back_starts_afresh_for_everyone() {
    let (host, all) = office();
    all[0].write("case", "old");
    sync_all(&host, &all);
    all[0].delete("case");
    all[0].write("case", "new");
    sync_all(&host, &all);
    assert!(all.iter().all(|computer| computer.words("case") == ["new"]));
}

#[test]
fn a_file_is_fetched_when_it_is_wanted_and_leaves_the_host_when_it_is_removed() {
    let (host, all) = office();
    let file: Vec<u8> = (0..2_000_100_u32).map(|it| it.to_le_bytes()[1]).collect();
    let fetch = || block_on(all[1].team.fetch_file(&host, "case", Hash::of(&file)));
    all[0].set_file("case", &file, true);
    sync_all(&host, &all);
    assert_eq!(stored(&host, "/files/").len(), 2);
    assert!(fetch().unwrap() == file);

    all[2].set_file("case", &file, false);
    sync_all(&host, &all);
    assert_eq!(fetch().err(), Some(SyncError::FileMissing));
}

#[test]
fn an_item_that_cannot_be_shared_is_named_and_holds_up_no_other() {
    let (host, [dana, lee, _]) = office();
    dana.write("damaged", "lost");
    dana.write("huge", &"x".repeat(10_000_001));
    dana.write("sound", "shared");
    let mut problems = dana.try_sync(&host).unwrap();
    problems.sort();
    assert_eq!(problems, ["It is damaged.", "huge has over 10 MB of changes, too much to share."]);
    assert!(dana.overview().has_unsent_work);
    lee.sync(&host);
    assert_eq!(lee.items.borrow().keys().collect::<Vec<_>>(), ["sound"]);
}
