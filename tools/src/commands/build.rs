//! `attestry build`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use attest::keys;
use site::{folder, headers::file_of, manifest::Manifest};

use super::SitesOption;
use crate::now;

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
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let (project, names) = self.sites.resolve()?;
        for warning in project.rules()?.warnings(now().day()) {
            eprintln!("warning: {warning}");
        }
        if self.vercel_output {
            let [name] = &names[..] else { bail!("A Vercel project serves one site. Name one.") };
            let output = Path::new(".vercel/output");
            report(&folder::build_on_vercel(&project, name, output)?, &output.join("static"));
            return Ok(());
        }
        for name in &names {
            let path = self.out.join(name);
            report(&folder::build(&project, name, &path)?, &path);
        }
        Ok(())
    }
}

fn report(manifest: &Manifest, folder: &Path) {
    let packs: Vec<_> = manifest.packs.iter().map(ToString::to_string).collect();
    println!("{}\t{}\t{}", folder.display(), manifest.origin, packs.join(" "));
    if !manifest.is_broker() && !folder.join(file_of(keys::PATH)).exists() {
        eprintln!(
            "{} has no keys yet. Its desk makes them when it is first opened.",
            manifest.site
        );
    }
}
