//! Loading the agency's extract, and what was found in it.

mod mapping;
mod summary;

use std::rc::Rc;

use attest::calendar::Timestamp;
use issuer::extract::{self, ExtractError, Mapping, Unmapped};
use ui::{
    FilePicker, Page, Progress,
    files::{self, File},
    use_task,
};
use yew::prelude::*;

use crate::{
    browser::reading::read_extract,
    controls::{bind, button, focus_soon},
    demo,
    desk::{Desk, Done, Loaded, use_desk},
};
use mapping::MatchColumns;
use summary::Summary;

#[component]
pub(crate) fn ExtractPage() -> Html {
    html! {
        <Page title="Extract">
            <p class="lead">{"The extract is read in this page and never sent or stored. Locking the desk or closing the page forgets it."}</p>
            <section class="card"><Loader /></section>
        </Page>
    }
}

#[component]
pub(super) fn Loader() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let (progress, unmapped) = (use_state(|| ("Reading the file", 0.0)), use_state(|| None));
    let load = desk.action(&task, {
        let (progress, unmapped) = (bind(&progress), bind(&unmapped));
        async move |desk, (file, matched)| load(desk, file, matched, &progress, &unmapped).await
    });
    let template = desk.action(&task, async |desk, ()| {
        let name = format!("{}-template.csv", desk.schema().agency);
        files::download(&name, "text/csv", extract::template(desk.schema()).as_bytes())?;
        Ok(String::new())
    });
    let sample = desk.action(&task, async |desk, ()| {
        demo::load_extract(desk).await?;
        focus_soon("record");
        Ok(String::new())
    });
    let (label, fraction) = *progress;
    html! {
        <>
            <FilePicker label="Extract file" accept=".csv,.tsv,.txt,.xlsx" error={task.error()}
                hint="CSV, TSV or XLSX, with a header row and one row for each record."
                onpick={load.reform(|file| (file, Mapping::new()))} />
            <div class="actions">
                if desk.site.demo {
                    {button("primary", "Load the sample extract", &sample)}
                    <a href={issuer::demo::EXTRACT_PATH} download={format!("{}.csv", desk.schema().agency)}>
                        {"Download it to edit"}
                    </a>
                }
                {button("link", "Download a blank template", &template)}
            </div>
            if task.running() {
                <Progress {label} {fraction} />
            } else if let Some((file, unmapped)) = (*unmapped).clone() {
                <MatchColumns {unmapped} onmatch={load.reform(move |matched| (file.clone(), matched))} />
            } else if let Some(loaded) = desk.loaded() {
                <Summary {loaded} />
            }
        </>
    }
}

/// Reads `file`. What staff have just `matched` is remembered once it has proved to work.
async fn load(
    desk: &Desk,
    file: File,
    matched: Mapping,
    onprogress: &Callback<(&'static str, f64)>,
    onunmapped: &Callback<Option<(File, Rc<Unmapped>)>>,
) -> Done {
    onunmapped.emit(None);
    let mut mapping = desk.settings().mapping.clone();
    mapping.extend(matched.clone());
    match read_extract(desk, &file, mapping, onprogress.clone()).await {
        Ok(extract) => {
            desk.change_settings(&|settings| settings.mapping.extend(matched.clone())).await?;
            #[expect(clippy::cast_possible_truncation, reason = "it is cut to whole seconds")]
            let modified = Timestamp::from_unix((file.last_modified() / 1000.0) as i64).day();
            let (extract, modified) = (Rc::new(extract), modified.min(web::today()));
            desk.set_loaded(Some(Loaded {
                extract,
                file_name: file.name(),
                modified,
                as_of: None,
            }));
        }
        Err(error) => match error.downcast_ref() {
            Some(ExtractError::Unmapped(unmapped)) => {
                onunmapped.emit(Some((file, Rc::new((**unmapped).clone()))));
            }
            _ => return Err(format!("{}: {error}", file.name()).into()),
        },
    }
    focus_soon("loaded");
    Ok(String::new())
}
