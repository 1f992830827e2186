//! The command line. Results go to standard output, and progress and warnings to standard error.

mod build;
mod check_extract;
mod check_pack;
mod demo;
mod doctor;
mod host;
mod init;
mod input;
mod models;
mod publish;
mod read;
mod redact;
mod scan;
mod simulate;
mod verify;

use std::{io, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{Args, Parser, Subcommand};
use site::{Project, config::FILE};

const GUIDE: &str = "\
Try it:     attestry demo
Deploy it:  attestry init, then edit attestry.toml
            attestry build
            attestry host dist/SITE, for each site
            attestry publish dist/AGENCY --keys jwks.json, with the file that its desk saves
            attestry doctor

Exit status: 0 done, 1 input refused or check failed, 2 wrong usage.";

/// Screens households for benefits from agencies' signed yes/no answers, with no record leaving
/// its agency. With no command, runs the demo.
#[derive(Parser)]
#[command(name = "attestry", version, after_help = GUIDE, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten, next_help_heading = "Demo options")]
    demo: demo::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the sites on this computer, with invented households
    Demo(demo::Options),
    /// Take a folder's cases through request, release and screening, with no browser
    Simulate(simulate::Options),
    /// Re-check a receipt, or a single ref, against the agencies' public keys
    Verify(verify::Options),
    /// Read an agency's extract as its desk would, and report every problem
    CheckExtract(check_extract::Options),
    /// Find the mistakes in a rule pack and its schemas, and run the pack's examples
    CheckPack(check_pack::Options),
    /// Write an attestry.toml that describes a deployment
    Init(init::Options),
    /// Build a deployable folder for each site
    Build(build::Options),
    /// Serve one built site, and keep its releases, its inbox and its team's work
    Host(host::Options),
    /// Put saved keys or releases into a built site
    Publish(publish::Options),
    /// Check the deployed sites, and say how to fix each fault
    Doctor(doctor::Options),
    /// Print the text of a PDF, a picture or a text file, as the workbench reads it
    Read(read::Options),
    /// List the personal data in a PDF, a picture or a text file
    Scan(scan::Options),
    /// Write a PDF from which a file's personal data is absent, and verify it
    Redact(redact::Options),
    /// Download the OCR models, with which scans and photos are read
    Models(models::Options),
}

/// For the commands that work with no configuration too.
#[derive(Args)]
struct ScenarioOption {
    /// A built-in scenario (massachusetts, north-carolina, rental) or an attestry.toml [default: the attestry.toml
    /// here, or else massachusetts]
    #[arg(long, visible_alias = "config", value_name = "NAME|FILE")]
    scenario: Option<String>,
}

/// For the commands about a deployment.
#[derive(Args)]
struct SitesOption {
    /// The deployment's configuration
    #[arg(long, value_name = "FILE", default_value = FILE)]
    config: PathBuf,
    /// Only this site: broker, or an agency. May be repeated
    #[arg(long, value_name = "NAME")]
    site: Vec<String>,
}

impl ScenarioOption {
    fn project(&self) -> Result<Project> {
        self.scenario.as_deref().map_or_else(Project::here_or_default, Project::named)
    }
}

impl SitesOption {
    /// The project and the names of the chosen sites.
    fn resolve(&self) -> Result<(Project, Vec<String>)> {
        let project = Project::read(&self.config)?;
        let mut names = self.site.clone();
        if names.is_empty() {
            names.extend(project.config.parties().map(|party| party.name.clone()));
        }
        for name in &names {
            project.config.party(name)?.origin()?;
        }
        Ok((project, names))
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let done = match cli.command.unwrap_or(Command::Demo(cli.demo)) {
        Command::Demo(options) => block_on(options.run()),
        Command::Simulate(options) => options.run(),
        Command::Verify(options) => block_on(options.run()),
        Command::CheckExtract(options) => options.run(),
        Command::CheckPack(options) => options.run(),
        Command::Init(options) => options.run(),
        Command::Build(options) => options.run(),
        Command::Host(options) => block_on(options.run()),
        Command::Publish(options) => options.run(),
        Command::Doctor(options) => block_on(options.run()),
        Command::Read(options) => options.run(),
        Command::Scan(options) => options.run(),
        Command::Redact(options) => options.run(),
        Command::Models(options) => block_on(options.run()),
    };
    match done {
        Err(error) if !reader_has_gone(&error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn block_on(command: impl Future<Output = Result<()>>) -> Result<()> {
    tokio::runtime::Runtime::new()?.block_on(command)
}

/// Output that is piped to `head` ends this way.
fn reader_has_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Reads an argument such as `revenue=2026.csv`.
fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write a name, an equals sign and a value")?;
    Ok((name.to_owned(), value.to_owned()))
}
