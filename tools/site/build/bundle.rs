//! Turns a compiled page into files that are named after their contents.

use std::{
    fmt::{self, Write},
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Page, watch};

pub(crate) struct Bundler<'a> {
    pub(crate) workspace: &'a Path,
    pub(crate) out: &'a Path,
}

/// One file of a page. It displays as the Rust expression that embeds it.
pub(crate) struct Asset {
    name: String,
    role: &'static str,
    file: PathBuf,
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self { name, role, .. }, file) = (self, self.file.display().to_string());
        write!(f, "Asset {{ name: {name:?}, role: Role::{role}, bytes: include_bytes!({file:?}) }}")
    }
}

impl Bundler<'_> {
    pub(crate) fn bundle(&self, page: &Page, module: &Path) -> Result<Vec<Asset>> {
        let folder = self.out.join(page.name);
        bind(module, &folder)?;

        let mut script = fs::read_to_string(folder.join("page.js"))?;
        let mut assets = vec![Asset::new(page.name, "Wasm", folder.join("page_bg.wasm"))?];
        ensure!(script.contains("'page_bg.wasm'"), "wasm-bindgen no longer names its module");
        script = script.replace("page_bg.wasm", &assets[0].name);
        while let Some(snippet) = first_snippet(&script) {
            let asset = Asset::new(page.name, "Import", folder.join(&snippet))?;
            script = script.replace(&snippet, &format!("./{}", asset.name));
            assets.push(asset);
        }
        if !page.styles.is_empty() {
            // The content security policy allows no inline script to do this.
            script.push_str("\n__wbg_init();\n");
            fs::write(folder.join("style.css"), self.styles(page)?)?;
            assets.push(Asset::new(page.name, "Style", folder.join("style.css"))?);
        }
        fs::write(folder.join("entry.js"), script)?;
        assets.push(Asset::new(page.name, "Entry", folder.join("entry.js"))?);
        Ok(assets)
    }

    fn styles(&self, page: &Page) -> Result<String> {
        let read = |path| {
            let path = self.workspace.join(path);
            watch(&path);
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        page.styles.iter().map(read).collect()
    }
}

impl Asset {
    fn new(page: &str, role: &'static str, file: PathBuf) -> Result<Self> {
        let mut name = format!("{page}-");
        for byte in &Sha256::digest(fs::read(&file)?)[..8] {
            write!(name, "{byte:02x}")?;
        }
        write!(name, ".{}", file.extension().unwrap_or_default().display())?;
        Ok(Self { name, role, file })
    }
}

/// Runs wasm-bindgen into `folder`, unless that was last done for this very module.
fn bind(module: &Path, folder: &Path) -> Result<()> {
    let (stamp, digest) = (folder.join("input.sha256"), Sha256::digest(fs::read(module)?));
    if fs::read(&stamp).is_ok_and(|last| last == digest[..]) {
        return Ok(());
    }
    Bindgen::new()
        .input_path(module)
        .out_name("page")
        .web(true)?
        .omit_default_module_path(false)
        .demangle(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    Ok(fs::write(stamp, digest)?)
}

/// The path of a JavaScript file that the page's Rust code imports.
fn first_snippet(script: &str) -> Option<String> {
    script[script.find("./snippets/")?..].split(['\'', '"']).next().map(str::to_owned)
}
