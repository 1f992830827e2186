//! The register, by household, for when one phones.

mod household;
mod unlisted;

use attest::text::counted_as;
use issuer::register::Subject;
use ui::{ActionResult, Confirm, Page, TextField, bind, files, use_task};
use yew::prelude::*;

use crate::{
    colleagues::SharedBy,
    controls::{button, focus_soon},
    desk::{Desk, use_desk},
    host_check::use_host_check,
    wording::person,
};
use household::{Household, MOST_SHOWN};
use unlisted::Unlisted;

#[component]
pub(crate) fn RegisterPage() -> Html {
    let (desk, task, query) = (use_desk(), use_task(), use_state(String::new));
    let asking = use_state(|| None::<Subject>);
    let export = desk.action(&task, async |desk, ()| {
        let csv = desk.office.register().to_csv(&desk.office.live_keys(), web::now());
        let name = format!("{}-register-{}.csv", desk.schema().agency, web::today());
        files::download(&name, "text/csv", csv.as_bytes())?;
        Ok(format!("Saved as {name}. It names people and is not encrypted."))
    });
    let withdraw = desk.action(&task, withdraw_all);
    let register = desk.office.register();
    let found = register.search(&query);
    let households = Household::gather(&query, &found, &register.search_withdrawals(&query));
    let is_checking =
        use_host_check(&query, households.iter().flat_map(Household::locators).collect());
    let ask = bind(&asking);
    html! {
        <Page title="Register">
            <p class="lead no-print">{"Find a household here when it phones to withdraw. "}{SharedBy::of(&desk).whose_releases()}</p>
            <div class={classes!(query.is_empty().then_some("no-print"))}>
                <TextField label="Search the register" kind="search" value={(*query).clone()} oninput={bind(&query)}
                    hint="A name, a record ID or a case. If a name finds nothing, type it in full with the birth date." />
            </div>
            <div class="spread">
                <p id="found" tabindex="-1" role="status">
                    {counted_as(found.len(), "release", "releases")}
                    if households.len() == MOST_SHOWN { {". The latest households are shown; search for others"} }
                    if is_checking { {". Checking with the site…"} }
                </p>
                {button("", "Export as CSV", &export)}
            </div>
            {task.notice()}
            for household in &households { {household.card(&desk, &ask)} }
            <Unlisted onwithdraw={ask.reform(Some)} />
            if let Some(subject) = (*asking).clone() {
                <Confirm title="Withdraw every release on this record?" action="Withdraw all" danger=true
                    onanswer={move |yes| { ask.emit(None); if yes { withdraw.emit(subject.clone()); } }}>
                    <p>{asking.as_ref().map(person).unwrap_or_default()}</p>
                    <p>{"Releases that colleagues have granted until now are withdrawn too, as soon as your registers meet through a team or a backup."}</p>
                </Confirm>
            }
        </Page>
    }
}

async fn withdraw_all(desk: &Desk, subject: Subject) -> ActionResult {
    let who = person(&subject);
    let withdrawn = desk.withdraw_record(subject).await?;
    focus_soon("found");
    Ok(format!(
        "Withdrew {} for {who}. {}",
        counted_as(withdrawn, "release", "releases"),
        SharedBy::of(desk).after_withdrawing(),
    ))
}
