//! `attestry doctor`

use anyhow::{Result, ensure};
use attest::text::counted;

use super::SitesOption;
use crate::doctor;

#[derive(clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    sites: SitesOption,
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        let (project, names) = self.sites.resolve()?;
        let (reports, mut faults) = (doctor::examine(&project, &names).await?, 0);
        for name in &names {
            let findings = &reports[name].findings;
            let own = findings.iter().filter(|finding| finding.is_fault).count();
            let verdict = if own == 0 { "ok".to_owned() } else { counted(own, "fault") };
            println!("{name} ({}): {verdict}", project.config.party(name)?.origin()?);
            for finding in findings {
                let kind = if finding.is_fault { "fault" } else { "note" };
                // Part of a finding is what a server said, which must not drive the terminal.
                let what = finding.what.replace(char::is_control, " ");
                println!("  {kind}: {what}\n    fix: {}", finding.fix);
            }
            faults += own;
        }
        ensure!(faults == 0, "{} found.", counted(faults, "fault"));
        Ok(())
    }
}
