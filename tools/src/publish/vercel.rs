//! Deploys a folder with Vercel's own command, and makes that deployment the live one.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// What `vercel promote` fails with if the deployment went live by itself, as it usually does.
const ALREADY_LIVE: &str = "already the current production deployment";

pub(crate) fn deploy(folder: &Path) -> Result<()> {
    let link = folder.join(".vercel");
    ensure!(
        link.exists(),
        "{} is not linked to a Vercel project. Run `vercel link` in it, once.",
        folder.display()
    );
    let program = which::which("vercel").context("The vercel command is not installed")?;
    let vercel = || {
        let mut command = Command::new(&program);
        command.current_dir(folder).stdin(Stdio::inherit());
        command
    };
    // Of two deployments at once, the one that lacks a withdrawal could be the last to go live.
    let lock = File::create(link.join("attestry.lock")).context("cannot write in .vercel")?;
    lock.lock()?;

    // Without the archive, a deployment holds at most 15,000 files.
    let arguments = ["deploy", "--prod", "--yes", "--archive=tgz"];
    let deployed = vercel().args(arguments).stderr(Stdio::inherit()).output();
    let deployed = deployed.context("The vercel command did not start")?;
    let printed = String::from_utf8_lossy(&deployed.stdout);
    let _ = writeln!(io::stdout(), "{}", printed.trim_end());
    ensure!(
        deployed.status.success(),
        "Vercel did not deploy, so nothing new is live. Run this again."
    );

    // After a rollback, Vercel keeps serving the old deployment until another is promoted.
    let url = deployment_url(&printed).context(
        "Vercel did not print the deployment's address, so it was not promoted and may not be \
         live. Find it with `vercel list`, and run `vercel promote` on it.",
    )?;
    let mut promote = vercel();
    promote.args(["promote", &url, "--yes"]);
    // Unlike `deploy`, `promote` looks in the user's current team and not in the linked one.
    if let Some(team) = linked_team(&link) {
        promote.args(["--scope", &team]);
    }
    let promoted = promote.output().context("The vercel command did not start")?;
    let said = String::from_utf8_lossy(&[promoted.stdout, promoted.stderr].concat()).into_owned();
    ensure!(
        promoted.status.success() || said.contains(ALREADY_LIVE),
        "Vercel deployed but did not promote, so the new files may not be live. Run this again, \
         or run `vercel promote {url}`. Vercel said:\n{}",
        said.trim_end()
    );
    Ok(())
}

/// Vercel prints the address alone, or JSON if it thinks that a program is running it.
fn deployment_url(printed: &str) -> Option<String> {
    let json: Value = serde_json::from_str(printed).unwrap_or_default();
    let in_json = json["deployment"]["url"].as_str().or(json["url"].as_str());
    let in_text = || printed.split_whitespace().rfind(|word| word.starts_with("https://"));
    in_json.or_else(in_text).map(str::to_owned)
}

fn linked_team(link: &Path) -> Option<String> {
    let project: Value = serde_json::from_slice(&fs::read(link.join("project.json")).ok()?).ok()?;
    project["orgId"].as_str().filter(|id| id.starts_with("team_")).map(str::to_owned)
}
