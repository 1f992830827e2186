//! What a team must do about its host: have its key published, or look into a loss.

use attest::encoding::to_json;
use sync::Membership;
use ui::{Notice, Tone, files, use_task};
use yew::prelude::*;

use super::{Props, use_overview};
use crate::Site;

#[component]
pub(super) fn Hosting<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (overview, saving, dismissing) = (use_overview(teamwork), use_task(), use_task());
    let outcome = ui::use_watched(&teamwork.outcome);
    let Membership::Member(team) = overview.membership else { return Html::default() };
    let save = teamwork.action(&saving, async move |_, _| {
        files::download("team.json", "application/json", to_json(&team).as_bytes())?;
        Ok("Saved as team.json.".into())
    });
    let dismiss = teamwork.action(&dismissing, async |teamwork, _| {
        teamwork.act(async |team, _| team.dismiss_warning().await).await?;
        Ok(String::new())
    });
    let is_unpublished = outcome.is_some_and(|it| it.error == Some(sync::SyncError::NoHost));
    html! {
        <>
            if overview.was_rolled_back {
                <Notice tone={Tone::Warning} title="Ask whoever runs the site why its host lost work">
                    <p>{"That is expected after it is restored from a backup, or moved to another store. Have every colleague unlock their page, so that each gives back what they have. Then compare the numbers under Members."}</p>
                    <button onclick={dismiss}>{"Dismiss this warning"}</button>
                </Notice>
            }
            if is_unpublished || !overview.has_host {
                <section class="card">
                    <h2>{"Have the host keep the team's work"}</h2>
                    <p>{"Give the team's key to whoever runs this site. It holds no secret. They publish it with this command, and sharing then starts by itself."}</p>
                    <pre>{format!("attestry publish dist/{} --team team.json", teamwork.site.name())}</pre>
                    <div class="actions"><button class="primary" onclick={save}>{"Save the team's key"}</button></div>
                    <p class="hint">{"This needs a site that "}<code>{"attestry host"}</code>{" serves. On any other, share by file, below."}</p>
                    {saving.notice()}
                </section>
            }
            {dismissing.notice()}
        </>
    }
}
