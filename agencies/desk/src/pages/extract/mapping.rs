//! Which of a file's headings is which column: as the desk read it, and as staff say.

use std::rc::Rc;

use attest::schema::{Column, Schema};
use issuer::extract::{Extract, Header, Mapping, MatchedBy, Unmapped, example};
use ui::{Form, Select};
use yew::prelude::*;

use crate::{
    controls::table,
    desk::{Desk, use_desk},
};

#[derive(Properties, PartialEq)]
pub(super) struct MatchColumnsProps {
    pub unmapped: Rc<Unmapped>,
    pub onmatch: Callback<Mapping>,
}

/// The heading that each column is read from, and why.
pub(in crate::pages) fn columns_in_use(desk: &Desk, extract: &Extract) -> Html {
    let header = extract.header();
    let line = |(column, matched): (&Column, &Option<(String, MatchedBy)>)| {
        let Some((heading, by)) = matched else {
            return [&column.label, "Not in this file", "You said so"].map(Html::from).into();
        };
        let remembered = desk.settings().mapping.get(&column.name).cloned().flatten();
        let passed_over = remembered.filter(|it| it != heading && header.headings.contains(it));
        let why = match (by, passed_over) {
            (MatchedBy::Choice, _) => "You chose it".to_owned(),
            (MatchedBy::Memory, _) => "Remembered from an earlier file".to_owned(),
            (MatchedBy::Name, Some(other)) => {
                format!("It has the column's name, so the remembered \"{other}\" is not used")
            }
            (MatchedBy::Name, None) => "It has the column's name".to_owned(),
            _ => "It is another name for the column".to_owned(),
        };
        [&column.label, heading, &why].map(|text| Html::from(text.as_str())).into()
    };
    let rows = desk.schema().columns.iter().zip(&header.columns).map(line).collect();
    table("columns", &["Column", "Heading in the file", "Why"], rows)
}

/// A header whose columns were all matched, for staff to change.
pub(super) fn reopened(schema: &Schema, header: &Header) -> Unmapped {
    let found = schema.columns.iter().zip(&header.columns).map(|(column, matched)| {
        (column.name.clone(), matched.as_ref().map(|(heading, _)| heading.clone()))
    });
    Unmapped {
        row: header.row,
        headings: header.headings.clone(),
        found: found.collect(),
        missing: Vec::new(),
        doubled: Vec::new(),
    }
}

/// Every column's heading, as far as it is known before staff choose.
fn suggested(desk: &Desk, unmapped: &Unmapped) -> Mapping {
    let mut mapping = unmapped.found.clone();
    for column in &unmapped.missing {
        if desk.settings().mapping.get(column) == Some(&None) {
            mapping.insert(column.clone(), None);
        }
    }
    mapping
}

#[component]
pub(super) fn MatchColumns(MatchColumnsProps { unmapped, onmatch }: &MatchColumnsProps) -> Html {
    let desk = use_desk();
    let chosen = use_state(|| suggested(&desk, unmapped));
    let tried = use_state(|| false);
    let columns = &desk.schema().columns;
    let (matched, open): (Vec<_>, Vec<_>) =
        columns.iter().partition(|column| unmapped.found.contains_key(&column.name));
    let choices: Vec<_> = unmapped.headings.iter().cloned().map(Some).chain([None]).collect();
    let options: Vec<AttrValue> = choices
        .iter()
        .map(|heading| heading.as_deref().unwrap_or("Not in this file").to_owned().into())
        .collect();

    let select = |column: &Column| {
        let onchange = {
            let (chosen, choices, name) = (chosen.clone(), choices.clone(), column.name.clone());
            move |index: usize| {
                let mut mapping = (*chosen).clone();
                mapping.insert(name.clone(), choices[index].clone());
                chosen.set(mapping);
            }
        };
        html! {
            <Select label={column.label.clone()} hint={format!("Holds {}.", example(column))}
                options={options.clone()} {onchange}
                chosen={choices.iter().position(|choice| Some(choice) == chosen.get(&column.name))}
                error={mistake(desk.schema(), column, &chosen).filter(|_| *tried)} />
        }
    };
    let sound = columns.iter().all(|column| mistake(desk.schema(), column, &chosen).is_none());
    let mut changed = (*chosen).clone();
    changed.retain(|column, heading| unmapped.found.get(column) != Some(heading));
    let onsubmit = {
        let (onmatch, tried) = (onmatch.clone(), tried.setter());
        move |()| if sound { onmatch.emit(changed.clone()) } else { tried.set(true) }
    };
    html! {
        <Form {onsubmit}>
            <h2 id="loaded" tabindex="-1">{"Match the columns"}</h2>
            if open.is_empty() {
                <p>{format!("Choose a heading in row {} for each column.", unmapped.row)}</p>
            } else {
                <p>{format!("The desk could not tell which headings in row {} are these columns. It will remember the headings that you choose.", unmapped.row)}</p>
                <div class="pair">for column in &open { {select(column)} }</div>
                if !matched.is_empty() { <h3>{"Matched already"}</h3> }
            }
            <div class="pair">for column in &matched { {select(column)} }</div>
            <button class="primary">{"Use these columns"}</button>
        </Form>
    }
}

fn mistake(schema: &Schema, column: &Column, chosen: &Mapping) -> Option<&'static str> {
    match chosen.get(&column.name) {
        None => Some("Choose a heading, or say that the file does not have it."),
        Some(None) if column.name == schema.identity.id => {
            Some("Records cannot be told apart without it.")
        }
        Some(heading @ Some(_))
            if chosen.values().filter(|other| *other == heading).count() > 1 =>
        {
            Some("This heading is chosen for another column too.")
        }
        Some(_) => None,
    }
}
