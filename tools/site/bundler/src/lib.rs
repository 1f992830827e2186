//! Turns a compiled page into the files that a site serves: split, bound to JavaScript, named
//! after their contents and compressed. It is a crate of its own so that it can be optimised,
//! which a build script is not.

mod arrange;

use std::{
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
const LATER: &str = "split_later.wasm";

/// A crate that runs in the browser.
pub struct Page {
    pub name: &'static str,
    /// A page's stylesheets, in order. A module that a page imports on demand has none.
    pub styles: &'static [&'static str],
    /// Whether it marks some of its code with `#[wasm_split(later)]`.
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

impl Bundler<'_> {
    pub fn bundle(&self, module: &[u8], style: &str) -> Result<Vec<Asset>> {
        fs::create_dir_all(&self.folder)?;
        self.bind(module)?;
        let mut files = vec![(WASM, "Wasm", ".wasm"), (ENTRY, "Entry", ".js")];
        if self.page.is_split {
            files.extend([(LINK, "Import", "-link.js"), (LATER, "Later", "-later.wasm")]);
        }
        // The scripts name each other, so all the code shares one hash.
        let read = |(file, ..): &(&str, _, _)| fs::read(self.folder.join(file));
        let contents = files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let stem = self.stem(&contents.concat());

        let mut assets = Vec::new();
        for (&(_, role, ending), mut bytes) in files.iter().zip(contents) {
            let mut rename = |from: &str, to: &str| {
                let script = str::from_utf8(&bytes)?;
                ensure!(script.contains(from), "the generated script no longer has {from}");
                bytes = script.replace(from, to).into();
                Ok(())
            };
            if role == "Entry" {
                rename(&format!("'{WASM}'"), &format!("'{stem}.wasm'"))?;
                if self.page.is_split {
                    rename(&format!("from \"./{LINK}\""), &format!("from \"./{stem}-link.js\""))?;
                }
                if !style.is_empty() {
                    // The content security policy allows no inline script to do this.
                    bytes.extend(b"\n__wbg_init();\n");
                }
            } else if role == "Import" {
                rename(ENTRY, &format!("{stem}.js"))?;
                rename(LATER, &format!("{stem}-later.wasm"))?;
            }
            assets.push(self.asset(format!("{stem}{ending}"), role, &bytes)?);
        }
        if !style.is_empty() {
            let name = self.stem(style.as_bytes()) + ".css";
            assets.push(self.asset(name, "Style", style.as_bytes())?);
        }
        Ok(assets)
    }

    /// Splits, binds and arranges the module, unless that was last done for this very module.
    fn bind(&self, module: &[u8]) -> Result<()> {
        let (stamp, digest) = (self.folder.join("input.sha256"), Sha256::digest(module));
        if fs::read(&stamp).is_ok_and(|last| last == digest[..]) {
            return Ok(());
        }
        // What is in `bound` still names its functions, so it is the one to profile.
        let (first, bound) = (self.folder.join("first.wasm"), self.folder.join("bound"));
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
            .generate(&bound)?;
        let (module, script) =
            (fs::read(bound.join(WASM))?, fs::read_to_string(bound.join(ENTRY))?);
        let (module, script) = arrange::arrange(&module, &script)?;
        fs::write(self.folder.join(WASM), module)?;
        fs::write(self.folder.join(ENTRY), script)?;
        Ok(fs::write(stamp, digest)?)
    }

    fn split(&self, module: &[u8], first: &Path) -> Result<()> {
        let (link, entry) = (format!("./{LINK}"), format!("./{ENTRY}"));
        let mut options = wasm_split_cli_support::Options::new(module);
        (options.output_dir, options.main_out_path) = (&self.folder, first);
        (options.link_name, options.main_module) = (&link, &entry);
        let made = wasm_split_cli_support::transform(options).map_err(|why| anyhow!("{why:#}"))?;
        let later = self.folder.join(LATER);
        ensure!(made.split_modules == [later.as_path()], "a page has one later part");
        Ok(fs::write(&later, arrange::arrange(&fs::read(&later)?, "")?.0)?)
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

    fn asset(&self, name: String, role: &'static str, bytes: &[u8]) -> Result<Asset> {
        let (plain, brotli) = (self.folder.join(role), self.folder.join(role).with_extension("br"));
        if !fs::read(&plain).is_ok_and(|last| last == bytes) {
            let effort = BrotliEncoderParams { quality: self.quality, ..Default::default() };
            let mut compressed = Vec::new();
            BrotliCompress(&mut &*bytes, &mut compressed, &effort).context("Brotli failed")?;
            fs::write(&brotli, compressed)?;
            fs::write(&plain, bytes)?;
        }
        Ok(Asset { name, role, plain, brotli })
    }
}
