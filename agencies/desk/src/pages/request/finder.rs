//! Finding the record in the extract. Staff always pick it, even when only one matches.

use std::{collections::BTreeSet, rc::Rc};

use attest::{identity::Name, question::Question, request::Request, text::counted_as};
use issuer::{
    extract::{Extract, LookupError, Row, read_date},
    queue::people,
    register::Subject,
};
use ui::{Form, Notice, TextField, Tone, bind, later::Later};
use yew::prelude::*;

use super::{
    adults::LazyAdults,
    basis::{Asked, Basis},
    typed::LazyTypedRecord,
};
use crate::{
    controls::{button, status, table},
    desk::{Desk, Loaded, use_desk},
    pages::extract::{LazyLoader, columns_in_use},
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
    // One typed row could not stand for a record of several.
    let gathers_rows = desk.schema().records().is_some();
    html! {
        <>
            if *typing {
                <Later<LazyTypedRecord> part={LazyTypedRecord(props.clone())} />
            } else if let Some(loaded) = desk.loaded().filter(|loaded| loaded.as_of.is_some()) {
                if gathers_rows {
                    <Later<LazyAdults> part={LazyAdults { loaded, finder: props.clone() }} />
                } else {
                    <Search onpick={pick_row(&desk, &loaded, props)} request={&props.request} loaded={loaded.clone()} />
                }
            } else {
                <Later<LazyLoader> part={LazyLoader} />
            }
            if !gathers_rows {
                <div class="actions">{button("link", label, &bind(&typing).reform(move |()| next))}</div>
            }
        </>
    }
}

/// Answers from the one row that staff pick.
fn pick_row(desk: &Desk, loaded: &Loaded, finder: &FinderProps) -> Callback<(usize, Subject)> {
    let (desk, loaded) = (desk.clone(), loaded.clone());
    let FinderProps { request, questions, onfind } = finder.clone();
    Callback::from(move |(index, subject)| {
        if let Some((row, as_of)) = loaded.extract.get(index).zip(loaded.as_of) {
            let asked = Asked { schema: desk.schema(), request: &request, questions: &questions };
            let source = format!("{}, row {}", loaded.file_name, row.number());
            onfind.emit(Basis { subject, ..Basis::of_row(asked, row, as_of, source) });
        }
    })
}

/// The rows that a search gave.
#[derive(Clone, Default, PartialEq)]
struct Found {
    rows: Vec<usize>,
    /// The name that was searched for, if one was.
    name: Option<String>,
    /// No row has the ID that was typed, and these have one like it.
    by_similar_id: bool,
}

impl Found {
    /// The person on `row`. A request cannot be checked against an initial, so where the name that
    /// staff typed is the request's and is also this row's, that fuller name is used.
    fn subject(&self, row: Row, request: &Request) -> Subject {
        let subject = Subject::from(row);
        let Some((name, born)) = self.name.clone().zip(subject.birth_date) else { return subject };
        let is_fuller = !subject.fits(request)
            && request.fits_exactly(&name, born)
            && Name::new(&name).resembles(&Name::new(&subject.name));
        if is_fuller { Subject { name, ..subject } } else { subject }
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct SearchProps {
    pub loaded: Loaded,
    pub request: Rc<Request>,
    /// Is given a row's index, and the person on it.
    pub onpick: Callback<(usize, Subject)>,
    /// The search is for an adult other than the applicant, whom the request cannot confirm.
    #[prop_or_default]
    pub is_further_adult: bool,
}

#[component]
pub(super) fn Search(props: &SearchProps) -> Html {
    let SearchProps { loaded, request, is_further_adult, .. } = props;
    let suggests = !is_further_adult;
    let (desk, text, born) = (use_desk(), use_state(String::new), use_state(String::new));
    let found = use_state(|| {
        let suggested =
            || (desk.site.demo && suggests).then(|| suggestions(&loaded.extract, request));
        like_the_signers(&desk, props).or_else(suggested).map(Ok)
    });
    let onsubmit = {
        let (extract, text, born) = (loaded.extract.clone(), (*text).clone(), (*born).clone());
        bind(&found).reform(move |()| Some(search(&extract, &text, &born)))
    };
    let edit = |field: &UseStateHandle<String>| {
        let (field, found) = (field.setter(), found.clone());
        Callback::from(move |typed| {
            field.set(typed);
            if matches!(*found, Some(Err(_))) {
                found.set(None);
            }
        })
    };
    let unload = {
        let desk = desk.clone();
        Callback::from(move |()| desk.set_loaded(None))
    };
    html! {
        <>
            <p>
                {format!("{} has {}. ", loaded.file_name, counted_as(loaded.extract.len(), "row", "rows"))}
                {button("link", "Load another extract", &unload)}
            </p>
            <details><summary>{"Columns in use"}</summary>{columns_in_use(&desk, &loaded.extract)}</details>
            <Form {onsubmit}>
                <div class="pair">
                    <TextField label="Record ID or name" value={(*text).clone()} oninput={edit(&text)} />
                    <TextField label="Birth date (with a name)" class="short" value={(*born).clone()} oninput={edit(&born)} />
                </div>
                <button>{"Find record"}</button>
            </Form>
            {match &*found {
                Some(Ok(found)) => matches(props, found, desk.schema().records().is_some()),
                Some(Err(mistake)) => html!(<Notice tone={Tone::Bad}>{mistake}</Notice>),
                None => Html::default(),
            }}
        </>
    }
}

fn search(extract: &Extract, text: &str, born: &str) -> Result<Found, String> {
    let born = Some(born.trim()).filter(|born| !born.is_empty()).map(read_date).transpose()?;
    if text.trim().is_empty() && born.is_none() {
        return Err("Type a record ID, or a name and birth date.".into());
    }
    let indices = |rows: Vec<Row>| rows.into_iter().map(Row::index).collect();
    let mut rows = extract.with_id(text);
    let by_similar_id = extract.only(text).err() == Some(LookupError::Missing);
    if rows.is_empty() {
        rows = extract.with_id_in_another_case(text);
    }
    // Apart from a suffix, no name has a digit, so that was an ID which the extract does not have.
    let is_id = text.replace("2nd", "").replace("3rd", "").contains(|c: char| c.is_ascii_digit());
    if !rows.is_empty() || is_id {
        return Ok(Found { rows: indices(rows), name: None, by_similar_id });
    }
    let rows = extract.with_name(text, born).map_err(|error| error.to_string())?;
    Ok(Found { rows: indices(rows), name: Some(text.trim().to_owned()), by_similar_id: false })
}

/// The rows that may be those of the people on a form that was signed on screen.
fn like_the_signers(desk: &Desk, search: &SearchProps) -> Option<Found> {
    let submission = desk.submission(&search.request.locator())?;
    let mut people = people(&submission);
    if desk.schema().records().is_some_and(|records| records.one_record_per_adult) {
        people = vec![*people.get(usize::from(search.is_further_adult))?];
    }
    let mut matches = search.loaded.matches.borrow_mut();
    matches.look_for(&search.loaded.extract, people.clone());
    let rows = people.into_iter().flat_map(|person| matches.of(person)).map(|it| it.row);
    Some(Found { rows: rows.collect(), ..Found::default() })
}

/// Suggests records in a demonstration, whose visitors do not know which names to search for.
fn suggestions(extract: &Extract, request: &Request) -> Found {
    let fits =
        |row: &Row| row.birth_date().is_some_and(|born| request.fits_exactly(&row.name(), born));
    let (fitting, others): (Vec<_>, Vec<_>) = extract.rows().take(1000).partition(fits);
    let offered = if fitting.is_empty() { others } else { fitting };
    Found {
        rows: offered.into_iter().take(SUGGESTED).map(Row::index).collect(),
        ..Found::default()
    }
}

/// The first of `indices` for each person of each record. A worker has a row for each quarter.
fn one_per_person(extract: &Extract, indices: &[usize]) -> Vec<usize> {
    let mut seen = BTreeSet::new();
    let rows = indices.iter().filter_map(|&index| extract.get(index));
    let first = rows.filter(|row| {
        seen.insert(format!(
            "{} {} {}",
            row.id(),
            row.name(),
            row.birth_date().map(|day| day.to_string()).unwrap_or_default()
        ))
    });
    first.map(Row::index).collect()
}

fn matches(search: &SearchProps, found: &Found, gathers_rows: bool) -> Html {
    let SearchProps { loaded: Loaded { extract, .. }, request, onpick: pick, is_further_adult } =
        search;
    let indices =
        if gathers_rows { one_per_person(extract, &found.rows) } else { found.rows.clone() };
    if indices.is_empty() {
        return html!(<Notice>{"No record matches. Try the surname alone, or the birth date alone."}</Notice>);
    }
    let rows: Vec<_> =
        indices.iter().take(MOST_SHOWN).filter_map(|&index| extract.get(index)).collect();
    let repeated = !gathers_rows && rows.iter().any(|row| extract.with_id(row.id()).len() > 1);
    let line = |row: &Row| {
        let (subject, index) = (found.subject(*row, request), row.index());
        let fits = subject.fits(request);
        let fit = if fits {
            status(Tone::Good, "As requested")
        } else if *is_further_adult {
            status(Tone::Neutral, "Compare with the form")
        } else {
            status(Tone::Neutral, "Not as requested")
        };
        let choose = if subject.record_id.is_empty() {
            html!({ format!("Row {} has no ID", row.number()) })
        } else if found.by_similar_id && !fits {
            html!({ "To use it, search for its own ID" })
        } else {
            let subject = subject.clone();
            let onclick = pick.reform(move |()| (index, subject.clone()));
            button("small", &format!("Use row {}", row.number()), &onclick)
        };
        let born = subject.birth_date.map(day).unwrap_or_default();
        vec![html!({ row.name() }), html!({ born }), html!({ subject.record_id }), fit, choose]
    };
    html! {
        <>
            <h3><span role="status">
                {counted_as(indices.len(), "record", "records")}{" to choose from"}
                if indices.len() > MOST_SHOWN { {". Add the birth date to narrow them."} }
            </span></h3>
            if found.by_similar_id {
                <Notice tone={Tone::Warning} title="No record has exactly this ID">
                    <p>{"An ID that differs in its capitals or leading zeros may be another person's."}</p>
                </Notice>
            }
            if repeated {
                <Notice tone={Tone::Warning}>{"An ID here is on more than one row of the extract. Find out which row is right before you use one."}</Notice>
            }
            {table("matches", &["Name", "Born", "Record ID", "Name and birth date", "Choose"], rows.iter().map(line).collect())}
        </>
    }
}
