//! `attestry.toml`: who takes part, where their sites are, and under which rules.

use std::path::PathBuf;

use anyhow::{Context, Result};
use attest::problem::{Place, Problem, Problems};
use screening::site::{Contact, Featured, Publishing};
use serde::{Deserialize, de::IgnoredAny};

use crate::{
    manifest::{BROKER, Token},
    origin::Origin,
};

pub const FILE: &str = "attestry.toml";
pub const FORMAT: u32 = 1;

/// All of the file but its `[papers]`, which [`Papers`](crate::Papers) holds.
#[derive(Debug, Clone, Deserialize)]
#[serde(from = "ConfigFile")]
pub struct Config {
    pub format: u32,
    /// The name of a built-in pack, or the path of a file.
    pub pack: String,
    /// Versions that open cases may still use.
    pub earlier_packs: Vec<String>,
    pub broker: Party,
    pub agencies: Vec<Party>,
    pub demo: Option<Demo>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ConfigFile {
    format: u32,
    pack: String,
    #[serde(default)]
    earlier_packs: Vec<String>,
    broker: Party,
    agencies: Vec<Party>,
    demo: Option<Demo>,
    #[serde(default, rename = "papers")]
    _papers: IgnoredAny,
}

impl From<ConfigFile> for Config {
    fn from(file: ConfigFile) -> Self {
        let ConfigFile { format, pack, earlier_packs, broker, agencies, demo, .. } = file;
        Self { format, pack, earlier_packs, broker, agencies, demo }
    }
}

/// The broker or an agency.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    #[serde(default = "broker")]
    pub name: String,
    /// An agency that builds only its own site need not know the other agencies' origins.
    pub origin: Option<Origin>,
    #[serde(default)]
    pub contact: Contact,
    #[serde(default)]
    pub origin_trial_tokens: Vec<Token>,
    /// The path of an agency's schema, unless it is the built-in one of the same name.
    pub schema: Option<String>,
    pub publishing: Option<Publishing>,
    /// Public keys to add to the site, for a build that starts from an empty folder. The broker's
    /// are those of its office, and are added to each agency's site.
    pub keys: Option<PathBuf>,
    pub releases_origin: Option<Origin>,
}

/// What `attestry demo` shows.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Demo {
    /// A folder with `cases.csv` and each agency's extract.
    pub households: PathBuf,
    #[serde(default)]
    pub featured: Vec<Featured>,
}

fn broker() -> String {
    BROKER.to_owned()
}

impl Party {
    pub fn origin(&self) -> Result<&Origin> {
        let name = &self.name;
        self.origin.as_ref().with_context(|| {
            format!("{name} has no origin. In {FILE}, add one such as origin = \"https://{name}.example.gov\".")
        })
    }

    /// The schema's path or built-in name.
    pub(crate) fn schema(&self) -> &str {
        self.schema.as_ref().unwrap_or(&self.name)
    }
}

impl Config {
    /// The broker, then the agencies.
    pub fn parties(&self) -> impl Iterator<Item = &Party> {
        std::iter::once(&self.broker).chain(&self.agencies)
    }

    pub fn party(&self, name: &str) -> Result<&Party> {
        one_of(self.parties(), "site", name)
    }

    pub fn agency(&self, name: &str) -> Result<&Party> {
        one_of(self.agencies.iter(), "agency", name)
    }

    /// Moves every site to `<name>.localhost`, on one port.
    pub fn localize(&mut self, port: u16) -> Result<()> {
        for party in std::iter::once(&mut self.broker).chain(&mut self.agencies) {
            party.origin = Some(Origin::local(&party.name, port)?);
        }
        Ok(())
    }

    pub(crate) fn check(&self) -> Vec<Problem> {
        let (mut problems, top) = (Problems::default(), Place::default());
        if self.format != FORMAT {
            problems
                .add(top.key("format"), format!("This version of Attestry reads format {FORMAT}."));
        }
        let agencies = || top.each("agencies", &self.agencies);
        problems.check_names(agencies().map(|(place, agency)| (place, &agency.name[..])), 24);
        for (place, agency) in agencies() {
            if agency.name == BROKER {
                problems.add(place.key("name"), "An agency needs a name, and not \"broker\".");
            }
            if agency.releases_origin.is_some() && agency.publishing != Some(Publishing::Files) {
                problems.add(place.key("releases_origin"), "This needs publishing = \"files\".");
            }
        }
        for (key, set) in [
            ("name", self.broker.name != BROKER),
            ("schema", self.broker.schema.is_some()),
            ("publishing", self.broker.publishing.is_some()),
            ("releases_origin", self.broker.releases_origin.is_some()),
        ] {
            if set {
                problems.add(top.key(BROKER).key(key), format!("Only an agency has `{key}`."));
            }
        }
        let mut taken: Vec<(&Origin, &str)> = Vec::new();
        for (place, party) in std::iter::once((top.key(BROKER), &self.broker)).chain(agencies()) {
            for (key, origin) in
                [("origin", &party.origin), ("releases_origin", &party.releases_origin)]
            {
                let Some(origin) = origin else { continue };
                if let Some((_, other)) = taken.iter().find(|(found, _)| *found == origin) {
                    problems.add(place.key(key), format!(
                        "{other} already has the origin {origin}. Sites on one origin could read each other's data, so give each its own."
                    ));
                }
                taken.push((origin, &party.name));
            }
        }
        problems.0
    }
}

fn one_of<'a>(
    parties: impl Iterator<Item = &'a Party>,
    kind: &str,
    name: &str,
) -> Result<&'a Party> {
    let parties: Vec<_> = parties.collect();
    parties.iter().copied().find(|party| party.name == name).with_context(|| {
        let names: Vec<_> = parties.iter().map(|party| party.name.as_str()).collect();
        format!("There is no {kind} \"{name}\". Choose one of: {}.", names.join(", "))
    })
}
