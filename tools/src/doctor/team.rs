//! Whether a site that publishes a team's key can keep that team's work.

use anyhow::Result;
use attest::encoding::from_json;
use reqwest::{Method, StatusCode};
use sync::{TeamKey, protocol};

use super::Report;
use crate::client::Remote;

pub(super) async fn examine(remote: &Remote, name: &str, report: &mut Report) -> Result<()> {
    let published = remote.get(TeamKey::PATH).await?;
    // A site needs no team.
    if published.status != StatusCode::OK {
        return Ok(());
    }
    if let Err(error) = from_json::<TeamKey>(&published.body) {
        let fix = format!(
            "Save team.json again on the Team page. Then run `attestry publish dist/{name} --team \
             team.json --replace-team`."
        );
        report.fault(format!("{} is not a team's key: {error}.", TeamKey::PATH), &fix);
        return Ok(());
    }
    // This is how the host refuses a call that has no type.
    let status = remote.send(Method::POST, protocol::PATH).await?.status;
    if status != StatusCode::UNSUPPORTED_MEDIA_TYPE {
        report.note(
            format!(
                "It publishes a team's key, but an empty POST to {} gives {status}, and not 415. \
                 The team can share only by file.",
                protocol::PATH
            ),
            "Serve the site with `attestry host`, and have any proxy pass /team on to it.",
        );
    }
    Ok(())
}
