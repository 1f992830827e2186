//! What `attestry simulate` costs beside its cryptography, and how that grows with the households.

use std::{env, hint::black_box, num::NonZero, path::Path, process::Stdio, thread, time::Instant};

use attestry::households::{Folder, Households};
use ed25519_dalek::{Signer, SigningKey};
use hpke::{
    Kem, OpModeR, OpModeS, aead::ChaCha20Poly1305, kdf::HkdfSha256, kem::X25519HkdfSha256,
    single_shot_open, single_shot_seal_with_rng,
};
use site::Project;
use smoke::{Result, population};

use crate::{command, median};

const ROUNDS: usize = 3;
const FEW: u32 = 2500;
const MANY: u32 = 25_000;
const AGENCIES: u32 = 3;

pub(crate) fn run() -> Result<()> {
    let few = population::mixed(FEW as usize)?;
    let many = population::mixed(MANY as usize)?;
    let (mut bare, mut runs) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        bare.push(cryptography(FEW * AGENCIES));
        runs.push(spawn(command::ATTESTRY, few.path())?);
    }
    let bare = median(bare) / f64::from(FEW);
    let (seconds, peaks) = runs.into_iter().unzip();
    let short = (median(seconds), median(peaks));
    // A run this long evens out the noise by itself.
    let long = spawn(command::ATTESTRY, many.path())?;

    println!("| Households | Time | Each | Cryptography alone | Ratio | Memory | Reading alone |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    for (count, folder, (time, peak)) in [(FEW, few, short), (MANY, many, long)] {
        let (_, reading) = spawn(command::READING_EXTRACTS, folder.path())?;
        let each = time / f64::from(count);
        println!(
            "| {count} | {time:.1} s | {:.2} ms | {:.2} ms | {:.2} | {peak:.0} MB | {reading:.0} MB |",
            each * 1e3,
            bare * 1e3,
            each / bare
        );
    }
    println!("\nTen times the households take {:.1} times as long.", long.0 / short.0);
    Ok(())
}

/// The seconds that a child takes, and its peak memory in megabytes.
fn spawn(role: &str, folder: &Path) -> Result<(f64, f64)> {
    let run = command::run_as(role, &[&"simulate", &folder], Stdio::null())?;
    Ok((run.seconds, run.megabytes))
}

/// Reads the extracts of the folder that the last argument names, and does no more.
pub(crate) fn read_extracts() -> Result<()> {
    let folder = Folder::Disk(env::args().next_back().unwrap_or_default().into());
    let rules = Project::named("massachusetts")?.rules()?;
    Households::read(&folder, &rules, |agency| folder.extract(agency).map(Some)).map(drop)
}

/// The seconds that the cryptography of `releases` takes, on as many threads as `simulate` has.
fn cryptography(releases: u32) -> f64 {
    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let (key, start) = (SigningKey::from_bytes(&rand::random()), Instant::now());
    thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| (0..releases).step_by(threads).for_each(|_| one_release(&key)));
        }
    });
    start.elapsed().as_secs_f64()
}

/// A request's key pair, then a token and a file that are each signed and verified once.
fn one_release(key: &SigningKey) {
    type Pair = X25519HkdfSha256;
    let (rng, token, padded) = (&mut rand::rng(), [b'a'; 1000], [b' '; 7968]);
    let (secret, public) = Pair::gen_keypair_with_rng(rng);
    let (encapsulated, file) = single_shot_seal_with_rng::<ChaCha20Poly1305, HkdfSha256, Pair>(
        &OpModeS::Base,
        &public,
        b"",
        &padded,
        b"",
        rng,
    )
    .expect("the key is sound");
    for signed in [&token[..], &file] {
        key.verify_strict(signed, &key.sign(signed)).expect("it was just signed");
    }
    let opened = single_shot_open::<ChaCha20Poly1305, HkdfSha256, Pair>(
        &OpModeR::Base,
        &secret,
        &encapsulated,
        b"",
        &file,
        b"",
    );
    black_box(opened.expect("it was just sealed"));
}
