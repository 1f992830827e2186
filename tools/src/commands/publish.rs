//! `attestry publish`: a clerk's one step on a host that takes no uploads.
//!
//! Any file may be somebody's withdrawal, so no failure stops the steps after it. Each is
//! reported, and the command fails at the end.

use std::{
    cmp::Reverse,
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use attest::{
    keys::{KeySet, SignatureError},
    release::{self, ReleaseError},
    text::counted,
};
use site::{folder, manifest::Manifest};

use crate::{
    host::{
        Host,
        releases::{Batch, KEPT_DAYS, Outcome, Releases, Stored},
    },
    now,
    publish::{
        saved::{Problem, Saved, Search},
        vercel,
    },
};

const OUTRANKED: &str = "replaced by a later file. If this was a withdrawal and the desk still shows \
                         it as waiting, the desk has a new file to save";
const TIED: &str = "another decision on the same request is published, and neither is later than \
                    the other. Open the desk that saved this file: if this was a withdrawal, it \
                    still shows it as waiting, and has a new file to save. Then delete this copy";

const USAGE: &str = "attestry publish <SITE_DIR> <RELEASES>... [OPTIONS]
       attestry publish <SITE_DIR> <--keys FILE|--broker-keys FILE|--team FILE|--prune|--vercel>";

#[derive(clap::Args)]
#[command(override_usage = USAGE)]
pub(super) struct Options {
    /// A folder from `attestry build`, such as dist/revenue
    site_dir: PathBuf,
    /// The zip archives or release files that the desk saved, or folders to look for them in
    #[arg(required_unless_present_any = ["keys", "broker_keys", "team", "vercel", "prune"])]
    releases: Vec<PathBuf>,
    /// Publish the agency's public keys: the jwks.json that its desk saved
    #[arg(long, value_name = "FILE")]
    keys: Option<PathBuf>,
    /// Take requests without paper from the office whose workbench saved these public keys
    #[arg(long, value_name = "FILE")]
    broker_keys: Option<PathBuf>,
    /// Have the host keep the work of the team whose key the Team page saved. The broker's site
    /// takes this too
    #[arg(long, value_name = "FILE")]
    team: Option<PathBuf>,
    /// Let --team replace another team's key
    #[arg(long, requires = "team")]
    replace_team: bool,
    /// Then deploy the folder that holds the releases to Vercel, and promote the deployment
    #[arg(long)]
    vercel: bool,
    /// Remove expired releases, as publishing releases or deploying them always does
    #[arg(long)]
    prune: bool,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let manifest = Manifest::read(&self.site_dir)?;
        let is_for_agency =
            self.has_keys() || !self.releases.is_empty() || self.vercel || self.prune;
        ensure!(
            !(manifest.is_broker() && is_for_agency),
            "The broker has no releases or keys. Name an agency's site."
        );
        let steps = [
            self.publish_keys(),
            self.publish_broker_keys(),
            self.publish_team(),
            self.publish_releases(&manifest),
            self.deploy(&manifest),
        ];
        let failures: Vec<_> =
            steps.into_iter().filter_map(Result::err).map(|error| format!("{error:#}")).collect();
        ensure!(failures.is_empty(), "{}", failures.join("\nerror: "));
        Ok(())
    }

    fn has_keys(&self) -> bool {
        self.keys.is_some() || self.broker_keys.is_some()
    }

    fn publish_keys(&self) -> Result<()> {
        if let Some(file) = &self.keys {
            let set = folder::add_keys(&self.site_dir, file)?;
            report("keys", counted(set.keys.len(), "trusted key"));
        }
        Ok(())
    }

    fn publish_broker_keys(&self) -> Result<()> {
        if let Some(file) = &self.broker_keys {
            let set = folder::add_broker_keys(&self.site_dir, file)?;
            report("the office's keys", counted(set.keys.len(), "trusted key"));
        }
        Ok(())
    }

    fn publish_team(&self) -> Result<()> {
        if let Some(file) = &self.team {
            folder::publish_team(&self.site_dir, file, self.replace_team)?;
            report("team", "`attestry host` now keeps this team's work");
        }
        Ok(())
    }

    fn publish_releases(&self, manifest: &Manifest) -> Result<()> {
        if self.releases.is_empty() && !self.vercel && !self.prune {
            return Ok(());
        }
        let mut search = Search::for_agency(&manifest.site);
        self.releases.iter().for_each(|path| search.add(path));
        let found_nothing = !self.releases.is_empty() && search.count() == 0;
        let Search { mut saved, mut problems, warnings, .. } = search;
        for warning in warnings {
            warn(format_args!("warning: {warning}"));
        }

        let releases = Releases::open(&self.site_dir)?;
        let keys = Host::open(&self.site_dir)?.keys()?;
        let mut batch = releases.batch(now()).context("cannot lock the releases")?;
        let pruned = batch.prune(&keys);
        // Highest rank first, so that a grant is never live for a moment ahead of its withdrawal,
        // and is not reported as published.
        saved.sort_by_cached_key(|Saved { file, .. }| {
            Reverse(file.verify(&file.locator(), &keys).ok().map(|signed| signed.rank()))
        });
        for saved in saved {
            match publish(&saved, &batch, &keys) {
                Ok(outcome) => report(&saved.name, outcome),
                Err(cause) => problems.push(Problem { name: saved.name, cause }),
            }
        }
        for Problem { name, cause } in &problems {
            warn(format_args!("{name}: refused: {cause}."));
        }

        let pruned = pruned.context("cannot remove the expired releases")?;
        if pruned > 0 || self.prune {
            let releases = counted(pruned, "expired release");
            report("pruned", format_args!("{releases}, over {KEPT_DAYS} days old"));
        }
        ensure!(
            !found_nothing,
            "No releases were found, so nothing was published. At the desk, save the files under \
             Publishing. Then name the zip archive, or the folder that it was saved in."
        );
        ensure!(problems.is_empty(), "{} could not be published.", counted(problems.len(), "file"));
        Ok(())
    }

    fn deploy(&self, manifest: &Manifest) -> Result<()> {
        if !self.vercel {
            return Ok(());
        }
        let apart = manifest.releases_origin.is_some();
        vercel::deploy(&self.site_dir.join(if apart { release::FOLDER } else { "" }))?;
        report("vercel", "deployed, and now the production deployment");
        if apart && self.has_keys() {
            warn("The keys are part of the site and not of its releases. Deploy the site too.");
        }
        Ok(())
    }
}

/// Says what became of the file, or why it needs the clerk's attention.
fn publish(saved: &Saved, batch: &Batch, keys: &KeySet) -> Result<&'static str, String> {
    let outcome = batch.publish(&saved.file, keys);
    match outcome.map_err(|error| format!("the site's folder did not take it: {error}"))? {
        Outcome::Stored(Stored::Now) => Ok("published"),
        Outcome::Stored(Stored::Already) => Ok("published already"),
        // A downloads folder keeps the grant long after its withdrawal has gone out.
        Outcome::Outranked => Ok(OUTRANKED),
        Outcome::Pruned => Ok("left out, since its release was removed as expired"),
        Outcome::Tied => Err(TIED.to_owned()),
        Outcome::Invalid(error) => Err(format!("{error}. {}", remedy(error))),
    }
}

fn remedy(error: ReleaseError) -> &'static str {
    match error {
        ReleaseError::Signature(SignatureError::UnknownKey) => {
            "If the desk has a new key, add --keys jwks.json. If the file is another agency's, move it away"
        }
        ReleaseError::Signature(SignatureError::CompromisedKey) => {
            "At that desk, merge the backup that has the new key. Then save the files again, and delete this copy"
        }
        _ => "Save the files again at the desk, and delete this copy",
    }
}

/// Unlike `println!`, this goes on if the reader has gone, since files may be left to publish.
fn report(subject: &str, outcome: impl Display) {
    let _ = writeln!(io::stdout(), "{subject}: {outcome}");
}

fn warn(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
