//! Runs a second cargo, for WebAssembly, from inside the first.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    thread,
};

use anyhow::{Context, Result, ensure};

use crate::watch;

const TARGET: &str = "wasm32-unknown-unknown";
/// The worker that reads documents. It has a profile of the same name.
pub(crate) const READER: &str = "reader";

pub(crate) struct Compiler<'a> {
    workspace: &'a Path,
    target_dir: PathBuf,
    /// Compiles in a fraction of the time, to pages that are large and slow.
    quick: bool,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(workspace: &'a Path, out: &Path, quick: bool) -> Self {
        // The outer cargo holds the lock on its profile's folder, so this one works beside it.
        let profiles = out.ancestors().find(|folder| folder.ends_with("build"));
        let profiles = profiles.and_then(|build| build.ancestors().nth(2)).unwrap_or(out);
        Self { workspace, target_dir: profiles.join("pages"), quick }
    }

    pub(crate) fn build(&self, pages: &[&str]) -> Result<()> {
        add_target_if_missing()?;
        let others: Vec<_> = pages.iter().copied().filter(|page| *page != READER).collect();
        // Optimising the workbench keeps one core busy for minutes, so the reader takes the others.
        thread::scope(|scope| {
            let reader = scope.spawn(|| self.cargo(&[READER]));
            self.cargo(&others)?;
            reader.join().expect("compiling does not panic")
        })?;
        watch(&self.workspace.join("Cargo.toml"));
        watch(&self.workspace.join("Cargo.lock"));
        pages.iter().try_for_each(|page| self.watch_sources(page))
    }

    pub(crate) fn module(&self, page: &str) -> PathBuf {
        let folder = match self.profile(page) {
            "dev" => "debug",
            profile => profile,
        };
        self.target_dir.join(TARGET).join(folder).join(page).with_extension("wasm")
    }

    fn profile(&self, page: &str) -> &'static str {
        match page {
            READER => READER,
            _ if self.quick => "dev",
            _ => "pages",
        }
    }

    /// `pages` share a profile.
    fn cargo(&self, pages: &[&str]) -> Result<()> {
        let profile = self.profile(pages[0]);
        let status = Command::new(env::var("CARGO")?)
            .current_dir(self.workspace)
            .args(["build", "--target", TARGET, "--profile", profile])
            .args(pages.iter().flat_map(|page| ["--package", page]))
            .arg("--target-dir")
            .arg(&self.target_dir)
            .env("CARGO_BUILD_BUILD_DIR", &self.target_dir)
            // In place of the outer build's flags, which are for this computer's processor.
            .env("CARGO_ENCODED_RUSTFLAGS", flags(profile))
            .env_remove("RUSTC_WORKSPACE_WRAPPER")
            .status()
            .context("cargo did not start")?;
        ensure!(status.success(), "the pages did not compile; the errors are above");
        Ok(())
    }

    /// Every file that went into a page, and the manifest of each crate among them.
    fn watch_sources(&self, page: &str) -> Result<()> {
        let rule = fs::read_to_string(self.module(page).with_extension("d"))?;
        let (_, sources) = rule.split_once(": ").context("cargo listed no sources")?;
        for source in sources.replace("\\ ", "\0").split_whitespace() {
            let source = self.workspace.join(source.replace('\0', " "));
            watch(&source);
            if let Some(root) = source.ancestors().nth(2).filter(|_| source.ends_with("src/lib.rs"))
            {
                watch(&root.join("Cargo.toml"));
            }
        }
        Ok(())
    }
}

fn flags(profile: &str) -> String {
    // Panic messages name source files, and a page must not name its builder's folders.
    let sources = env::var("CARGO_HOME").map(|home| Path::new(&home).join("registry/src"));
    let registries = sources.into_iter().flat_map(fs::read_dir).flatten().flatten();
    let mut flags: Vec<_> = registries
        .map(|registry| format!("--remap-path-prefix={}=", registry.path().display()))
        .collect();
    flags.sort();
    if profile == READER {
        flags.push("-Ctarget-feature=+simd128".to_owned());
    } else {
        // Unrolled, SHA-2 is 20 kB of every page.
        flags.push(r#"--cfg=sha2_backend_soft="compact""#.to_owned());
    }
    flags.join("\x1f")
}

fn add_target_if_missing() -> Result<()> {
    let libraries = Command::new(env::var("RUSTC")?)
        .args(["--print", "target-libdir", "--target", TARGET])
        .output()?;
    if Path::new(String::from_utf8(libraries.stdout)?.trim()).exists() {
        return Ok(());
    }
    let added = Command::new("rustup").args(["target", "add", TARGET]).status();
    ensure!(
        added.is_ok_and(|status| status.success()),
        "Rust's {TARGET} target is missing, and rustup could not add it. Run `rustup target add \
         {TARGET}`, or install it the way you installed Rust, and build again."
    );
    println!("cargo::warning=The pages need Rust's {TARGET} target, so rustup has added it.");
    Ok(())
}
