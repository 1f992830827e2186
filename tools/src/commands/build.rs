//! `attestry build`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use attest::keys;
use site::{
    folder,
    headers::file_of,
    manifest::{BROKER, Manifest},
};

use super::SitesOption;
use crate::{models, now};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Each site goes into a folder of its own here. Its releases, keys and earlier packs are kept
    #[arg(long, value_name = "DIR", default_value = "dist")]
    out: PathBuf,
    #[command(flatten)]
    sites: SitesOption,
    /// Write one site to .vercel/output, as a build that runs on Vercel must
    #[arg(long, requires = "site", conflicts_with = "out")]
    vercel_output: bool,
    /// The folder of OCR models for the broker's site to serve [default: where `attestry models`
    /// puts them, if they are there]
    #[arg(long, value_name = "DIR", env = models::VARIABLE)]
    models: Option<PathBuf>,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let (project, names) = self.sites.resolve()?;
        for warning in project.rules()?.warnings(now().day()) {
            eprintln!("warning: {warning}");
        }
        let models =
            if names.iter().any(|name| name == BROKER) { self.models()? } else { Vec::new() };
        if self.vercel_output {
            let [name] = &names[..] else { bail!("A Vercel project serves one site. Name one.") };
            let output = Path::new(".vercel/output");
            let manifest = folder::build_on_vercel_with_models(&project, name, output, &models)?;
            report(&manifest, &output.join("static"), "name them as its `keys` in attestry.toml");
            return Ok(());
        }
        for name in &names {
            let path = self.out.join(name);
            let manifest = folder::build_with_models(&project, name, &path, &models)?;
            let publish = format!("run `attestry publish {} --keys jwks.json`", path.display());
            report(&manifest, &path, &publish);
        }
        Ok(())
    }

    fn models(&self) -> Result<Vec<Vec<u8>>> {
        let Some(folder) = models::find(self.models.as_deref())? else {
            eprintln!(
                "The broker's site will not read scans or photos. For that, run `attestry models` and build again."
            );
            return Ok(Vec::new());
        };
        models::checked_files(&folder)
    }
}

fn report(manifest: &Manifest, folder: &Path, publish_keys: &str) {
    let packs: Vec<_> = manifest.packs.iter().map(ToString::to_string).collect();
    println!("{}\t{}\t{}", folder.display(), manifest.origin, packs.join(" "));
    if !manifest.is_broker() && !folder.join(file_of(keys::PATH)).exists() {
        let site = &manifest.site;
        eprintln!("{site} has no keys yet. Open its desk to make them, then {publish_keys}.");
    }
}
