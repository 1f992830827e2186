//! Sharing with no host.

use sync::{Membership, Report};
use ui::{
    ActionResult, FilePicker,
    files::{Download, FileSource},
    use_task,
};
use yew::prelude::*;

use super::{Props, use_overview};
use crate::Site;

#[component]
pub(super) fn ByFile<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (overview, task) = (use_overview(teamwork), use_task());
    let save = teamwork.action(&task, async |teamwork, _| {
        let name = format!("{}-team-{}.attestry", teamwork.site.name(), web::today());
        let mut file = Download::new(name.clone());
        let report =
            teamwork.act(async |team, site| team.write_file(site, &mut file).await).await?;
        file.save("application/octet-stream").await?;
        summary(format!("Saved as {name}."), &report)
    });
    let take_in = teamwork.action(&task, async |teamwork, file| {
        let file = FileSource(file);
        let report = teamwork.act(async |team, site| team.read_file(site, &file).await).await?;
        summary("The file's changes are taken in.".into(), &report)
    });
    html! {
        <details class="no-print">
            <summary>{"Share by file"}</summary>
            <p>{"With no host, colleagues swap team files. Each has all that its computer knows, and only members can read it. They can be taken in twice, and in any order."}</p>
            if matches!(overview.membership, Membership::Member(_)) {
                <div class="actions"><button onclick={save}>{"Save a team file"}</button></div>
            }
            <FilePicker label="A colleague's team file" onpick={take_in} />
            {task.notice()}
        </details>
    }
}

fn summary(done: String, Report { problems, .. }: &Report) -> ActionResult {
    if problems.is_empty() {
        Ok(done)
    } else {
        Err(format!("{done} {}", problems.join(" ")).into())
    }
}
