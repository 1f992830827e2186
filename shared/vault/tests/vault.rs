use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use vault::{Cost, Vault, VaultError, open_file};

const PASSPHRASE: &str = "mañana brings better news";
const SAMPLE: &str = include_str!("samples/sealed-file-1.json");

fn vault() -> (Vault, ChaCha20Rng) {
    let mut rng = ChaCha20Rng::seed_from_u64(1);
    (Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng).expect("it is long enough"), rng)
}

fn open_sample(from: &str, to: &str) -> Result<Vec<u8>, VaultError> {
    open_file("note", SAMPLE.replacen(from, to, 1).as_bytes(), PASSPHRASE)
}

#[test]
fn a_record_opens_only_whole_and_under_its_own_name() {
    let (vault, mut rng) = vault();
    let sealed = vault.seal("case/1", b"Ada", &mut rng);
    assert_eq!(vault.open("case/1", &sealed).unwrap(), b"Ada");
    assert_eq!(vault.open("case/2", &sealed), Err(VaultError::Damaged));
    for index in 0..sealed.len() {
        let mut altered = sealed.clone();
        altered[index] ^= 1;
        assert!(vault.open("case/1", &altered).is_err(), "byte {index} altered");
        assert!(vault.open("case/1", &sealed[..index]).is_err(), "cut at {index}");
    }
}

#[test]
fn a_new_passphrase_opens_old_records_and_the_old_one_does_not() {
    let (vault, mut rng) = vault();
    let sealed = vault.seal("case/1", b"Ada", &mut rng);
    let lock = vault.with_passphrase("an altogether new one", &mut rng).unwrap().lock().clone();
    assert_eq!(Vault::unlock(lock.clone(), PASSPHRASE).err(), Some(VaultError::WrongPassphrase));
    let reopened = Vault::unlock(lock, "an altogether new one").unwrap();
    assert_eq!(reopened.open("case/1", &sealed).unwrap(), b"Ada");
}

#[test]
fn accents_open_the_lock_however_they_are_typed() {
    assert!(Vault::unlock(vault().0.lock().clone(), "man\u{303}ana brings better news").is_ok());
}

#[test]
fn a_short_passphrase_is_refused() {
    let created = Vault::create("short          ", Cost::TRIVIAL, &mut vault().1);
    assert_eq!(created.err(), Some(VaultError::ShortPassphrase));
}

#[test]
fn a_file_of_format_1_is_still_written_and_opened() {
    let (vault, mut rng) = vault();
    assert_eq!(vault.seal_file("note", b"Ada", &mut rng), SAMPLE.trim_end());
    assert_eq!(open_file("note", SAMPLE.as_bytes(), PASSPHRASE).unwrap(), b"Ada");
}

#[test]
fn a_file_that_cannot_be_opened_says_why() {
    assert_eq!(open_file("note", SAMPLE.as_bytes(), "wrong"), Err(VaultError::WrongPassphrase));
    assert_eq!(open_file("note", &SAMPLE.as_bytes()[..90], PASSPHRASE), Err(VaultError::NotSealed));
    assert_eq!(open_sample(r#""format":1"#, r#""format":2"#), Err(VaultError::Format(2)));
    assert_eq!(open_sample(r#""passes":1"#, r#""passes":4000000000"#), Err(VaultError::Damaged));
    assert_eq!(
        open_sample("note", "list").unwrap_err().to_string(),
        "This file is a list, and a note is needed here."
    );
}

#[test]
fn a_file_cannot_be_relabelled_as_another_kind() {
    let relabelled = SAMPLE.replace("note", "list");
    assert_eq!(open_file("list", relabelled.as_bytes(), PASSPHRASE), Err(VaultError::Damaged));
}
