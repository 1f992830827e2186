//! What the host does not serve yet, why, and the files to deploy by hand.

use attest::text::counted_as;
use issuer::{
    bundle,
    office::{OfficeError, PublishScope},
    register::{Publication, Release},
};
use screening::site::Publishing;
use ui::{
    Notice, Page, Progress, Tone, files,
    later::{Drawing, NotLoaded, Part},
    use_task,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    browser::folder,
    colleagues::SharedBy,
    controls::{button, release_link, statuses, table},
    desk::{Desk, use_desk},
};

#[component]
pub(crate) fn PublishingPage() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let check = desk.action(&task, async |desk, ()| {
        desk.office.read_served_keys().await?;
        desk.office.publish_due(PublishScope::Everything).await;
        let failed = desk.office.register().iter().find_map(|(at, _)| desk.office.failure(at));
        match failed {
            Some(failure @ OfficeError::Unreachable(_)) => {
                Err(format!("Not every release could be checked. {failure}").into())
            }
            _ => Ok("Checked against the site.".into()),
        }
    });
    let unsettled = desk.office.unsettled();
    let mut releases: Vec<_> = unsettled.iter().filter_map(|(at, _)| desk.release(at)).collect();
    releases.sort_by_key(|release| !release.standing().is_withdrawal());
    let row = |release| {
        vec![release_link(release), statuses(&desk, release), html!({ explain(&desk, release) })]
    };
    html! {
        <Page title="Publishing">
            <p class="lead">{match desk.site.publishing {
                Publishing::Put => "The desk sends each decision to the agency's site, and calls it live once it has read the same file back.",
                Publishing::Files => "This site takes no uploads. Save the files and have them deployed: a withdrawal takes effect only when that is done.",
            }}</p>
            if releases.is_empty() {
                <Notice tone={Tone::Good}>{"Nothing is waiting. Every decision is live."}</Notice>
            } else {
                <section class="card">
                    <h2>{"Not live"}</h2>
                    {table("", &["Case", "State", "Why"], releases.iter().map(row).collect())}
                    <SaveFiles />
                </section>
            }
            <div class="actions">{button("", "Check every release now", &check)}</div>
            if task.running() { <Progress label="Checking" /> }
            {task.notice()}
        </Page>
    }
}

/// What a release's publication means, and what to do about it.
pub(super) fn explain(desk: &Desk, release: &Release) -> String {
    let failure = desk.office.failure(&release.request().locator());
    let how_to_get_it = SharedBy::of(desk).how_to_get_it();
    match (release.publication(&desk.office.live_keys()), failure) {
        (Publication::Prepared, Some(failure)) => {
            format!("{failure} The desk keeps trying while it is unlocked.")
        }
        (Publication::Prepared, None) if desk.site.publishing == Publishing::Files => {
            "It takes effect when its file is deployed to the agency's site.".into()
        }
        (Publication::Prepared, None) => "It is on its way to the agency's site.".into(),
        (Publication::Live, Some(failure)) => {
            format!("It was live when the desk last looked. {failure}")
        }
        (Publication::Live, None) => "The agency's site serves this decision.".into(),
        (Publication::Collided, _) => format!(
            "A colleague's decision reached the site first, and it may be a withdrawal. {how_to_get_it} Then decide again if you need to."
        ),
        (Publication::Superseded, _) => {
            format!("A colleague has since published another decision. {how_to_get_it}")
        }
        (Publication::Lost, _) => {
            "The site has gone back to an older file. Check that nobody has withdrawn it meanwhile, then decide again.".into()
        }
    }
}

#[component]
fn SaveFiles() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let zip = desk.action(&task, async |desk, ()| {
        let (files, name) =
            (desk.office.prepared_files(), format!("{}-releases.zip", desk.schema().agency));
        files::download(&name, "application/zip", &bundle::zip(&files))?;
        let saved = counted_as(files.len(), "file", "files");
        Ok(format!(
            "Saved {saved} in {name}. Give it to whoever runs the site, for \"attestry publish\"."
        ))
    });
    let to_folder = desk.action(&task, async |desk, ()| {
        let files = desk.office.prepared_files();
        let saved =
            format!("Saved {}. Now deploy the site.", counted_as(files.len(), "file", "files"));
        Ok(if folder::save(&files).await? { saved } else { String::new() })
    });
    let by_hand = desk.site.publishing == Publishing::Files;
    html! {
        if !desk.office.prepared_files().is_empty() {
            <div class="actions">
                {button(if by_hand { "primary" } else { "" }, "Save files as a zip", &zip)}
                if folder::is_available() { {button("", "Save files to the site's folder", &to_folder)} }
            </div>
            {task.notice()}
        }
    }
}

/// [`SaveFiles`], whose code is downloaded on demand.
#[derive(Clone, PartialEq)]
pub(super) struct LazySaveFiles;

impl Part for LazySaveFiles {
    fn draw(self) -> Drawing {
        Box::pin(draw_save_files())
    }
}

#[wasm_split(later, fallible)]
fn draw_save_files() -> Result<Html, NotLoaded> {
    Ok(html!(<SaveFiles />))
}
