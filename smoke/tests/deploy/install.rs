//! The two ways to get the command, and an office outside the checkout to use it in.

use std::{
    env,
    ffi::OsStr,
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::LazyLock,
};

use anyhow::{Context, ensure};
use serde_json::Value;
use smoke::{Result, repository};
use tempfile::TempDir;

/// Installed once for all the tests. `ATTESTRY` names a binary to test in its place, such as a
/// release build, which takes too long to make on every run.
static INSTALLED: LazyLock<Result<PathBuf>> = LazyLock::new(|| match env::var_os("ATTESTRY") {
    Some(binary) => Ok(binary.into()),
    None => install_from_git(),
});

/// The folders of a target folder in which the install compiles: the command, the pages, then the
/// document reader.
const PROFILES: [&str; 5] = [
    "debug",
    "pages/debug",
    "pages/wasm32-unknown-unknown/debug",
    "pages/reader",
    "pages/wasm32-unknown-unknown/reader",
];

/// A folder, and a command that has no Rust toolchain on its `PATH`.
pub(crate) struct Office {
    pub(crate) binary: PathBuf,
    folder: TempDir,
}

/// Killed when it is dropped.
pub(crate) struct Running(pub(crate) Child);

/// Gives the standard output of a command that must succeed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("{command:?} did not start"))?;
    let [out, err] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(output.status.success(), "{command:?} failed:\n{out}{err}");
    Ok(out.into_owned())
}

/// A build tool, without the library that `faketime` preloads. rustc hangs under it, and it would
/// falsify the file times that the others go by.
fn on_real_clock(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_remove("LD_PRELOAD");
    command
}

/// Installs a commit of the files as they are now, whether or not they are committed here.
fn install_from_git() -> Result<PathBuf> {
    let folder = repository("target/install");
    let snapshot = folder.join("attestry.git");
    output(Command::new("git").args(["init", "--quiet", "--bare"]).arg(&snapshot))?;
    let git = |arguments: &str| {
        let mut git = on_real_clock("git");
        git.current_dir(repository("")).env("GIT_DIR", &snapshot).env("GIT_WORK_TREE", ".");
        git.env_remove("GIT_INDEX_FILE");
        let settings = ["user.name=Test", "user.email=test@example.org", "commit.gpgsign=false"];
        output(git.args(settings.iter().flat_map(|it| ["-c", it])).args(arguments.split(' ')))
    };
    git("add --all")?;
    if !git("status --porcelain")?.is_empty() {
        git("commit --quiet --no-verify --message Snapshot")?;
    }
    let commit = git("rev-parse HEAD")?.trim().to_owned();

    let install = |arguments: &str, offline: bool| {
        let mut cargo = on_real_clock(env!("CARGO"));
        cargo.env("CARGO_NET_OFFLINE", offline.to_string()).env("ATTESTRY_QUICK_PAGES", "1");
        cargo.arg("install").args(arguments.split(' ')).current_dir(&folder);
        output(cargo.arg("--git").arg(format!("file://{}", snapshot.display())))
    };
    // An offline cargo will not fetch even a local repository, and an online one would go to the
    // registry. Asking for a package that is not there fetches it and stops.
    let _ = install("only-fetch", false);
    let target = folder.join("target");
    if !target.exists() {
        borrow_dependencies(&target)?;
    }
    // It names the commit that our crates in `target` were all compiled from, if there is one.
    let stamp = target.join("commit");
    if fs::read_to_string(&stamp).ok().as_ref() != Some(&commit) {
        fs::write(&stamp, "")?;
        forget_own_crates(&target)?;
    }
    install("attestry --locked --debug --force --root . --target-dir target", true)?;
    let installed = fs::read_to_string(folder.join(".crates.toml"))?;
    ensure!(installed.contains(&commit), "cargo did not install {commit}, but:\n{installed}");
    fs::write(stamp, commit)?;
    Ok(folder.join("bin/attestry"))
}

/// Starts a target folder with what is compiled already, which saves minutes.
fn borrow_dependencies(target: &Path) -> Result<()> {
    for profile in PROFILES {
        let (from, to) = (repository("target").join(profile), target.join(profile));
        fs::create_dir_all(&to)?;
        if from.exists() {
            let parts = [".fingerprint", "build", "deps"].map(|part| from.join(part));
            output(on_real_clock("cp").arg("-pR").args(parts).arg(to))?;
        }
    }
    Ok(())
}

/// Makes cargo compile Attestry's own crates again, and no others. Left to itself it would not: it
/// takes the files in its Git checkouts never to change, yet gives a crate the same fingerprint in
/// the checkout of every commit. It would link old code, or fail on a mix of old and new.
fn forget_own_crates(target: &Path) -> Result<()> {
    let mut metadata = on_real_clock(env!("CARGO"));
    metadata.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    let metadata: Value = serde_json::from_str(&output(metadata.current_dir(repository("")))?)?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?;
    let is_ours = |name: &str| packages.iter().any(|package| package["name"] == name);

    let folders = PROFILES.map(|profile| target.join(profile).join(".fingerprint"));
    for folder in folders.iter().filter(|folder| folder.exists()) {
        for entry in fs::read_dir(folder)? {
            // It is named `<package>-<hash>`.
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.rsplit_once('-').is_some_and(|(package, _)| is_ours(package)) {
                fs::remove_dir_all(entry.path())?;
            }
        }
    }
    Ok(())
}

impl Office {
    /// With the command that `cargo install --git` gives.
    pub(crate) fn installed() -> Result<Self> {
        let binary = INSTALLED.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?.clone();
        Ok(Self { binary, folder: tempfile::tempdir()? })
    }

    /// With the command from a release archive.
    pub(crate) fn unpacked() -> Result<Self> {
        let mut office = Self::installed()?;
        let mut pack = on_real_clock(repository("tools/archive.sh"));
        let archive = output(pack.env("ATTESTRY", &office.binary).arg(office.path("downloads")))?;
        let unpack = ["--strip-components=1", "-xzf", archive.trim()];
        output(Command::new("tar").args(unpack).current_dir(&office.folder))?;
        office.binary = office.path("attestry");
        Ok(office)
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) -> Result<()> {
        Ok(fs::write(self.path(name), text)?)
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(&self.binary);
        command.args(arguments.split_whitespace()).current_dir(&self.folder).stdin(Stdio::null());
        command.env_clear().env("HOME", self.folder.path()).env("SSL_CERT_FILE", "site.crt");
        // Under `faketime`, a command on the real clock would refuse the tests' certificate.
        command.envs(
            env::vars_os().filter(|(name, _)| {
                name == "LD_PRELOAD" || name.to_string_lossy().contains("FAKE")
            }),
        );
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Result<String> {
        output(&mut self.command(arguments))
    }

    pub(crate) fn publish_keys(&self, agency: &str, file: &Path) -> Result<String> {
        output(self.command(&format!("publish dist/{agency} --keys")).arg(file))
    }

    /// Starts a server, and gives the address that it is ready at.
    pub(crate) fn serve(&self, arguments: &str) -> Result<(Running, String)> {
        let mut command = self.command(arguments);
        let mut server = Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?);
        let mut line = String::new();
        BufReader::new(server.0.stdout.as_mut().context("it has no output")?)
            .read_line(&mut line)?;
        let address =
            line.strip_prefix("ready: ").with_context(|| format!("{arguments} failed"))?;
        Ok((server, address.trim().to_owned()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
