//! Has this program stand in for `attestry`, so that each run is a process of its own.

use std::{
    env,
    ffi::OsStr,
    fs,
    path::PathBuf,
    process::{self, Command, ExitCode, Stdio},
    time::Instant,
};

use anyhow::{Context, ensure};
use smoke::Result;

use crate::{median, simulate};

/// The variable that gives a child its role, and the roles.
pub(crate) const CHILD: &str = "ATTESTRY_BENCH_CHILD";
pub(crate) const ATTESTRY: &str = "attestry";
pub(crate) const READING_EXTRACTS: &str = "extracts";

pub(crate) struct Run {
    pub seconds: f64,
    /// Its peak memory.
    pub megabytes: f64,
    pub out: String,
}

/// Runs `attestry` with no OCR models, unless the arguments name them.
pub(crate) fn attestry(arguments: &[&dyn AsRef<OsStr>]) -> Result<Run> {
    run_as(ATTESTRY, arguments, Stdio::piped())
}

pub(crate) fn run_as(role: &str, arguments: &[&dyn AsRef<OsStr>], out: Stdio) -> Result<Run> {
    let mut command = Command::new(env::current_exe()?);
    command.env(CHILD, role).args(arguments).stdout(out);
    command.env_remove("ATTESTRY_MODELS").env("XDG_DATA_HOME", smoke::repository("target/tmp"));
    let start = Instant::now();
    let output = command.output()?;
    let (seconds, said) = (start.elapsed().as_secs_f64(), String::from_utf8(output.stderr)?);
    ensure!(output.status.success(), "{said}");
    let megabytes = said.lines().last().and_then(|it| it.trim().parse().ok()).context(said)?;
    Ok(Run { seconds, megabytes, out: String::from_utf8(output.stdout)? })
}

/// Plays `role`, and then reports its peak memory in megabytes.
pub(crate) fn child(role: &str) -> Result<()> {
    if role == READING_EXTRACTS {
        simulate::read_extracts()?;
    } else {
        ensure!(attestry::commands::run() == ExitCode::SUCCESS, "the command failed");
    }
    eprintln!("{}", peak_megabytes(process::id()));
    Ok(())
}

/// The most memory that a running process has had. Only Linux says, so elsewhere it is NaN.
pub(crate) fn peak_megabytes(process: u32) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    peak.and_then(|it| it.trim().parse().ok()).unwrap_or(f64::NAN) / 1e3
}

/// The processor time that a running process has used so far, likewise.
pub(crate) fn processor_seconds(process: u32) -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    // The program's name may have spaces, so the fields are counted from its end.
    let fields: Vec<_> = stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
    let ticks = |index: usize| fields.get(index).and_then(|it| it.parse().ok()).unwrap_or(f64::NAN);
    let (user, system) = (ticks(11), ticks(12));
    (user + system) / TICKS_A_SECOND
}

/// The median seconds of `rounds` runs of `work`.
pub(crate) fn timed<T>(rounds: usize, work: impl Fn() -> Result<T>) -> Result<f64> {
    let once = |_| {
        let start = Instant::now();
        work().map(|_| start.elapsed().as_secs_f64())
    };
    Ok(median((0..rounds).map(once).collect::<Result<_>>()?))
}

/// The files with one of these extensions in the folder that `DOCUMENTS` names, less any PDF that
/// needs a password.
pub(crate) fn documents(extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let folder =
        env::var_os("DOCUMENTS").context("Set DOCUMENTS to a folder of PDFs and pictures.")?;
    let mut files = fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| {
        let extension = file.extension().and_then(OsStr::to_str).unwrap_or_default();
        extensions.contains(&extension) && (extension != "pdf" || smoke::pdf::text(file).is_ok())
    });
    files.sort();
    Ok(files)
}
