//! An empty folder to run the command in.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

use crate::s3::fake_clock;

pub(crate) struct Office(TempDir);

pub(crate) struct Printed {
    pub(crate) out: String,
    pub(crate) err: String,
}

/// A command that serves until it is dropped, when it is killed outright.
pub(crate) struct Serving {
    pub(crate) process: Child,
    /// What it printed after `ready: `, without the last slash.
    pub(crate) origin: String,
}

pub(crate) fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

pub(crate) fn http() -> reqwest::Client {
    attestry::client::loopback().build().unwrap()
}

/// Fails unless `text` has every one of `parts`.
#[track_caller]
pub(crate) fn mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}

impl Office {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the sample households in `households`, but only their first `cases` cases.
    pub(crate) fn with_households(cases: usize) -> Self {
        let office = Self::new();
        for name in ["cases", "revenue", "health", "housing"] {
            let name = format!("households/{name}.csv");
            office.write(&name, fs::read(repository("shared").join(&name)).unwrap());
        }
        let all = office.read("households/cases.csv");
        let first: String = all.split_inclusive('\n').take(cases + 1).collect();
        office.write("households/cases.csv", first);
        office
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Changes the first `old` in a file, and gives the number of its line.
    #[track_caller]
    pub(crate) fn edit(&self, name: &str, old: &str, new: &str) -> usize {
        let text = self.read(name);
        let (before, after) = text.split_once(old).expect("the text to change is there");
        self.write(name, [before, new, after].concat());
        before.matches('\n').count() + 1
    }

    /// The command with the words of `arguments`. Its `PATH` is this folder's `bin`, so it has no
    /// Rust toolchain to fall back on.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_attestry").as_ref(), arguments)
    }

    /// Another program, in the command's surroundings.
    pub(crate) fn command_of(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command.env_clear().env("HOME", self.0.path()).env("PATH", self.path("bin"));
        command.envs(fake_clock());
        command
    }

    /// The command on a terminal, which shows what it prints and is typed `keys`.
    #[cfg(target_os = "linux")]
    pub(crate) fn on_terminal(&self, arguments: &str, keys: &str) -> Command {
        self.write("keys", keys);
        let mut script = Command::new("script");
        script.args(["-qec", &format!("exec \"$ATTESTRY\" {arguments}"), "/dev/null"]);
        script.env("ATTESTRY", env!("CARGO_BIN_EXE_attestry")).env("SHELL", "/bin/sh");
        script.env("TERM", "xterm").env_remove("NO_COLOR").current_dir(&self.0);
        script.stdin(fs::File::open(self.path("keys")).unwrap());
        script
    }

    /// Makes a shell script that stands in for a program.
    #[cfg(unix)]
    pub(crate) fn stand_in(&self, name: &str, script: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/sh\n{script}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[track_caller]
    pub(crate) fn exits(&self, status: i32, arguments: &str) -> Printed {
        let output = self.command(arguments).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert_eq!(output.status.code(), Some(status), "attestry {arguments}\n{out}{err}");
        Printed { out, err }
    }

    #[track_caller]
    pub(crate) fn run(&self, arguments: &str) -> Printed {
        self.exits(0, arguments)
    }

    /// Gives the reason.
    #[track_caller]
    pub(crate) fn refuses(&self, arguments: &str) -> String {
        self.exits(1, arguments).err
    }

    #[track_caller]
    pub(crate) fn serve(&self, arguments: &str) -> Serving {
        Serving::start(self.command(arguments).stderr(Stdio::null()))
    }
}

impl Serving {
    #[track_caller]
    pub(crate) fn start(command: &mut Command) -> Self {
        Self::try_start(command).expect("the command starts")
    }

    pub(crate) fn try_start(command: &mut Command) -> Option<Self> {
        let process = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut serving, mut line) = (Self { process, origin: String::new() }, String::new());
        BufReader::new(serving.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.strip_prefix("ready: ")?;
        address.trim_end_matches(['/', '\n']).clone_into(&mut serving.origin);
        Some(serving)
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
