//! Finding the record in the extract. Staff always pick it, even when only one matches.

use std::rc::Rc;

use attest::{question::Question, request::Request, text::counted_as};
use issuer::{
    extract::{Extract, Row, read_date},
    register::Subject,
};
use ui::{Form, Notice, TextField, Tone};
use yew::prelude::*;

use super::basis::{Asked, Basis};
use crate::{
    controls::{bind, button, status, table},
    desk::{Loaded, use_desk},
    later::Part,
    pages::extract::Loader,
    wording::day,
};

const MOST_SHOWN: usize = 20;
const SUGGESTED: usize = 5;

#[derive(Properties, PartialEq, Clone)]
pub(crate) struct FinderProps {
    pub request: Rc<Request>,
    pub questions: Rc<Vec<Question>>,
    pub onfind: Callback<Basis>,
}

#[component]
pub(super) fn Finder(props: &FinderProps) -> Html {
    let (desk, typing) = (use_desk(), use_state(|| false));
    let (label, next) = if *typing {
        ("Use an extract instead", false)
    } else {
        ("Type in one record instead", true)
    };
    html! {
        <>
            if *typing {
                {Part::TypedRecord(props.clone()).html()}
            } else if let Some(loaded) = desk.loaded().filter(|loaded| loaded.as_of.is_some()) {
                <Search {loaded} finder={props.clone()} />
            } else {
                <Loader />
            }
            <div class="actions">{button("link", label, &bind(&typing).reform(move |()| next))}</div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct SearchProps {
    loaded: Loaded,
    finder: FinderProps,
}

#[component]
fn Search(SearchProps { loaded, finder }: &SearchProps) -> Html {
    let (desk, text, born) = (use_desk(), use_state(String::new), use_state(String::new));
    let found =
        use_state(|| desk.site.demo.then(|| Ok(suggestions(&loaded.extract, &finder.request))));
    let onsubmit = {
        let (extract, text, born) = (loaded.extract.clone(), (*text).clone(), (*born).clone());
        bind(&found).reform(move |()| Some(search(&extract, &text, &born)))
    };
    let unload = {
        let desk = desk.clone();
        Callback::from(move |()| desk.set_loaded(None))
    };
    let pick = {
        let (loaded, FinderProps { request, questions, onfind }) = (loaded.clone(), finder.clone());
        Callback::from(move |index| {
            if let Some((row, as_of)) = loaded.extract.get(index).zip(loaded.as_of) {
                let asked =
                    Asked { schema: desk.schema(), request: &request, questions: &questions };
                let source = format!("{}, row {}", loaded.file_name, row.number());
                onfind.emit(Basis::of_row(asked, row, as_of, source));
            }
        })
    };
    html! {
        <>
            <p>
                {format!("{} has {}. ", loaded.file_name, counted_as(loaded.extract.len(), "row", "rows"))}
                {button("link", "Load another extract", &unload)}
            </p>
            <Form {onsubmit}>
                <div class="pair">
                    <TextField label="Record ID or name" value={(*text).clone()} oninput={bind(&text)} />
                    <TextField label="Birth date (with a name)" class="short" value={(*born).clone()} oninput={bind(&born)} />
                </div>
                <button>{"Find record"}</button>
            </Form>
            {match &*found {
                Some(Ok(indices)) => matches(&loaded.extract, indices, &finder.request, &pick),
                Some(Err(mistake)) => html!(<Notice tone={Tone::Bad}>{mistake}</Notice>),
                None => Html::default(),
            }}
        </>
    }
}

fn search(extract: &Extract, text: &str, born: &str) -> Result<Vec<usize>, String> {
    let born = Some(born.trim()).filter(|born| !born.is_empty()).map(read_date).transpose()?;
    if text.trim().is_empty() && born.is_none() {
        return Err("Type a record ID, or a name and birth date.".into());
    }
    let mut rows = extract.with_id(text);
    // No name has a digit, so that was an ID which the extract does not have.
    if rows.is_empty() && !text.contains(|c: char| c.is_ascii_digit()) {
        rows = extract.with_name(text, born).map_err(|error| error.to_string())?;
    }
    Ok(rows.into_iter().map(Row::index).collect())
}

/// A newcomer knows none of the invented people, so a demonstration offers some.
fn suggestions(extract: &Extract, request: &Request) -> Vec<usize> {
    let rows = extract.rows().take(1000);
    let (fitting, others): (Vec<_>, Vec<_>) =
        rows.partition(|&row| Subject::from(row).fits(request));
    let offered = if fitting.is_empty() { others } else { fitting };
    offered.into_iter().take(SUGGESTED).map(Row::index).collect()
}

fn matches(
    extract: &Extract,
    indices: &[usize],
    request: &Request,
    pick: &Callback<usize>,
) -> Html {
    if indices.is_empty() {
        return html!(<Notice>{"No record matches. Try the surname alone, or the birth date alone."}</Notice>);
    }
    let rows: Vec<_> =
        indices.iter().take(MOST_SHOWN).filter_map(|&index| extract.get(index)).collect();
    let repeated = rows.iter().any(|row| extract.with_id(row.id()).len() > 1);
    let line = |row: &Row| {
        let (subject, index) = (Subject::from(*row), row.index());
        let fit = if subject.fits(request) {
            status(Tone::Good, "As requested")
        } else {
            status(Tone::Neutral, "Not as requested")
        };
        let choose = if subject.record_id.is_empty() {
            html!({ format!("Row {} has no ID", row.number()) })
        } else {
            button("small", &format!("Use row {}", row.number()), &pick.reform(move |()| index))
        };
        let born = subject.birth_date.map(day).unwrap_or_default();
        vec![html!({ subject.name }), html!({ born }), html!({ subject.record_id }), fit, choose]
    };
    html! {
        <>
            <h3><span role="status">
                {counted_as(indices.len(), "record", "records")}{" to choose from"}
                if indices.len() > MOST_SHOWN { {". Add the birth date to narrow them."} }
            </span></h3>
            if repeated {
                <Notice tone={Tone::Warning}>{"An ID here is on more than one row of the extract. Find out which row is right before you use one."}</Notice>
            }
            {table("matches", &["Name", "Born", "Record ID", "Name and birth date", "Choose"], rows.iter().map(line).collect())}
        </>
    }
}
