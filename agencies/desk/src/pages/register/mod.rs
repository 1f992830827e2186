//! The register, by household, for when one phones.

mod household;
mod unlisted;

use attest::text::counted_as;
use issuer::register::Subject;
use ui::{Confirm, Page, TextField, files, use_task};
use yew::prelude::*;

use crate::{
    controls::{bind, button, focus_soon},
    desk::{ActionResult, Desk, use_desk},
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
            <TextField label="Search the register" kind="search" value={(*query).clone()} oninput={bind(&query)}
                hint="A name, a record ID or a case. If a name finds nothing, type it in full with the birth date. Colleagues' releases are here once you have merged their backups." />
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
                    <p>{"Releases that colleagues have granted until now are withdrawn too, when you merge their backup or they merge yours."}</p>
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
        "Withdrew {} for {who}. Releases that only a colleague's desk knows of still answer, so swap backups with your colleagues now.",
        counted_as(withdrawn, "release", "releases"),
    ))
}
