//! `attestry verify`

use std::{
    collections::BTreeMap,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow};
use attest::{
    keys::{self, KeySet},
    request::PackId,
    text::counted,
};
use screening::receipt::{CAVEAT, Evidence, Failure, PackVersion, Proved};
use site::{Rules, config::Party, folder::read_keys, pack_path, source::Source};

use super::ScenarioOption;
use crate::client::Remote;

#[derive(clap::Args)]
pub(super) struct Options {
    /// A receipt, or a file that holds one ref; - for standard input
    file: PathBuf,
    /// Take the keys from DIR/AGENCY.json [default: from the origins in attestry.toml]
    #[arg(long, value_name = "DIR")]
    keys: Option<PathBuf>,
    #[command(flatten)]
    scenario: ScenarioOption,
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        let source = if self.file == Path::new("-") {
            Source::new("standard input", &io::read_to_string(io::stdin())?)
        } else {
            Source::read(&self.file)?
        };
        // A failure quotes the file, which must not drive the terminal.
        let fails = |why: Failure| {
            anyhow!(
                "{} does not verify. {}",
                source.name,
                why.to_string().replace(char::is_control, " ")
            )
        };
        let evidence = Evidence::read(&source.text).map_err(fails)?;

        let project = self.scenario.project()?;
        let (claimed, mut keys) = (evidence.agencies(), BTreeMap::new());
        for agency in project.config.agencies.iter().filter(|it| claimed.contains(&it.name)) {
            keys.insert(agency.name.clone(), self.keys_of(agency).await?);
        }
        let mut rules = project.rules()?;
        if let (Evidence::Receipt(receipt), None) = (&evidence, &self.keys) {
            let signer = project.config.agencies.iter().find(|it| keys.contains_key(&it.name));
            if let Some(agency) = signer {
                fetch_pack(&mut rules, &receipt.pack, agency).await?;
            }
        }
        let books: Vec<_> = rules.packs().iter().map(|pack| rules.book(pack)).collect();
        let proved = evidence.verify(&books, &keys).map_err(fails)?;
        for warning in proved.warnings(&books) {
            eprintln!("warning: {warning}");
        }
        Ok(print(&proved)?)
    }

    async fn keys_of(&self, agency: &Party) -> Result<KeySet> {
        let name = &agency.name;
        if let Some(folder) = &self.keys {
            return read_keys(&folder.join(format!("{name}.json")));
        }
        let origin = agency.origin.as_ref().with_context(|| {
            format!(
                "The keys of {name} are needed. Give --keys, or its origin in an attestry.toml."
            )
        })?;
        let json = Remote::new(origin)?.file(keys::PATH).await?;
        serde_json::from_slice(&json)
            .with_context(|| format!("{origin}{} is not a key set", keys::PATH))
    }
}

/// Takes a version of the pack that is not at hand from an agency that still publishes it.
async fn fetch_pack(rules: &mut Rules, wanted: &PackVersion, agency: &Party) -> Result<()> {
    if rules.packs().iter().all(|pack| pack.hash() != wanted.hash) {
        // The name comes from here and not from the file, which could point anywhere on the site.
        let path = pack_path(&PackId::new(&rules.pack().name, &wanted.hash));
        let reply = Remote::new(agency.origin()?)?.get(&path).await?;
        if reply.status.is_success() {
            rules.keep(&Source::new(&path, str::from_utf8(&reply.body)?))?;
        }
    }
    Ok(())
}

fn print(proved: &Proved) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "verified: {}", counted(proved.answers.len(), "signed answer"))?;
    if let Some(claims) = proved.answers.first().map(|answer| &answer.claims) {
        writeln!(
            out,
            "case {}, {}, as of {}",
            claims.case_id, claims.pack, claims.terms.screening_date
        )?;
        for (term, value) in &claims.terms.declared {
            writeln!(out, "  declared {term}: {value}")?;
        }
    }
    for answer in &proved.answers {
        let (claims, reply) = (&answer.claims, if answer.attested { "yes" } else { "no" });
        writeln!(
            out,
            "  {} {}: {reply} (signed {})",
            claims.agency, answer.question, claims.issued
        )?;
    }
    for (program, outcome) in proved.receipt.iter().flat_map(|receipt| &receipt.outcomes) {
        writeln!(out, "{program}: {outcome}")?;
    }
    if !proved.left_out.is_empty() {
        writeln!(out, "not in this receipt: {}", proved.left_out.join(", "))?;
    }
    writeln!(out, "{CAVEAT}")
}
