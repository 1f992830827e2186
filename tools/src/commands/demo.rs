//! `attestry demo`

use std::{env, net::Ipv4Addr, path::PathBuf, thread};

use anyhow::{Context, Result};
use site::{Project, built_in::SCENARIOS, manifest::BROKER};

use super::host::listen;
use crate::{
    chromium,
    demo::Demo,
    host::server::{CLIENT_TIMEOUT, Server, start_log},
    models,
};

/// A browser keeps its data by origin, so the demo comes back to the same port when it can.
const USUAL_PORT: u16 = 8787;

#[derive(clap::Args)]
#[group(id = "demo")]
pub(super) struct Options {
    /// 0 picks a free one [default: 8787, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Use the cases of this folder, which holds cases.csv and each agency's extract
    #[arg(long, value_name = "DIR")]
    households: Option<PathBuf>,
    /// Where the demo keeps its keys and releases [default: ~/.local/state/attestry]
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    /// A built-in scenario (massachusetts, north-carolina, rental) or an attestry.toml
    #[arg(long, value_name = "NAME|FILE", default_value = SCENARIOS[0].name)]
    scenario: String,
    /// The folder of OCR models. If they are not there, the workbench offers to get them [default:
    /// where `attestry models` puts them]
    #[arg(long, value_name = "DIR", env = models::VARIABLE)]
    models: Option<PathBuf>,
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        start_log();
        let project = Project::named(&self.scenario)?;
        let state = self.state.or_else(usual_state);
        let state = state.context("There is no home folder. Name a folder with --state.")?;
        let on = |port| listen((Ipv4Addr::LOCALHOST, port).into());
        let listener = match on(self.port.unwrap_or(USUAL_PORT)).await {
            Err(_) if self.port.is_none() => on(0).await?,
            other => other?,
        };
        let port = listener.local_addr()?.port();
        let mut demo = Demo::new(project, self.households.as_deref(), &state, port)?;
        if let Some(folder) = self.models.or_else(models::default_folder) {
            demo = demo.with_models(folder);
        }

        for agency in &demo.config().agencies {
            eprintln!("{} desk: {}/", agency.name, agency.origin()?);
        }
        let url = format!("{}/", demo.config().party(BROKER)?.origin()?);
        let router = demo.router()?;
        let server = Server::new(listener, CLIENT_TIMEOUT)?;
        println!("ready: {url}");
        eprintln!("Every household here is invented. Press Ctrl+C to stop.");
        let profile = std::path::absolute(state.join("chromium"))?;
        thread::spawn(move || {
            if let Err(error) = chromium::offer(&url, &profile) {
                eprintln!("warning: {error:#}");
            }
        });
        server.run(router).await;
        Ok(())
    }
}

fn usual_state() -> Option<PathBuf> {
    let set = ["XDG_STATE_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
    let base = set.map(PathBuf::from).find(|path| path.is_absolute());
    Some(base.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("attestry"))
}
