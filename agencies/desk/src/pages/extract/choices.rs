//! What only staff can say about a file: which sheet to read, and what its day numbers count from.

use issuer::extract::{Choices, DayCount, DayNumbers, Extract};
use ui::{Radios, Select};
use yew::prelude::*;

use crate::{browser::reading::SheetList, wording::day};

pub(super) fn choose_sheet(list: &SheetList, reload: &Callback<Choices>) -> Html {
    if list.sheets.len() < 2 && list.current.is_some() || list.sheets.is_empty() {
        return Html::default();
    }
    let label = |(name, hidden): &(String, bool)| {
        AttrValue::from(if *hidden { format!("{name} (hidden)") } else { name.clone() })
    };
    let options: Vec<_> = list.sheets.iter().map(label).collect();
    let sheets = list.sheets.clone();
    // What was said about one sheet's headings and dates does not carry over to another.
    let onchange = reload.reform(move |position: usize| {
        let mut choices = Choices::default();
        choices.sheet = Some(sheets[position].0.clone());
        choices
    });
    html! {
        <Select label="Sheet" hint="The desk reads one sheet of the workbook." {options}
            chosen={list.current} {onchange} />
    }
}

pub(super) fn choose_day_count(
    extract: &Extract,
    choices: &Choices,
    reload: &Callback<Choices>,
) -> Html {
    let Some(DayNumbers { example, count: current, .. }) = extract.day_numbers() else {
        return Html::default();
    };
    let label = |count: DayCount| {
        let reading = count.day(example).map_or_else(|| "not a date".to_owned(), day);
        AttrValue::from(format!("{}: {example} is {reading}", count.label()))
    };
    let choices = choices.clone();
    let onchange = reload.reform(move |position: usize| {
        let mut choices = choices.clone();
        choices.day_count = Some(DayCount::ALL[position]);
        choices
    });
    html! {
        <Radios label="Which program's day numbers are these?"
            hint="Ask whoever exported the file, or compare a birth date that you know."
            options={DayCount::ALL.map(label).to_vec()} {onchange}
            chosen={DayCount::ALL.iter().position(|count| Some(*count) == current)} />
    }
}
