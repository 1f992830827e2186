use std::{
    fs,
    io::{Cursor, Write},
    slice::from_ref,
    time::SystemTime,
};

use attest::{encoding::to_json, keys::KeySet, release::ReleaseFile};
use attestry::{
    host::releases::{KEPT_DAYS, Outcome, Refusal, Releases},
    now,
};
use issuer::bundle::zip;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use crate::{
    office::mentions,
    releases::{is_published, new_key, publish_key, request, revenue, seal, seal_past, stored_at},
};

/// An archive as a person would make it, compressed.
fn zip_of(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        archive.start_file(*name, options).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn an_old_download_cannot_undo_a_withdrawal() {
    let ((office, key), asked) = (revenue(), request());
    let grant = seal(&asked, None, &key);
    let withdrawal = seal(&asked, Some(&grant), &key);
    office.write("downloads/a.zip", zip(from_ref(&withdrawal)));
    office.write("downloads/b.zip", zip(from_ref(&grant)));
    office.write("downloads/holiday.jpg", "not a release");

    office.run("publish dist/revenue downloads");
    assert!(is_published(&office, &withdrawal));
    mentions(
        &office.run("publish dist/revenue downloads/b.zip").out,
        &["replaced by a later file"],
    );
    assert!(is_published(&office, &withdrawal));
}

#[test]
fn a_refused_file_does_not_hold_back_the_others() {
    let (office, key) = revenue();
    let files = [seal(&request(), None, &new_key(1)), seal(&request(), None, &key)];
    office.write("saved.zip", zip(&files));
    mentions(
        &office.refuses("publish dist/revenue saved.zip"),
        &["saved.zip, file 1", "not published"],
    );
    assert_eq!(files.map(|file| is_published(&office, &file)), [false, true]);
}

#[test]
fn an_old_key_file_cannot_bring_back_a_compromised_key() {
    let ((office, old), new) = (revenue(), new_key(2));
    let rotated = KeySet { compromised: vec![old.public().id()], ..KeySet::of(&new) };
    office.write("rotated.json", to_json(&rotated));
    office.run("publish dist/revenue --keys rotated.json");
    publish_key(&office, "revenue", &old);
    assert_eq!(office.read("dist/revenue/.well-known/jwks.json"), to_json(&rotated));

    office.write("private.json", to_json(&new));
    mentions(&office.refuses("publish dist/revenue --keys private.json"), &["is not a jwks.json"]);
}

#[test]
fn a_withdrawal_saved_after_an_undeployed_narrowing_goes_through_in_any_order() {
    let (office, key) = revenue();
    let replaced = "narrowing.zip, file 1: replaced by a later file. If this was a withdrawal";
    for (runs, said_of_narrowing) in [
        (&["narrowing.zip withdrawal.zip"][..], replaced),
        (&["withdrawal.zip narrowing.zip"], replaced),
        (&["withdrawal.zip", "narrowing.zip"], replaced),
        (&["narrowing.zip", "withdrawal.zip"], "narrowing.zip, file 1: published\n"),
    ] {
        let asked = request();
        let grant = seal(&asked, None, &key);
        let narrowing = seal(&asked, Some(&grant), &key);
        let withdrawal = seal_past(&asked, &grant, &narrowing, &key);
        office.write(&stored_at(&grant), grant.as_bytes());
        office.write("narrowing.zip", zip(&[narrowing]));
        office.write("withdrawal.zip", zip(from_ref(&withdrawal)));

        let publish = |files: &&str| office.run(&format!("publish dist/revenue {files}")).out;
        let said: String = runs.iter().map(publish).collect();
        mentions(&said, &["withdrawal.zip, file 1: published\n", said_of_narrowing]);
        assert!(is_published(&office, &withdrawal), "{runs:?}");
    }
}

#[test]
fn of_two_clerks_files_of_one_rank_the_second_is_reported_until_a_later_one_settles_it() {
    let ((office, key), asked) = (revenue(), request());
    let grant = seal(&asked, None, &key);
    let [anas, bens] = [(); 2].map(|()| seal(&asked, Some(&grant), &key));
    office.write("downloads/ana.zip", zip(from_ref(&anas)));
    office.write("downloads/ben.zip", zip(from_ref(&bens)));

    for outcome in ["ana.zip, file 1: published\n", "ana.zip, file 1: published already\n"] {
        let printed = office.exits(1, "publish dist/revenue downloads");
        mentions(&printed.out, &[outcome]);
        mentions(&printed.err, &["ben.zip, file 1: refused: another decision", "Open the desk"]);
        assert!(is_published(&office, &anas));
    }
    let signed_again = seal_past(&asked, &grant, &bens, &key);
    office.write("downloads/ben (1).zip", zip(from_ref(&signed_again)));
    office.run("publish dist/revenue downloads");
    assert!(is_published(&office, &signed_again));
}

#[test]
fn a_file_under_a_compromised_key_is_refused_until_it_has_been_signed_afresh() {
    let ((office, old), new, asked) = (revenue(), new_key(2), request());
    let first = seal(&asked, None, &old);
    office.write("downloads/old.zip", zip(from_ref(&first)));
    let rotated = KeySet { compromised: vec![old.public().id()], ..KeySet::of(&new) };
    office.write("jwks.json", to_json(&rotated));
    let refusal = office.refuses("publish dist/revenue downloads --keys jwks.json");
    mentions(&refusal, &["marked compromised", "merge the backup"]);

    office.write("downloads/new.zip", zip(&[seal(&asked, Some(&first), &new)]));
    let printed = office.run("publish dist/revenue downloads");
    mentions(&printed.out, &["old.zip, file 1: replaced by a later file"]);
}

#[test]
fn releases_are_found_however_they_were_renamed_unpacked_or_zipped_again() {
    let (office, key) = revenue();
    let files = [(); 7].map(|()| seal(&request(), None, &key));
    let inside = |file: &ReleaseFile| format!("releases/{}", file.locator());
    let apple_double = b"\x00\x05\x16\x07 Mac OS X";
    office.write("downloads/U.ZIP", zip(&files[0..1]));
    office.write("downloads/no extension", zip(&files[1..2]));
    office.write("downloads/from Ben/monday/saved.Zip", zip(&files[2..3]));
    office.write(&format!("downloads/unpacked/{}", inside(&files[3])), files[3].as_bytes());
    let beside = format!("releases/._{}", files[4].locator());
    office.write(&format!("downloads/unpacked/{beside}"), apple_double);
    office.write("downloads/._U.ZIP", apple_double);
    let from_a_mac = zip_of(&[
        ("releases/", b""),
        ("releases/.DS_Store", b"Bud1"),
        (&inside(&files[4]), files[4].as_bytes()),
        (&format!("__MACOSX/{beside}"), apple_double),
    ]);
    office.write("downloads/Archive.zip", from_a_mac);
    let attachments = zip_of(&[("revenue-releases (1).zip", &zip(&files[5..6]))]);
    office.write("downloads/attachments.zip", attachments);
    office.write("downloads/renamed.bin", files[6].as_bytes());

    assert_eq!(office.run("publish dist/revenue downloads/Archive.zip").err, "");
    let printed = office.run("publish dist/revenue downloads");
    assert_eq!((printed.out.lines().count(), printed.err.as_str()), (7, ""));
    assert_eq!(files.map(|file| is_published(&office, &file)), [true; 7]);
}

#[test]
fn a_damaged_file_fails_the_command_and_the_good_ones_go_through() {
    let (office, key) = revenue();
    let lost = seal(&request(), None, &key);
    let whole = zip(from_ref(&lost));
    let mut flipped = whole.clone();
    flipped[1000] ^= 1;
    let mut headless = whole.clone();
    headless.truncate(5000);
    headless[..40].fill(0);
    let unpacked = format!("releases 2/{}", lost.locator());

    for (number, (name, bytes, cause)) in (0..).zip([
        ("a.zip", &whole[..whole.len() - 10], "damaged or cut short"),
        ("a.ZIP", &whole[..4000], "damaged or cut short"),
        ("a.zip", &whole[..35], "damaged or cut short"),
        ("a.zip", &headless, "damaged or cut short"),
        ("a.zip", b"", "damaged or cut short"),
        ("a.zip", b"<html>Please sign in</html>", "damaged or cut short"),
        ("Unconfirmed 1.crdownload", &whole[..4000], "damaged or cut short"),
        ("a.zip", &flipped, "file 1: refused: it is damaged"),
        ("revenue-releases.zip", &zip(&[]), "holds no release"),
        ("a", &lost.as_bytes()[..4000], "the release is cut short"),
        (&unpacked, b"", "the release is cut short"),
        (&unpacked, &[0; 8192], "the release is damaged"),
    ]) {
        let good = seal(&request(), None, &key);
        office.write(&format!("{number}/{name}"), bytes);
        office.write(&format!("{number}/good.zip"), zip(from_ref(&good)));
        let refusal = office.refuses(&format!("publish dist/revenue {number}"));
        mentions(&refusal, &[&format!("{number}/{name}"), cause, "1 file could not be published"]);
        assert!(is_published(&office, &good) && !is_published(&office, &lost), "{number}");
    }
}

#[test]
fn a_mistyped_path_or_a_bad_key_file_does_not_hold_back_a_withdrawal() {
    let (office, key) = revenue();
    let file = seal(&request(), None, &key);
    office.write("saved.zip", zip(from_ref(&file)));
    office.write("notes.txt", "hello");
    let refusal = office.refuses("publish dist/revenue gone.zip notes.txt saved.zip --keys gone");
    let causes =
        ["gone.zip: refused: it cannot be read", "notes.txt: refused: it is not", "read gone"];
    mentions(&refusal, &causes);
    assert!(is_published(&office, &file));
}

#[test]
fn unrelated_downloads_are_harmless_but_finding_nothing_is_a_failure() {
    let (office, key) = revenue();
    let photos = zip_of(&[("beach.jpg", &[7; 8192]), ("releases/notes.txt", b"hello")]);
    office.write("downloads/photos.zip", &photos);
    office.write("downloads/half of the photos.zip", &photos[..60]);
    office.write("downloads/letter.docx", &photos[..60]);
    office.write("downloads/notes.txt", "ATTESTRY TRAINING");
    office.write("downloads/empty", "");
    office.write(&format!("downloads/{}", "0".repeat(64)), "named by its checksum");
    office.write("downloads/.Trash/old.zip", "");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("..", office.path("downloads/loop")).unwrap();
        std::os::unix::fs::symlink("gone", office.path("downloads/dangling")).unwrap();
        std::os::unix::net::UnixListener::bind(office.path("downloads/socket")).unwrap();
    }
    // What the site has already is not a find.
    let published = seal(&request(), None, &key);
    office.write(&stored_at(&published), published.as_bytes());
    for folder in ["downloads", "."] {
        let refusal = office.refuses(&format!("publish dist/revenue {folder}"));
        mentions(&refusal, &["No releases were found"]);
    }

    office.write("downloads/saved.zip", zip(&[seal(&request(), None, &key)]));
    let printed = office.run("publish dist/revenue downloads");
    assert_eq!(printed.out, "downloads/saved.zip, file 1: published\n");
    assert_eq!(printed.err, "");
}

#[test]
fn a_release_is_pruned_only_once_no_request_could_still_be_running() {
    let (office, key) = revenue();
    let (file, keys) = (seal(&request(), None, &key), KeySet::of(&key));
    // As `unzip` leaves it.
    office.write(&stored_at(&file), file.as_bytes());
    let stored = fs::File::options().write(true).open(office.path(&stored_at(&file))).unwrap();
    stored.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    let arrived = arrival_of(&stored);
    mentions(&office.run("publish dist/revenue --prune").out, &["pruned: 0 expired releases"]);

    let releases = Releases::open(&office.path("dist/revenue")).unwrap();
    let after = |days| releases.batch(arrived.plus_days(days)).unwrap();
    assert_eq!(after(attest::request::LONGEST_DAYS + 2).prune(&keys).unwrap(), 0);
    assert_eq!(after(KEPT_DAYS + 1).prune(&keys).unwrap(), 1);
    assert_eq!(after(KEPT_DAYS + 2).publish(&file, &keys).unwrap(), Outcome::Pruned);
    assert!(!office.path(&stored_at(&file)).exists());
    assert!(office.path("dist/revenue/releases/.gitignore").exists());
}

/// By the file system's clock, which `faketime` does not move.
fn arrival_of(file: &fs::File) -> attest::calendar::Timestamp {
    let made = file.metadata().unwrap().created().unwrap_or_else(|_| SystemTime::now());
    let seconds = made.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs();
    attest::calendar::Timestamp::from_unix(seconds.try_into().unwrap())
}

#[test]
fn a_withdrawal_pruned_by_a_wrong_clock_does_not_let_its_grant_back() {
    let ((office, key), asked) = (revenue(), request());
    let (grant, keys) = (seal(&asked, None, &key), KeySet::of(&key));
    let withdrawal = seal(&asked, Some(&grant), &key);
    office.write("grant.zip", zip(from_ref(&grant)));
    office.write("withdrawal.zip", zip(from_ref(&withdrawal)));
    office.run("publish dist/revenue withdrawal.zip");
    let releases = Releases::open(&office.path("dist/revenue")).unwrap();
    assert_eq!(releases.batch(now().plus_days(3650)).unwrap().prune(&keys).unwrap(), 1);

    mentions(&office.run("publish dist/revenue grant.zip").out, &["left out"]);
    let upload = releases.store(&grant.locator(), grant.as_bytes().to_vec(), &keys).unwrap();
    assert_eq!(upload, Err(Refusal::Stale));
    assert!(!office.path(&stored_at(&grant)).exists());

    office.run("publish dist/revenue grant.zip withdrawal.zip");
    assert!(is_published(&office, &withdrawal));
}
