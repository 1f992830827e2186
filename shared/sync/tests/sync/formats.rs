//! What version 1 stored: a host's objects, a member's records, a team file and a recovery key.

use std::collections::BTreeMap;

use attest::encoding::{Hash, from_base64};
use futures_executor::block_on;
use sync::host::MemoryHost;
use vault::{
    memory::MemoryRecords,
    records::{Batch, Records},
};

use crate::{by_file::take_in, office::Computer};

const RECOVERY_KEY: &str = include_str!("../samples/recovery-key-1.txt");

fn sample(json: &str) -> BTreeMap<String, Vec<u8>> {
    let encoded: BTreeMap<String, String> = attest::encoding::from_json(json.as_bytes()).unwrap();
    encoded.into_iter().map(|(name, bytes)| (name, from_base64(&bytes).unwrap())).collect()
}

fn host() -> MemoryHost {
    let host = MemoryHost::default();
    host.objects.replace(sample(include_str!("../samples/host-1.json")));
    host
}

#[test]
fn a_host_of_version_1_is_recovered_with_its_key() {
    let (host, fresh) = (host(), Computer::new("New computer"));
    block_on(fresh.team.recover(&host, &RECOVERY_KEY.parse().unwrap(), "Noor")).unwrap();
    fresh.sync(&host);
    assert_eq!(fresh.words("case"), ["Dana's", "Lee's"]);
    let file = block_on(fresh.team.fetch_file(&host, "case", Hash::of("Pay stub")));
    assert_eq!(file.unwrap(), b"Pay stub");
}

#[test]
fn a_members_records_and_a_team_file_of_version_1_go_on_working() {
    let (records, mut batch) = (MemoryRecords::default(), Batch::new());
    for (key, bytes) in sample(include_str!("../samples/member-1.json")) {
        batch.put_bytes(key, bytes);
    }
    block_on(records.commit(&batch)).unwrap();
    let samira = Computer::with_records("Samira", records);
    take_in(&samira, include_bytes!("../samples/team-file-1.attestry")).unwrap();
    assert_eq!(samira.words("case"), ["Dana's", "Lee's"]);
    samira.write("case", "Samira's");
    samira.sync(&host());
}
