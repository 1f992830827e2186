//! Turns a compiled page into the files that a site serves: split, bound to JavaScript, named
//! after their contents and compressed. It is a crate of its own so that it can be optimised,
//! which a build script is not.

use std::{
    collections::BTreeSet,
    fmt::Write,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, ensure};
use brotli::{BrotliCompress, enc::BrotliEncoderParams};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

// What the tools call their files.
const ENTRY: &str = "page.js";
const WASM: &str = "page_bg.wasm";
const LINK: &str = "link.js";

// Folders inside a page's own.
const BOUND: &str = "bound";
const SPLIT: &str = "split";

/// A crate that runs in the browser.
pub struct Page {
    pub name: &'static str,
    /// A page's stylesheets, in order. A module that a page imports on demand has none.
    pub styles: &'static [&'static str],
    /// Whether it marks some of its code with `#[wasm_split(NAME, fallible)]`. Each name becomes a
    /// module that is loaded on demand.
    pub is_split: bool,
}

/// One file of a page.
pub struct Asset {
    pub name: String,
    /// The name of a `site::pages::Role`.
    pub role: &'static str,
    pub plain: PathBuf,
    pub brotli: PathBuf,
}

/// One page's bundling.
pub struct Bundler<'a> {
    pub page: &'a Page,
    pub folder: PathBuf,
    /// Brotli's, from 0 to 11.
    pub quality: i32,
}

/// A file that wasm-bindgen or wasm-split wrote.
struct Generated {
    /// What the generated scripts call it.
    name: String,
    role: &'static str,
    /// What follows the page's name and hash in the name that it is served under.
    ending: String,
    bytes: Vec<u8>,
}

impl Bundler<'_> {
    /// The files of a page, or of a module that a page imports and starts.
    pub fn bundle(&self, module: &[u8], style: &str) -> Result<Vec<Asset>> {
        // The content security policy allows no inline script to start a page.
        self.bundle_with(module, style, if style.is_empty() { "" } else { "\n__wbg_init();\n" })
    }

    /// The files of a module worker. Its script awaits the start, so that a failure reaches the page
    /// as the worker's `error` event.
    pub fn bundle_worker(&self, module: &[u8]) -> Result<Vec<Asset>> {
        self.bundle_with(module, "", "\nawait __wbg_init();\n")
    }

    /// `start` ends the entry script.
    fn bundle_with(&self, module: &[u8], style: &str, start: &str) -> Result<Vec<Asset>> {
        fs::create_dir_all(&self.folder)?;
        self.generate(module)?;
        let files = self.generated_files()?;
        // The scripts name each other, so all the code shares one hash.
        let contents: Vec<&[u8]> = files.iter().map(|file| &*file.bytes).collect();
        let stem = self.stem(&contents.concat());

        let mut assets = Vec::new();
        for file in &files {
            let bytes = match file.role {
                "Entry" => (self.entry_script(&file.bytes, &stem)? + start).into(),
                "Import" => link_script(&file.bytes, &stem, &files)?.into(),
                _ => file.bytes.clone(),
            };
            assets.push(self.asset(&stem, &file.ending, file.role, &bytes)?);
        }
        if !style.is_empty() {
            let stem = self.stem(style.as_bytes());
            assets.push(self.asset(&stem, ".css", "Style", style.as_bytes())?);
        }
        Ok(assets)
    }

    /// Runs wasm-split and wasm-bindgen, unless their output for this module is already there.
    fn generate(&self, module: &[u8]) -> Result<()> {
        let stamp = self.folder.join("generated-from.sha256");
        let digest = Sha256::digest(module);
        if fs::read(&stamp).is_ok_and(|last| last == digest[..]) {
            return Ok(());
        }
        // If this run fails part-way, the old stamp must not vouch for what it leaves.
        fs::write(&stamp, "")?;
        // This file still names its functions, so it is the one to profile.
        let first = self.folder.join("first.wasm");
        if self.page.is_split {
            self.split(module, &first)?;
        } else {
            fs::write(&first, module)?;
        }
        Bindgen::new()
            .input_path(first)
            .out_name("page")
            .web(true)?
            .omit_default_module_path(false)
            .keep_lld_exports(self.page.is_split)
            .demangle(false)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate(self.folder.join(BOUND))?;
        Ok(fs::write(stamp, digest)?)
    }

    /// Writes the main module to `first`, and the link script and the lazy modules to [`SPLIT`].
    fn split(&self, module: &[u8], first: &Path) -> Result<()> {
        let folder = self.folder.join(SPLIT);
        // Every module in the folder is served, so none may remain from an earlier build.
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        let link = format!("./{LINK}");
        let entry = format!("./{ENTRY}");
        let mut options = wasm_split_cli_support::Options::new(module);
        options.output_dir = &folder;
        options.main_out_path = first;
        options.link_name = &link;
        options.main_module = &entry;
        let made = wasm_split_cli_support::transform(options).map_err(|why| anyhow!("{why:#}"))?;
        for path in made.split_modules {
            let mut stripped = walrus::ModuleConfig::new();
            stripped.generate_name_section(false).generate_producers_section(false);
            stripped.parse_file(&path)?.emit_wasm_file(&path)?;
        }
        Ok(())
    }

    fn generated_files(&self) -> Result<Vec<Generated>> {
        let read = |folder: &str, name: &str, role, ending: &str| {
            let bytes = fs::read(self.folder.join(folder).join(name))?;
            anyhow::Ok(Generated { name: name.to_owned(), role, ending: ending.to_owned(), bytes })
        };
        let mut files =
            vec![read(BOUND, WASM, "Wasm", ".wasm")?, read(BOUND, ENTRY, "Entry", ".js")?];
        if !self.page.is_split {
            return Ok(files);
        }
        files.push(read(SPLIT, LINK, "Import", "-link.js")?);
        let mut names = BTreeSet::new();
        for entry in fs::read_dir(self.folder.join(SPLIT))? {
            names.insert(entry?.file_name().to_string_lossy().into_owned());
        }
        // wasm-split writes `split_NAME.wasm` for each part, and `chunk_N.wasm` for shared code.
        for name in &names {
            let Some(module) = name.strip_suffix(".wasm") else { continue };
            let part = module.strip_prefix("split_").unwrap_or(module);
            files.push(read(SPLIT, name, "Later", &format!("-{part}-later.wasm"))?);
        }
        Ok(files)
    }

    /// wasm-bindgen's script, with the names that its files are served under.
    fn entry_script(&self, generated: &[u8], stem: &str) -> Result<String> {
        let mut script = String::from_utf8(generated.to_vec())?;
        rename(&mut script, &format!("'{WASM}'"), &format!("'{stem}.wasm'"))?;
        if self.page.is_split {
            let served = format!("from \"./{stem}-link.js\"");
            rename(&mut script, &format!("from \"./{LINK}\""), &served)?;
        }
        Ok(script)
    }

    fn stem(&self, contents: &[u8]) -> String {
        Sha256::digest(contents)[..8].iter().fold(
            format!("{}-", self.page.name),
            |mut stem, byte| {
                let _ = write!(stem, "{byte:02x}");
                stem
            },
        )
    }

    fn asset(&self, stem: &str, ending: &str, role: &'static str, bytes: &[u8]) -> Result<Asset> {
        // Named without the hash, so that each build replaces the last one's files.
        let plain = self.folder.join(format!("served{ending}"));
        let brotli = self.folder.join(format!("served{ending}.br"));
        if !fs::read(&plain).is_ok_and(|last| last == bytes) {
            let effort = BrotliEncoderParams { quality: self.quality, ..Default::default() };
            let mut compressed = Vec::new();
            BrotliCompress(&mut &*bytes, &mut compressed, &effort).context("Brotli failed")?;
            fs::write(&brotli, compressed)?;
            fs::write(&plain, bytes)?;
        }
        Ok(Asset { name: format!("{stem}{ending}"), role, plain, brotli })
    }
}

/// wasm-split's script, with the names that the entry script and lazy modules are served under.
fn link_script(generated: &[u8], stem: &str, files: &[Generated]) -> Result<String> {
    let mut script = String::from_utf8(generated.to_vec())?;
    for file in files.iter().filter(|file| matches!(file.role, "Entry" | "Later")) {
        let served = format!("\"./{stem}{}\"", file.ending);
        rename(&mut script, &format!("\"./{}\"", file.name), &served)?;
    }
    Ok(script)
}

fn rename(script: &mut String, from: &str, to: &str) -> Result<()> {
    ensure!(script.contains(from), "the generated script no longer has {from}");
    *script = script.replace(from, to);
    Ok(())
}
