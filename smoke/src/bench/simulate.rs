//! What `attestry simulate` costs beside its cryptography, and how that grows with the households.

use std::{
    env, fs,
    hint::black_box,
    num::NonZero,
    path::Path,
    process::{Command, ExitCode, Stdio},
    thread,
    time::Instant,
};

use anyhow::{Context, ensure};
use attestry::households::{Folder, Households};
use ed25519_dalek::{Signer, SigningKey};
use hpke::{
    Kem, OpModeR, OpModeS, aead::ChaCha20Poly1305, kdf::HkdfSha256, kem::X25519HkdfSha256,
    single_shot_open, single_shot_seal_with_rng,
};
use site::Project;
use smoke::{Result, population};

use crate::median;

/// Has this program stand in for `attestry`, so that each run is a process of its own.
pub(crate) const CHILD: &str = "ATTESTRY_BENCH_CHILD";
const ROUNDS: usize = 3;
const FEW: u32 = 10_000;
const MANY: u32 = 100_000;
const AGENCIES: u32 = 3;

pub(crate) fn run() -> Result<()> {
    let folders = [population::mixed(FEW as usize)?, population::mixed(MANY as usize)?];
    let (mut bare, mut runs) = (Vec::new(), [Vec::new(), Vec::new()]);
    for _ in 0..ROUNDS {
        bare.push(cryptography(FEW * AGENCIES));
        for (folder, runs) in folders.iter().zip(&mut runs) {
            runs.push(spawn("simulate", folder.path())?);
        }
    }
    let bare = median(bare) / f64::from(FEW);
    println!("| Households | Time | Each | Cryptography alone | Ratio | Memory | Reading alone |");
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    let mut times = Vec::new();
    for ((count, folder), runs) in [FEW, MANY].into_iter().zip(&folders).zip(runs) {
        let (seconds, peaks) = runs.into_iter().unzip();
        let (time, peak, (_, reading)) =
            (median(seconds), median(peaks), spawn("read", folder.path())?);
        let each = time / f64::from(count);
        println!(
            "| {count} | {time:.1} s | {:.2} ms | {:.2} ms | {:.2} | {peak:.0} MB | {reading:.0} MB |",
            each * 1e3,
            bare * 1e3,
            each / bare
        );
        times.push(time);
    }
    println!("\nTen times the households take {:.1} times as long.", times[1] / times[0]);
    Ok(())
}

/// The seconds that a child takes, and its peak memory in megabytes.
fn spawn(role: &str, folder: &Path) -> Result<(f64, f64)> {
    let mut command = Command::new(env::current_exe()?);
    command.env(CHILD, role).arg("simulate").arg(folder).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output()?;
    let (seconds, said) = (start.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "{said}");
    Ok((seconds, said.trim().parse::<f64>().context(said)? / 1e3))
}

/// Simulates, or only reads the extracts, and then reports its peak memory in kilobytes.
pub(crate) fn child(role: &str) -> Result<()> {
    if role == "read" {
        let folder = Folder::Disk(env::args().next_back().unwrap_or_default().into());
        let rules = Project::named("massachusetts")?.rules()?;
        Households::read(&folder, &rules, |agency| folder.extract(agency).map(Some))?;
    } else {
        ensure!(attestry::commands::run() == ExitCode::SUCCESS, "the simulation failed");
    }
    // Only Linux says.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    eprintln!("{}", peak.unwrap_or("NaN"));
    Ok(())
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
