//! A loaded extract: how recent it is, how it was read, and its problems.

use attest::text::counted_as;
use issuer::extract::Problem;
use screening::spreadsheet;
use ui::{Form, Notice, TextField, Tone, files, next_paint, use_task};
use yew::prelude::*;

use super::mapping::columns_in_use;
use crate::{
    controls::{bullets, button, focus_soon, read_as_of, table},
    desk::{Loaded, use_desk},
    wording::day,
};

const MOST_SHOWN: usize = 20;
const MOST_SAVED: usize = 20_000;

#[derive(Properties, PartialEq)]
pub(super) struct SummaryProps {
    pub loaded: Loaded,
    /// The controls that read the file again another way, while the desk still has the file.
    #[prop_or_default]
    pub questions: Html,
    #[prop_or_default]
    pub onrematch: Option<Callback<()>>,
}

#[derive(Properties, PartialEq)]
struct LoadedProps {
    loaded: Loaded,
}

#[component]
pub(super) fn Summary(SummaryProps { loaded, questions, onrematch }: &SummaryProps) -> Html {
    let desk = use_desk();
    let columns = columns_in_use(&desk, &loaded.extract);
    let set = Callback::from(move |loaded| desk.set_loaded(loaded));
    let undated =
        Loaded { as_of: None, modified: loaded.as_of.unwrap_or(loaded.modified), ..loaded.clone() };
    let notices = loaded.extract.notices();
    html! {
        <>
            <h2 id="loaded" tabindex="-1">
                {format!("{}: {}", loaded.file_name, counted_as(loaded.extract.len(), "row", "rows"))}
            </h2>
            if !notices.is_empty() { <Notice title="How this file was read">{bullets(notices)}</Notice> }
            {questions.clone()}
            if let Some(as_of) = loaded.as_of {
                <p>{format!("Ready. Releases will say that the data is as of {}.", day(as_of))}</p>
                <div class="actions">
                    {button("small", "Change the date", &set.reform(move |()| Some(undated.clone())))}
                    {button("small", "Forget the extract", &set.reform(|()| None))}
                </div>
            } else {
                <AsOf loaded={loaded.clone()} />
            }
            if loaded.extract.flawed_rows() > 0 { <Problems loaded={loaded.clone()} /> }
            <h3>{"Columns in use"}</h3>
            {columns}
            if let Some(onrematch) = onrematch {
                {button("small", "Change the columns", onrematch)}
            } else {
                <p class="hint">{"To read the file another way, choose it again."}</p>
            }
        </>
    }
}

#[component]
fn AsOf(LoadedProps { loaded }: &LoadedProps) -> Html {
    let (desk, typed, error) =
        (use_desk(), use_state(|| loaded.modified.to_string()), use_state(|| None));
    let onsubmit = {
        let (loaded, typed, error) = (loaded.clone(), (*typed).clone(), error.setter());
        move |()| match read_as_of(&typed) {
            Ok(day) => {
                desk.set_loaded(Some(Loaded { as_of: Some(day), ..loaded.clone() }));
                focus_soon("record");
                focus_soon("loaded");
            }
            Err(mistake) => error.set(Some(AttrValue::from(mistake))),
        }
    };
    let oninput = {
        let (typed, error) = (typed.setter(), error.setter());
        move |text| {
            typed.set(text);
            error.set(None);
        }
    };
    html! {
        <Form {onsubmit}>
            <TextField label="The data is current as of" class="short" value={(*typed).clone()}
                hint="Every release carries this date. Change it if the data is older than the file."
                {oninput} error={(*error).clone()} />
            <button class="primary">{"Use this extract"}</button>
        </Form>
    }
}

#[component]
fn Problems(LoadedProps { loaded }: &LoadedProps) -> Html {
    let (desk, task, extract) = (use_desk(), use_task(), loaded.extract.clone());
    let cells =
        |Problem { row, column, message }| [row.to_string(), column.unwrap_or_default(), message];
    let mut shown: Vec<_> = extract.problems().take(MOST_SHOWN + 1).map(cells).collect();
    let more = shown.len() > MOST_SHOWN;
    shown.truncate(MOST_SHOWN);
    let rows = shown.into_iter().map(|row| row.map(Html::from).into()).collect();
    let title = format!("{} problems", counted_as(extract.flawed_rows(), "row has", "rows have"));
    let save = desk.action(&task, async move |_, ()| {
        next_paint().await;
        let problems = extract.problems().take(MOST_SAVED).map(cells);
        let csv = spreadsheet::to_csv(&["row", "column", "problem"], problems);
        files::download("extract-problems.csv", "text/csv", csv.as_bytes())?;
        Ok(String::new())
    });
    html! {
        <>
            <Notice tone={Tone::Warning} {title}>
                <p>{"A problem blocks only the answers that read that cell. Correct the file and choose it again, or carry on."}</p>
            </Notice>
            {table("", &["Row", "Column", "Problem"], rows)}
            if more { {button("", "Download the list (up to 20,000)", &save)} }
            {task.notice()}
        </>
    }
}
