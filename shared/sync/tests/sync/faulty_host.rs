//! A host that loses, withholds or alters what it was given.

use attest::encoding::Hash;
use futures_executor::block_on;
use sync::{Role, SyncError, host::MemoryHost, protocol::Link};

use crate::office::{Computer, office, stored, sync_all};

/// Has `computer` send one word, and gives the name of the entry's object at the host.
fn send(host: &MemoryHost, computer: &Computer, word: &str) -> String {
    let before = stored(host, "/entries/");
    computer.write("case", word);
    computer.sync(host);
    stored(host, "/entries/").into_iter().find(|name| !before.contains(name)).unwrap()
}

#[test]
fn a_host_that_is_rolled_back_is_noticed_and_filled_again() {
    let (host, all) = office();
    let [dana, lee, samira] = &all;
    send(&host, dana, "early");
    let backup = host.objects.borrow().clone();
    let noor = Computer::new("Noor");
    dana.admit(&host, &noor);
    lee.set_file("case", b"Pay stub", true);
    send(&host, lee, "late");
    noor.sync(&host);

    host.objects.replace(backup);
    // Samira has seen nothing that was lost, and writes on as if it had never been.
    send(&host, samira, "since");
    noor.sync(&host);
    sync_all(&host, &all);
    let warned = [dana, lee, samira, &noor].map(|it| it.overview().was_rolled_back);
    assert_eq!(warned, [true, true, false, true]);
    assert!(all.iter().all(|it| it.words("case") == ["early", "late", "since"]));
    let file = block_on(samira.team.fetch_file(&host, "case", Hash::of("Pay stub")));
    assert_eq!(file.unwrap(), b"Pay stub");
    block_on(dana.team.dismiss_warning()).unwrap();
    assert!(!dana.overview().was_rolled_back);
}

#[test]
fn any_member_fills_an_emptied_host_but_not_with_what_was_erased() {
    let (host, all) = office();
    all[0].write("erased", "gone");
    send(&host, &all[0], "kept");
    sync_all(&host, &all);
    all[0].delete("erased");
    sync_all(&host, &all);
    let new_host = MemoryHost::default();
    all[2].sync(&new_host);
    assert_eq!((stored(&new_host, "/entries/").len(), stored(&new_host, "/keys/").len()), (2, 1));
}

#[test]
fn a_dropped_entry_is_noticed_wherever_it_was() {
    for dropped in 0..3 {
        let (host, [dana, lee, samira]) = office();
        let entries = [send(&host, &dana, "a"), send(&host, &dana, "b"), send(&host, &lee, "c")];
        let entry = host.objects.borrow_mut().remove(&entries[dropped]).unwrap();
        assert_eq!(samira.try_sync(&host), Err(SyncError::Dropped), "entry {dropped}");
        assert!(samira.words("case").len() <= dropped);
        if dropped < 2 {
            host.objects.borrow_mut().insert(entries[dropped].clone(), entry);
            samira.sync(&host);
            assert_eq!(samira.words("case"), ["a", "b", "c"]);
        }
    }
}

#[test]
fn a_withheld_item_key_is_noticed() {
    let (host, [dana, lee, _]) = office();
    send(&host, &dana, "a");
    let key = stored(&host, "/keys/").remove(0);
    host.objects.borrow_mut().remove(&key);
    assert_eq!(lee.try_sync(&host), Err(SyncError::Dropped));
}

#[test]
fn an_altered_entry_or_roster_is_refused() {
    let (host, [dana, lee, samira]) = office();
    let alter = |name: &str| {
        let mut objects = host.objects.borrow_mut();
        let bytes = objects.get_mut(name).unwrap();
        // The last byte of what was signed, which the signature and its length follow.
        let last = bytes.len() - 66;
        bytes[last] ^= 1;
    };
    alter(&send(&host, &dana, "a"));
    assert_eq!(lee.try_sync(&host), Err(SyncError::Forged));
    assert!(lee.items.borrow().is_empty());

    let before = stored(&host, "/rosters/");
    dana.change_roster(&host, |it| it.set_role(lee.id, Role::Supervisor)).unwrap();
    alter(&stored(&host, "/rosters/").into_iter().find(|it| !before.contains(it)).unwrap());
    assert_eq!(samira.try_sync(&host), Err(SyncError::Forged));
}

#[test]
fn a_host_that_only_pretends_to_store_is_noticed() {
    struct Pretending(MemoryHost);
    impl Link for Pretending {
        async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
            let before = self.0.objects.borrow().clone();
            let reply = self.0.post(call).await;
            self.0.objects.replace(before);
            reply
        }
    }
    let (host, [dana, ..]) = office();
    dana.write("case", "a");
    assert_eq!(dana.try_sync(&Pretending(host)), Err(SyncError::Dropped));
    assert!(dana.overview().has_unsent_work);
}

#[test]
fn two_entries_under_one_number_are_noticed() {
    let (host, [dana, ..]) = office();
    let copy = dana.copied();
    copy.write("case", "from the copy");
    block_on(copy.team.write_file(&copy, &mut Vec::new())).unwrap();
    send(&host, &dana, "from the original");
    assert_eq!(copy.try_sync(&host), Err(SyncError::Forked));
}
