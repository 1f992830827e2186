//! Compiles the pages to WebAssembly and lists their files in `pages.rs`, which the crate embeds.

mod compile;

use std::{
    env,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    thread,
};

use anyhow::{Context, Result};
use bundler::{Asset, Bundler, Page};

use crate::compile::{Compiler, READER};

const UI: &str = "shared/ui/style.css";
const BROKER_STYLES: &[&str] = &[
    UI,
    "broker/style.css",
    "broker/src/caseload/style.css",
    "broker/src/paperless/style.css",
    "broker/src/review/style.css",
];
const PAGES: [Page; 6] = [
    Page { name: "frame", styles: &["agencies/frame/style.css"], is_split: false },
    Page { name: "desk", styles: &[UI, "agencies/desk/style.css"], is_split: true },
    Page { name: "workbook", styles: &[], is_split: false },
    Page { name: "scanner", styles: &[], is_split: false },
    Page { name: "broker", styles: BROKER_STYLES, is_split: true },
    Page { name: READER, styles: &[], is_split: false },
];

fn main() -> Result<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // Clippy runs nothing that it checks, so it need not wait for the pages.
    let bundles =
        if is_set("CLIPPY_ARGS") { PAGES.map(|_| Vec::new()).into() } else { build(&out)? };
    let mut code = String::new();
    for (page, assets) in PAGES.iter().zip(bundles) {
        writeln!(code, "pub static {}: Bundle = Bundle(&[", page.name.to_uppercase())?;
        for Asset { name, role, plain, brotli } in assets {
            let [plain, brotli] = [plain, brotli].map(|file| file.display().to_string());
            writeln!(code, "    Asset {{ name: {name:?}, role: Role::{role},")?;
            writeln!(code, "        bytes: include_bytes!({plain:?}),")?;
            writeln!(code, "        brotli: include_bytes!({brotli:?}) }},")?;
        }
        writeln!(code, "]);")?;
    }
    Ok(fs::write(out.join("pages.rs"), code)?)
}

fn build(out: &Path) -> Result<Vec<Vec<Asset>>> {
    let manifest = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let workspace = manifest.ancestors().nth(2).context("the crate is outside its workspace")?;
    let quick = is_set("ATTESTRY_QUICK_PAGES");
    let compiler = Compiler::new(workspace, out, quick);
    compiler.build(&PAGES.map(|page| page.name))?;

    let style = |path: &&str| {
        let path = workspace.join(path);
        watch(&path);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    };
    let bundle = |page: &Page| {
        let style: String = page.styles.iter().map(style).collect::<Result<_>>()?;
        let module = fs::read(compiler.module(page.name))?;
        let quality = match page.name {
            _ if quick => 1,
            // It is larger than all the pages together, and the best quality would take minutes.
            READER => 9,
            _ => 11,
        };
        let bundler = Bundler { page, folder: out.join(page.name), quality };
        let assets = match page.name {
            READER => bundler.bundle_worker(&module),
            _ => bundler.bundle(&module, &style),
        };
        assets.with_context(|| format!("cannot bundle the {}", page.name))
    };
    thread::scope(|scope| {
        let threads = PAGES.each_ref().map(|page| scope.spawn(|| bundle(page)));
        threads.into_iter().map(|thread| thread.join().expect("bundling does not panic")).collect()
    })
}

fn is_set(variable: &str) -> bool {
    println!("cargo::rerun-if-env-changed={variable}");
    env::var_os(variable).is_some()
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}
