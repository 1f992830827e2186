//! The register, by household, for when one phones.

use attest::{request::Request, text::counted_as};
use issuer::register::{Release, Subject};
use ui::{Confirm, Page, TextField, files, use_task};
use yew::prelude::*;

use crate::{
    controls::{bind, button, focus_soon, release_link, statuses, table},
    desk::{Desk, use_desk},
    wording::{entry, person, time},
};

const MOST_SHOWN: usize = 30;

#[component]
pub(crate) fn RegisterPage() -> Html {
    let (desk, task, query) = (use_desk(), use_task(), use_state(String::new));
    let asking = use_state(|| None::<Subject>);
    let export = desk.action(&task, async |desk, ()| {
        let csv = desk.office.register().to_csv(&desk.office.key_set(), web::now());
        let name = format!("{}-register-{}.csv", desk.schema().agency, web::today());
        files::download(&name, "text/csv", csv.as_bytes())?;
        Ok(format!("Saved as {name}. It names people and is not encrypted."))
    });
    let withdraw = desk.action(&task, async |desk, subject: Subject| {
        let requests = in_force(desk, &subject);
        for request in &requests {
            desk.withdraw(request).await?;
        }
        focus_soon("found");
        Ok(format!(
            "Withdrew {} for {}.",
            counted_as(requests.len(), "release", "releases"),
            subject.name
        ))
    });
    let register = desk.office.register();
    let found = register.search(&query);
    let households = by_record(found.iter().map(|(_, release)| *release));
    let ask = bind(&asking);
    html! {
        <Page title="Register">
            <TextField label="Search the register" kind="search" value={(*query).clone()} oninput={bind(&query)}
                hint="A name, a record ID or a case. Colleagues' releases are here once you have merged their backups." />
            <div class="spread">
                <p id="found" tabindex="-1" role="status">
                    {counted_as(found.len(), "release", "releases")}
                    if households.len() == MOST_SHOWN { {". The latest households are shown; search for others."} }
                </p>
                {button("", "Export as CSV", &export)}
            </div>
            {task.notice()}
            for releases in &households { {household(&desk, releases, &ask)} }
            if let Some(subject) = (*asking).clone() {
                <Confirm title="Withdraw every release on this record?" action="Withdraw all" danger=true
                    onanswer={move |yes| { ask.emit(None); if yes { withdraw.emit(subject.clone()); } }}>
                    <p>{asking.as_ref().map(person).unwrap_or_default()}</p>
                </Confirm>
            }
        </Page>
    }
}

/// The first few records' releases. One that has no record stands alone.
fn by_record<'a>(releases: impl Iterator<Item = &'a Release>) -> Vec<Vec<&'a Release>> {
    let id = |release: &'a Release| release.subject().map(|subject| &subject.record_id);
    let mut groups: Vec<Vec<&Release>> = Vec::new();
    for release in releases {
        match groups.iter().position(|group| id(release).is_some() && id(group[0]) == id(release)) {
            Some(index) => groups[index].push(release),
            None if groups.len() < MOST_SHOWN => groups.push(vec![release]),
            None => {}
        }
    }
    groups
}

fn in_force(desk: &Desk, subject: &Subject) -> Vec<Request> {
    let (register, keys) = (desk.office.register(), desk.office.key_set());
    let ours = |release: &&Release| {
        let id = release.subject().map(|other| other.record_id.as_str());
        id.is_some_and(|id| id.eq_ignore_ascii_case(&subject.record_id))
            && release.may_be_in_force(&keys, web::now())
    };
    register.releases().filter(ours).map(|release| release.request().clone()).collect()
}

fn household(desk: &Desk, releases: &[&Release], ask: &Callback<Option<Subject>>) -> Html {
    let subject = releases[0].subject();
    let withdraw = subject.filter(|subject| !in_force(desk, subject).is_empty()).map(|subject| {
        let (label, subject) = (format!("Withdraw all for {}", subject.name), subject.clone());
        button("small", &label, &ask.reform(move |()| Some(subject.clone())))
    });
    let row = |&release: &&Release| {
        let (last, until) = (entry(release.standing()), time(release.request().expires));
        vec![release_link(release), statuses(desk, release), html!({ last }), html!({ until })]
    };
    html! {
        <section class="card household">
            <div class="spread">
                <h2>{subject.map_or_else(|| "No record".to_owned(), person)}</h2>
                {withdraw.unwrap_or_default()}
            </div>
            {table("", &["Case", "State", "Last decision", "Until"], releases.iter().map(row).collect())}
        </section>
    }
}
