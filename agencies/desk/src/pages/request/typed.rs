//! One record typed in by staff who have no extract. It is read just as a file's row would be.

use attest::schema::ColumnType;
use issuer::extract::{Extract, Problem, example};
use ui::{
    Form, Notice, TextField, Tone, bind,
    later::{Drawing, NotLoaded, Part},
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::{
    basis::{Asked, Basis},
    finder::FinderProps,
};
use crate::{controls::read_as_of, desk::use_desk};

#[component]
fn TypedRecord(props: &FinderProps) -> Html {
    let desk = use_desk();
    let schema = desk.schema();
    let cells = use_state(|| vec![String::new(); schema.columns.len()]);
    let (as_of, tried) = (use_state(|| web::today().to_string()), use_state(|| false));

    let extract = Extract::typed(schema, &cells, web::today());
    // An empty cell is a fact that staff do not have, and blocks only the answers that read it.
    let is_mistake = |problem: &Problem| {
        let column =
            schema.columns.iter().position(|column| problem.column.as_ref() == Some(&column.label));
        column.is_none_or(|at| {
            !cells[at].trim().is_empty() || schema.columns[at].name == schema.identity.id
        })
    };
    let mistakes: Vec<_> = extract.problems().filter(is_mistake).collect();
    let date = read_as_of(&as_of);
    let basis = extract.get(0).zip(date.clone().ok()).filter(|_| mistakes.is_empty()).map(
        |(row, as_of)| {
            let asked = Asked { schema, request: &props.request, questions: &props.questions };
            Basis { problems: Vec::new(), ..Basis::of_row(asked, row, as_of, "Typed in".into()) }
        },
    );
    let onsubmit = {
        let (onfind, tried) = (props.onfind.clone(), tried.setter());
        move |()| basis.clone().map_or_else(|| tried.set(true), |basis| onfind.emit(basis))
    };
    let error = |label: Option<&String>| {
        let mistake = mistakes.iter().find(|mistake| *tried && mistake.column.as_ref() == label);
        mistake.map(|mistake| AttrValue::from(mistake.message.clone()))
    };
    let fields = schema.columns.iter().enumerate().map(|(index, column)| {
        let current = (*cells).clone();
        let oninput = bind(&cells).reform(move |text| {
            let mut cells = current.clone();
            cells[index] = text;
            cells
        });
        let hint = format!("Type {}{}.", example(column), if column.optional { ", or nothing if there is none" } else { "" });
        let hint = (column.kind != ColumnType::Text).then(|| AttrValue::from(hint));
        html!(<TextField label={column.label.clone()} {hint} value={cells[index].clone()} {oninput} error={error(Some(&column.label))} />)
    });
    html! {
        <Form {onsubmit}>
            <p>{"Leave out what you do not know. Questions that need it are answered \"not on record\"."}</p>
            <div class="pair">
                {fields.collect::<Html>()}
                <TextField label="The data is current as of" class="short" value={(*as_of).clone()}
                    oninput={bind(&as_of)} error={date.err().filter(|_| *tried).map(AttrValue::from)} />
            </div>
            if let Some(contradiction) = error(None) { <Notice tone={Tone::Bad}>{contradiction}</Notice> }
            <button class="primary">{"Use this record"}</button>
        </Form>
    }
}

/// [`TypedRecord`], whose code is downloaded on demand.
#[derive(Clone, PartialEq)]
pub(super) struct LazyTypedRecord(pub FinderProps);

impl Part for LazyTypedRecord {
    fn draw(self) -> Drawing {
        Box::pin(draw_typed_record(self.0))
    }
}

#[wasm_split(later, fallible)]
fn draw_typed_record(finder: FinderProps) -> Result<Html, NotLoaded> {
    Ok(html!(<TypedRecord ..finder />))
}
