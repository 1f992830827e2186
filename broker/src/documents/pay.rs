//! Today's income from a document: what a pay stub seems to say, and the caseworker's confirmation.

use std::{error::Error, rc::Rc};

use casework::{
    documents::CitedPay,
    income,
    place::{Passage, Place},
};
use pagetext::Page;
use paystub::Suggestion;
use screening::{
    income::{Frequency, Pay},
    ledger::Actor,
};
use ui::{Form, Notice, Radios, Select, TextField, Tone, use_task};
use yew::prelude::*;

use crate::{
    labels::how_often,
    route::Tab,
    state::{OpenCase, use_case},
};

/// The words that a suggestion was read from, the gross pay's first.
pub(super) fn read_from(place: Place, page: &Page, suggestion: &Suggestion) -> Passage {
    let gross = suggestion.gross.iter().flat_map(|found| &found.bytes);
    let bytes = gross.chain(suggestion.frequency.iter().flat_map(|found| &found.bytes));
    Passage::of_words(place, page, bytes.flat_map(|bytes| page.words_in(bytes)))
}

#[derive(Properties, PartialEq)]
pub(super) struct PayStubProps {
    pub case: Rc<OpenCase>,
    pub suggestion: Suggestion,
    pub passage: Passage,
}

#[component]
pub(super) fn PayStub(PayStubProps { case, suggestion, passage }: &PayStubProps) -> Html {
    let cents = suggestion.gross.as_ref().map(|found| found.value);
    let frequency = suggestion.frequency.as_ref().map(|found| found.value);
    html! {
        <section aria-labelledby="pay-stub">
            <h3 id="pay-stub">{"This looks like a pay stub"}</h3>
            if !passage.areas.is_empty() {
                <p class="hint">{"The dashed boxes on the page show where this was read. Check it, then confirm."}</p>
            }
            if !suggestion.doubts.is_empty() {
                <Notice tone={Tone::Warning} title="Unsure">for doubt in &suggestion.doubts { <p>{doubt.to_string()}</p> }</Notice>
            }
            <PayForm case={case.clone()} passage={passage.clone()} {cents} {frequency} />
        </section>
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct PayFormProps {
    pub case: Rc<OpenCase>,
    pub passage: Passage,
    #[prop_or_default]
    pub cents: Option<u64>,
    #[prop_or_default]
    pub frequency: Option<Frequency>,
}

#[component]
pub(super) fn PayForm(PayFormProps { case, passage, cents, frequency }: &PayFormProps) -> Html {
    use_case(case);
    let amount = use_state(|| cents.map(income::money).unwrap_or_default().replace('$', ""));
    let (frequency, position) = (use_state(|| *frequency), use_state(|| None));
    let (task, is_checked) = (use_task(), use_state(|| false));
    let pays = income::pays(&case.writer().history());
    let locker = case.locker();
    let sources = locker.sources_of_pays(&pays);
    if let Some(index) = sources.iter().position(|source| *source == Some(passage)) {
        return in_use(case, &pays[index]);
    }

    // A second stub from one job must replace the first, so with any income entered we ask.
    let place_in_list = if pays.is_empty() { Some(0) } else { *position };
    let cents = income::parse_cents(&amount);
    let onsubmit = {
        let (task, case, passage, is_checked) =
            (task.clone(), case.clone(), passage.clone(), is_checked.setter());
        let complete = cents.ok().zip(*frequency).zip(place_in_list);
        move |()| {
            is_checked.set(true);
            let Some(((cents, frequency), position)) = complete else { return };
            task.run(confirm(
                case.clone(),
                Pay::new("", cents, frequency),
                position,
                passage.clone(),
            ));
        }
    };
    let error =
        |is_missing: bool, text| (*is_checked && is_missing).then_some(AttrValue::Static(text));
    let amount_error =
        cents.err().filter(|_| *is_checked).map(|it| AttrValue::from(it.to_string()));
    let periods = Frequency::ALL.iter().map(|it| how_often(*it));
    let periods: Vec<_> = ["Choose"].into_iter().chain(periods).map(AttrValue::Static).collect();
    let period =
        Frequency::ALL.iter().position(|it| Some(*it) == *frequency).map_or(0, |it| it + 1);
    let places = pays.iter().map(|pay| format!("In place of {}", income::describe(pay)).into());
    let places: Vec<AttrValue> = places.chain(["As well as the income entered".into()]).collect();
    let (set_amount, set_frequency, set_position) =
        (amount.setter(), frequency.setter(), position.setter());
    html! {
        <Form {onsubmit}>
            <TextField label="Gross pay in dollars" inputmode="decimal" class="short" value={(*amount).clone()} oninput={move |text| set_amount.set(text)} error={amount_error} />
            <Select label="How often" options={periods} chosen={period} error={error(frequency.is_none(), "Choose how often this is paid.")}
                onchange={move |option: usize| set_frequency.set(option.checked_sub(1).map(|it| Frequency::ALL[it]))} />
            if !pays.is_empty() {
                <Radios label="Count it" options={places} chosen={*position} onchange={move |option| set_position.set(Some(option))}
                    error={error(position.is_none(), "Choose one, so that no pay is counted twice.")} />
            }
            <div class="actions"><button class="primary">{"Use as today's income"}</button></div>
            {task.notice()}
        </Form>
    }
}

fn in_use(case: &OpenCase, pay: &Pay) -> Html {
    html! {
        <Notice tone={Tone::Good}>
            <p>{format!("Today's income includes this: {}.", income::describe(pay))}</p>
            <p>
                {"It must cover everyone's income, so add any other under "}
                <a href={Tab::Results.href(&case.id)}>{"Today's income"}</a>{"."}
            </p>
        </Notice>
    }
}

/// Puts `pay` in place of the one at `position`, or after them all.
async fn confirm(
    case: Rc<OpenCase>,
    mut pay: Pay,
    position: usize,
    passage: Passage,
) -> Result<String, Box<dyn Error>> {
    let mut pays = income::pays(&case.writer().history());
    match pays.get_mut(position) {
        Some(replaced) => {
            pay.earner.clone_from(&replaced.earner);
            *replaced = pay.clone();
        }
        None => pays.push(pay.clone()),
    }
    // Evidence counts for nothing until its pay is there, so it is safe to store first.
    case.writer().set_fields(Actor::Caseworker, CitedPay::new(pay, passage).as_evidence()).await?;
    case.set_income(&pays).await?;
    Ok(String::new())
}
