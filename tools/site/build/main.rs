//! Compiles the pages to WebAssembly and lists their files in `pages.rs`, which the crate embeds.

mod bundle;
mod compile;

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

use crate::{bundle::Bundler, compile::Compiler};

/// A crate that runs in the browser.
struct Page {
    name: &'static str,
    /// A page's stylesheets, in order. A module that a page imports on demand has none.
    styles: &'static [&'static str],
}

const PAGES: [Page; 5] = [
    Page { name: "frame", styles: &["agencies/frame/style.css"] },
    Page { name: "desk", styles: &["shared/ui/style.css", "agencies/desk/style.css"] },
    Page { name: "workbook", styles: &[] },
    Page { name: "scanner", styles: &[] },
    Page { name: "broker", styles: &["shared/ui/style.css", "broker/style.css"] },
];

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let manifest = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let workspace = manifest.ancestors().nth(2).context("the crate is outside its workspace")?;

    // Clippy runs nothing that it checks, so it need not wait for the pages.
    println!("cargo::rerun-if-env-changed=CLIPPY_ARGS");
    let compiler = env::var_os("CLIPPY_ARGS").is_none().then(|| Compiler::new(workspace, &out));
    if let Some(compiler) = &compiler {
        compiler.build(&PAGES.map(|page| page.name))?;
    }

    let bundler = Bundler { workspace, out: &out };
    let mut code = String::new();
    for page in &PAGES {
        writeln!(code, "pub static {}: Bundle = Bundle(&[", page.name.to_uppercase())?;
        if let Some(compiler) = &compiler {
            for asset in bundler.bundle(page, &compiler.module(page.name))? {
                writeln!(code, "    {asset},")?;
            }
        }
        writeln!(code, "]);")?;
    }
    Ok(fs::write(out.join("pages.rs"), code)?)
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
