//! `attestry init`

use std::path::Path;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;
use site::{Project, Starter, built_in::SCENARIOS, durable};

#[derive(clap::Args)]
pub(super) struct Options {
    /// Start from this scenario's pack and agencies
    #[arg(long, value_name = "NAME", default_value = SCENARIOS[0].name)]
    #[arg(value_parser = PossibleValuesParser::new(SCENARIOS.iter().map(|it| it.name)))]
    scenario: String,
    /// A site's origin, such as broker=https://help.example.org. May be repeated [default: on
    /// localhost]
    #[arg(long, value_name = "SITE=URL", value_parser = super::assignment)]
    origin: Vec<(String, String)>,
    /// Also write the pack and the schemas into rules/, to edit
    #[arg(long)]
    editable: bool,
}

impl Options {
    pub(super) fn run(self) -> Result<()> {
        let model = Project::named(&self.scenario)?;
        let mut starter = Starter::of(&model);
        starter.editable = self.editable;
        for (site, origin) in self.origin {
            starter.origins.insert(site, origin.parse()?);
        }
        let files = starter.files()?;
        for file in &files {
            let name = &file.name;
            ensure!(!Path::new(name).exists(), "{name} exists already. Edit it, or move it away.");
        }
        for file in &files {
            durable::replace(&Path::new(".").join(&file.name), file.text.as_bytes())?;
            println!("{}", file.name);
        }
        eprintln!("Check the origins and fill in the contacts, then run `attestry build`.");
        Ok(())
    }
}
