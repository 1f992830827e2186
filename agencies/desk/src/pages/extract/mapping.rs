//! Staff say which of their file's headings is which column.

use std::rc::Rc;

use attest::schema::{Column, Schema};
use issuer::extract::{Mapping, Unmapped, example};
use ui::{Form, Select};
use yew::prelude::*;

use crate::desk::use_desk;

#[derive(Properties, PartialEq)]
pub(super) struct MatchColumnsProps {
    pub unmapped: Rc<Unmapped>,
    pub onmatch: Callback<Mapping>,
}

#[component]
pub(super) fn MatchColumns(MatchColumnsProps { unmapped, onmatch }: &MatchColumnsProps) -> Html {
    let (desk, chosen, tried) = (use_desk(), use_state(Mapping::new), use_state(|| false));
    let open =
        desk.schema().columns.iter().filter(|column| !unmapped.found.contains_key(&column.name));
    let is_taken =
        |heading: &&String| unmapped.found.values().flatten().any(|used| used == *heading);
    let free = unmapped.headings.iter().filter(|heading| !is_taken(heading));
    let choices: Vec<_> = free.cloned().map(Some).chain([None]).collect();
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
    let sound = open.clone().all(|column| mistake(desk.schema(), column, &chosen).is_none());
    let onsubmit = {
        let (onmatch, mapping, tried) = (onmatch.clone(), (*chosen).clone(), tried.setter());
        move |()| if sound { onmatch.emit(mapping.clone()) } else { tried.set(true) }
    };
    html! {
        <Form {onsubmit}>
            <h2 id="loaded" tabindex="-1">{"Match the columns"}</h2>
            <p>{format!("The desk could not tell which headings in row {} are these columns. It will remember what you choose.", unmapped.row)}</p>
            <div class="pair">for column in open { {select(column)} }</div>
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
