//! Loading the agency's extract, and what was found in it.

mod choices;
mod mapping;
mod summary;

use std::rc::{Rc, Weak};

use attest::calendar::Timestamp;
use issuer::extract::{self, Choices, Extract, ExtractError, Mapping, Unmapped};
use ui::{
    ActionResult, FilePicker, Page, Progress, bind,
    files::{self, File},
    later::{Drawing, Later, NotLoaded, Part},
    use_task,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    browser::reading::{SheetList, read_extract},
    controls::{button, focus_soon},
    demo,
    desk::{Desk, Loaded, use_desk},
};
use choices::{choose_day_count, choose_sheet};
use mapping::MatchColumns;
pub(super) use mapping::columns_in_use;
use summary::Summary;

#[component]
pub(crate) fn ExtractPage() -> Html {
    let desk = use_desk();
    let is_ready = desk.loaded().is_some_and(|loaded| loaded.as_of.is_some());
    html! {
        <Page title="Extract">
            <p class="lead">{"The extract is an export of your agency's records. It is read in this page and never sent or stored. Locking the desk or closing the page forgets it."}</p>
            if is_ready {
                <p class="no-print">{"Next, "}<a href="#/queue">{"work the queue"}</a>{" or "}<a href="#/">{"open a paper form"}</a>{"."}</p>
            }
            <section class="card"><Later<LazyLoader> part={LazyLoader} /></section>
        </Page>
    }
}

/// [`Loader`], whose code is a download of its own: the text encodings' tables alone would be a
/// fifth of the first one. Only it may read a file into an extract, or they move back there.
#[derive(Clone, PartialEq)]
pub(crate) struct LazyLoader;

impl Part for LazyLoader {
    fn draw(self) -> Drawing {
        Box::pin(draw_loader())
    }
}

#[wasm_split(extract, fallible)]
fn draw_loader() -> Result<Html, NotLoaded> {
    Ok(html!(<Loader />))
}

/// The file that was picked last, kept so that it can be read again with other choices.
#[derive(Clone)]
struct Picked {
    file: File,
    choices: Choices,
    sheets: SheetList,
    outcome: Outcome,
}

#[derive(Clone)]
enum Outcome {
    /// It is weak so that an extract which staff forget is freed.
    Read(Weak<Extract>),
    /// Staff are to match the columns.
    Matching(Rc<Unmapped>),
    Refused,
}

#[component]
fn Loader() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let progress = use_state(|| ("Reading the file", 0.0));
    let picked = use_state(|| None::<Picked>);
    let load = desk.action(&task, {
        let (progress, picked) = (bind(&progress), bind(&picked));
        async move |desk, (file, choices)| load(desk, file, choices, &progress, &picked).await
    });
    let template = desk.action(&task, async |desk, ()| {
        let name = format!("{}-template.csv", desk.schema().agency);
        files::download(&name, "text/csv", extract::template(desk.schema()).as_bytes())?;
        Ok(String::new())
    });
    let onpicked = bind(&picked);
    let sample = desk.action(&task, async move |desk, ()| {
        onpicked.emit(None);
        demo::load_extract(desk).await?;
        focus_soon("record");
        Ok(String::new())
    });
    let (label, fraction) = *progress;
    html! {
        <>
            <FilePicker label="Extract file" accept=".csv,.tsv,.txt,.xlsx" error={task.error()}
                hint="CSV, TSV or XLSX, with a header row and one row for each record."
                onpick={load.reform(|file| (file, Choices::default()))} />
            <div class="actions">
                if desk.site.demo {
                    {button(if desk.loaded().is_none() { "primary" } else { "" }, "Load the sample extract", &sample)}
                    <a href={issuer::demo::EXTRACT_PATH} download={format!("{}.csv", desk.schema().agency)}>
                        {"Download it to edit"}
                    </a>
                }
                {button("link", "Download a blank template", &template)}
            </div>
            if task.running() {
                <Progress {label} {fraction} />
            } else if let Some(current) = &*picked {
                {current.html(&desk, &load, &bind(&picked))}
            } else if let Some(loaded) = desk.loaded() {
                <Summary {loaded} />
            }
        </>
    }
}

impl Picked {
    fn html(
        &self,
        desk: &Desk,
        load: &Callback<(File, Choices)>,
        onpicked: &Callback<Option<Self>>,
    ) -> Html {
        let file = self.file.clone();
        let reload = load.reform(move |choices| (file.clone(), choices));
        let sheets = choose_sheet(&self.sheets, &reload);
        let is_current = |extract: &Weak<Extract>, loaded: &Loaded| {
            extract.upgrade().is_some_and(|extract| Rc::ptr_eq(&extract, &loaded.extract))
        };
        match (&self.outcome, desk.loaded()) {
            (Outcome::Matching(unmapped), _) => {
                let choices = self.choices.clone();
                let onmatch = reload.reform(move |matched: Mapping| {
                    let mut choices = choices.clone();
                    choices.mapping.extend(matched);
                    choices
                });
                html!(<>{sheets}<MatchColumns unmapped={unmapped.clone()} {onmatch} /></>)
            }
            (Outcome::Read(extract), Some(loaded)) if is_current(extract, &loaded) => {
                let day_count = choose_day_count(&loaded.extract, &self.choices, &reload);
                let matching = mapping::reopened(desk.schema(), loaded.extract.header());
                let picked = Self { outcome: Outcome::Matching(Rc::new(matching)), ..self.clone() };
                let onrematch = onpicked.reform(move |()| {
                    focus_soon("loaded");
                    Some(picked.clone())
                });
                html!(<Summary {loaded} questions={html!(<>{sheets}{day_count}</>)} {onrematch} />)
            }
            (Outcome::Refused, loaded) => html! {
                <>{sheets}if let Some(loaded) = loaded { <Summary {loaded} /> }</>
            },
            (Outcome::Read(_), Some(loaded)) => html!(<Summary {loaded} />),
            (Outcome::Read(_), None) => Html::default(),
        }
    }
}

/// Reads `file`. The headings that staff have chosen are remembered once they have proved to work.
async fn load(
    desk: &Desk,
    file: File,
    mut choices: Choices,
    onprogress: &Callback<(&'static str, f64)>,
    onpicked: &Callback<Option<Picked>>,
) -> ActionResult {
    let mut sheets = SheetList::default();
    let read = read_extract(desk, &file, &choices, &mut sheets, onprogress.clone()).await;
    // Matching its columns must not move the choice to another sheet.
    choices.sheet = sheets.current.map(|position| sheets.sheets[position].0.clone());
    let finish = |outcome| {
        let (file, choices, sheets) = (file.clone(), choices.clone(), sheets.clone());
        onpicked.emit(Some(Picked { file, choices, sheets, outcome }));
    };
    match read.map(Rc::new) {
        Ok(extract) => {
            finish(Outcome::Read(Rc::downgrade(&extract)));
            desk.change_settings(&|settings| remember(&mut settings.mapping, &choices.mapping))
                .await?;
            #[expect(clippy::cast_possible_truncation, reason = "it is cut to whole seconds")]
            let modified = Timestamp::from_unix((file.last_modified() / 1000.0) as i64).day();
            let modified = modified.min(web::today());
            desk.set_loaded(Some(Loaded {
                extract,
                matches: Rc::default(),
                file_name: file.name(),
                modified,
                as_of: None,
            }));
        }
        Err(error) => {
            let Some(ExtractError::Unmapped(unmapped)) = error.downcast_ref() else {
                finish(Outcome::Refused);
                return Err(format!("{}: {error}", file.name()).into());
            };
            finish(Outcome::Matching(Rc::new((**unmapped).clone())));
        }
    }
    focus_soon("loaded");
    Ok(String::new())
}

/// A file that lacks a column leaves alone the heading that other files have for it.
fn remember(remembered: &mut Mapping, chosen: &Mapping) {
    for (column, heading) in chosen {
        if heading.is_some() || !remembered.contains_key(column) {
            remembered.insert(column.clone(), heading.clone());
        }
    }
}
