//! The list of cases. Only a search reads more of them than it shows.

use attest::{
    short,
    text::{Language::En, counted},
};
use casework::{
    journal::state_name,
    summary::{Search, Summary, Waiting},
};
use ui::{Notice, Page, TextField, Tone, store::StoreError, use_task};
use yew::prelude::*;

use super::sample::Samples;
use crate::{
    bench::{Bench, use_bench},
    labels::{self, date, date_of, table},
    later,
    private::{Private, Reveal},
    route::Tab,
    setup::setup,
    storage::Cabinet,
};

const PAGE: u32 = 25;

#[derive(Default)]
struct Shelf {
    news: Vec<Summary>,
    cases: Vec<Summary>,
}

impl Shelf {
    async fn read(cabinet: &Cabinet, limit: u32) -> Result<Self, StoreError> {
        Ok(Self { news: cabinet.news(PAGE).await?, cases: cabinet.summaries(limit).await? })
    }
}

/// The newest `limit` cases, or `None` until they are first read.
#[hook]
fn use_shelf(limit: u32) -> UseStateHandle<Option<Result<Shelf, StoreError>>> {
    let (bench, shelf, reads) = (use_bench(), use_state(|| None), use_mut_ref(|| 0_u32));
    let setter = shelf.setter();
    use_effect_with((bench.changes(), limit), move |_| {
        let this_read = reads.replace_with(|reads| *reads + 1) + 1;
        web::spawn(async move {
            let shelf = Shelf::read(&bench.cabinet, limit).await;
            if *reads.borrow() == this_read {
                setter.set(Some(shelf));
            }
        });
    });
    shelf
}

#[component]
pub(crate) fn Cases() -> Html {
    let (bench, typed, shown) = (use_bench(), use_state(String::new), use_state(|| PAGE));
    let searching = !typed.trim().is_empty();
    let shelf = use_shelf(if searching { u32::MAX } else { *shown + 1 });
    let list = match &*shelf {
        None => Html::default(),
        Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>),
        Some(Ok(shelf)) if shelf.cases.is_empty() => html! {
            <p>{"No cases yet. Start one, or "}<a href="#/settings">{"import cases or restore a backup"}</a>{"."}</p>
        },
        Some(Ok(shelf)) => {
            let search = Search::new(&typed);
            let found: Vec<_> = shelf.cases.iter().filter(|case| search.finds(case)).collect();
            let (page, rest) = found.split_at(found.len().min(*shown as usize));
            let (typing, more) = (typed.setter(), shown.clone());
            html! {
                <>
                    if !shelf.news.is_empty() {
                        <section class="card" aria-labelledby="news">
                            <h2 id="news">{"News from agencies"}</h2>
                            {rows("Cases with news", &shelf.news.iter().collect::<Vec<_>>())}
                        </section>
                    }
                    <div class="card">
                        <TextField label="Search" kind="search" hint="A name, a birth date, an address or a case number."
                            value={(*typed).clone()} oninput={move |text| typing.set(text)} />
                        <p role="status" class="hint">if searching { {counted(found.len(), "case")}{" found"} }</p>
                        if !page.is_empty() { {rows("Cases", page)} }
                        <div class="actions">
                            if !rest.is_empty() {
                                <button onclick={move |_| more.set(*more + PAGE)}>{"Show more"}</button>
                            }
                        </div>
                        <CheckNow />
                    </div>
                </>
            }
        }
    };
    let demo = setup().site.demo.is_some();
    html! {
        <Page title={if demo { "Screen a household" } else { "Cases" }}>
            if demo { <Samples /><h2>{"Your cases"}</h2> }
            {backup_reminder(&bench)}
            <div class="actions"><a class="button primary" href="#/new">{"Start a new case"}</a><Reveal /></div>
            {list}
        </Page>
    }
}

fn backup_reminder(bench: &Bench) -> Html {
    html! {
        if bench.settings().is_backup_overdue(web::now()) {
            <Notice tone={Tone::Warning} title="A backup is overdue">
                {"This browser holds the only copy of your recent work. "}<a href="#/settings">{"Back up now"}</a>
            </Notice>
        }
    }
}

fn rows(label: &'static str, cases: &[&Summary]) -> Html {
    table(
        label,
        &["Applicant", "Waiting for", "Releases"],
        cases.iter().map(|case| row(case)).collect(),
    )
}

fn row(case: &Summary) -> Vec<Html> {
    let (setup, now) = (setup(), web::now());
    let title = |agency| setup.current().agency_title(agency, En);
    let waiting = match case.waiting(now) {
        Waiting::Agencies(agencies) => {
            agencies.into_iter().map(title).collect::<Vec<_>>().join(", ")
        }
        Waiting::Renewal(by) => format!("A renewal, by {}", date_of(by)),
        Waiting::Forms => "New release forms".to_owned(),
        Waiting::Review => "Your review".to_owned(),
        Waiting::Closed(when) => format!("Nothing: closed on {}", date_of(when)),
        Waiting::Nothing => "Nothing".to_owned(),
    };
    let release = |(agency, state)| {
        labels::status(
            labels::release_tone(state),
            format!("{}: {}", title(agency), state_name(state)),
        )
    };
    let mut releases: Vec<_> = case.releases(now).collect();
    let place = |name| setup.site.agencies.iter().position(|it| it.schema.agency == name);
    short::sort_by_key(&mut releases, |&(agency, _)| place(agency));
    vec![
        html! {
            <>
                <a href={Tab::Results.href(&case.id)}><Private>{&case.name}</Private>{" "}<span class="hint">{case.id.as_str()}</span></a>
                <div class="hint">{"Born "}<Private>{date(case.birth_date)}</Private></div>
            </>
        },
        html!({ waiting }),
        html!(<div class="badges">{for releases.into_iter().map(release)}</div>),
    ]
}

#[component]
fn CheckNow() -> Html {
    let (bench, task) = (use_bench(), use_task());
    let onclick = {
        let task = task.clone();
        move |_| {
            let bench = bench.clone();
            task.run(async move {
                match later::check_all(bench).await?.await? {
                    0 => Ok("The list is up to date.".to_owned()),
                    missed => Err(format!(
                        "{} could not be checked. An agency may be unreachable.",
                        counted(missed, "case")
                    )
                    .into()),
                }
            });
        }
    };
    html! {
        <>
            <div class="actions">
                <button class="small" {onclick}>{"Check for releases"}</button>
                <span class="hint">{if task.running() { "Checking…" } else { "This also happens every five minutes." }}</span>
            </div>
            {task.notice()}
        </>
    }
}
