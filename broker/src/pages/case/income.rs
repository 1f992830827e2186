//! Today's income, which answers every income limit of the provisional results.

use std::rc::Rc;

use casework::income::{self, AmountError};
use screening::income::{CurrentIncome, Frequency, Pay};
use ui::{Form, Select, TextField, use_task};
use yew::prelude::*;

use super::CaseProps;
use crate::{
    documents,
    labels::how_often,
    lazy::lazy_view,
    private::Private,
    state::{OpenCase, use_case, use_masked},
};

const LONGEST_EARNER: usize = 80;

lazy_view!(fn form(case: Rc<OpenCase>, onclose: Callback<()>) in paperwork { html!(<IncomeForm {case} {onclose} />) });

#[component]
pub(super) fn Income(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (is_editing, is_masked) = (use_state(|| false), use_masked());
    if case.book.guidance().income.is_none() {
        return Html::default();
    }
    let pays = income::pays(&case.writer().history());
    let edit = |editing: bool| {
        let is_editing = is_editing.setter();
        Callback::from(move |()| is_editing.set(editing))
    };
    html! {
        <section class={classes!("card", pays.is_empty().then_some("no-print"))} aria-labelledby="income">
            <div class="spread">
                <h2 id="income">{"Today's income"}</h2>
                if !*is_editing && !is_masked {
                    <button class="no-print" onclick={edit(true).reform(|_| ())}>
                        {if pays.is_empty() { "Enter today's income" } else { "Change today's income" }}
                    </button>
                }
            </div>
            if is_masked {
                <p class="hint">{"This is hidden while assistant access is on. Reveal names to see or change it."}</p>
            } else if *is_editing {
                {form(case.clone(), edit(false))}
            } else if let Some(total) = CurrentIncome::of(&pays) {
                <ul class="plain">
                    for (pay, source) in pays.iter().zip(documents::sources_of_pays(case, &pays)) {
                        <li><Private>{income::describe(pay)}</Private>{" "}<span class="hint">{source}</span></li>
                    }
                </ul>
                <p>
                    <Private><b>{income::money(total.yearly_cents())}{" a year"}</b></Private>
                    {" in all. The provisional results use this in place of the income on record."}
                </p>
            } else {
                <p class="hint">{"If income has changed since the agency's record, enter it once. It answers every income limit, for a provisional result."}</p>
            }
        </section>
    }
}

/// One earner's part of the form, as it is typed.
#[derive(Clone, PartialEq)]
struct Line {
    earner: String,
    amount: String,
    frequency: Option<Frequency>,
}

impl Line {
    const EMPTY: Self = Self { earner: String::new(), amount: String::new(), frequency: None };

    fn of(pay: &Pay) -> Self {
        let amount = income::money(pay.cents).trim_start_matches('$').to_owned();
        Self { earner: pay.earner.clone(), amount, frequency: Some(pay.frequency) }
    }

    fn cents(&self) -> Result<u64, AmountError> {
        income::parse_cents(&self.amount)
    }

    /// Nothing is the same however often it is paid.
    fn frequency(&self) -> Option<Frequency> {
        self.frequency.or((self.cents() == Ok(0)).then_some(Frequency::Monthly))
    }

    fn pay(&self) -> Option<Pay> {
        let earner: String = self.earner.trim().chars().take(LONGEST_EARNER).collect();
        Some(Pay::new(&earner, self.cents().ok()?, self.frequency()?))
    }
}

#[derive(Properties, PartialEq)]
struct FormProps {
    case: Rc<OpenCase>,
    onclose: Callback<()>,
}

#[component]
fn IncomeForm(FormProps { case, onclose }: &FormProps) -> Html {
    let stored = income::pays(&case.writer().history());
    let lines = use_mut_ref(|| match &stored[..] {
        [] => vec![Line::EMPTY],
        pays => pays.iter().map(Line::of).collect(),
    });
    let (task, redraw, is_checked) = (use_task(), use_force_update(), use_state(|| false));
    let change: Callback<LineEdit> = Callback::from({
        let lines = lines.clone();
        move |change: LineEdit| {
            change(&mut lines.borrow_mut());
            redraw.force_update();
        }
    });
    let save =
        task.callback(&(case.clone(), onclose.clone()), async |(case, onclose), pays: Vec<Pay>| {
            case.set_income(&pays).await?;
            onclose.emit(());
            Ok(String::new())
        });
    let onsubmit = {
        let (lines, save, is_checked) = (lines.clone(), save.clone(), is_checked.setter());
        move |()| {
            is_checked.set(true);
            let pays: Option<Vec<_>> = lines.borrow().iter().map(Line::pay).collect();
            if let Some(pays) = pays {
                save.emit(pays);
            }
        }
    };
    let add =
        change.reform(|_: MouseEvent| -> LineEdit { Box::new(|lines| lines.push(Line::EMPTY)) });
    let lines = lines.borrow();
    html! {
        <Form {onsubmit}>
            <p class="hint">{"Enter everyone's income before tax, as it is paid, including pensions and other regular payments. It stays in this case: no agency, assistant or receipt gets it."}</p>
            for (index, line) in lines.iter().enumerate() {
                {fields(index, line, lines.len() > 1, *is_checked, &change)}
            }
            <div class="actions">
                <button class="primary">{"Save income"}</button>
                <button type="button" onclick={add}>{"Add an earner"}</button>
                if !stored.is_empty() {
                    <button type="button" onclick={save.reform(|_| Vec::new())}>{"Remove today's income"}</button>
                }
                <button type="button" onclick={onclose.reform(|_| ())}>{"Cancel"}</button>
            </div>
            {task.notice()}
        </Form>
    }
}

type LineEdit = Box<dyn FnOnce(&mut Vec<Line>)>;

fn fields(
    index: usize,
    line: &Line,
    is_removable: bool,
    is_checked: bool,
    change: &Callback<LineEdit>,
) -> Html {
    let earner =
        change.reform(move |text| -> LineEdit { Box::new(move |all| all[index].earner = text) });
    let amount =
        change.reform(move |text| -> LineEdit { Box::new(move |all| all[index].amount = text) });
    // The first option is "Choose", so that a weekly wage is never taken for a monthly one.
    let frequency = change.reform(move |option: usize| -> LineEdit {
        let chosen = option.checked_sub(1).and_then(|it| Frequency::ALL.get(it)).copied();
        Box::new(move |all| all[index].frequency = chosen)
    });
    let remove = change
        .reform(move |_: MouseEvent| -> LineEdit { Box::new(move |all| _ = all.remove(index)) });
    let labels = Frequency::ALL.iter().map(|it| how_often(*it));
    let options: Vec<_> = ["Choose"].into_iter().chain(labels).map(AttrValue::Static).collect();
    let chosen = Frequency::ALL.iter().position(|it| Some(*it) == line.frequency);
    let amount_error =
        line.cents().err().filter(|_| is_checked).map(|it| AttrValue::from(it.to_string()));
    let frequency_error = (is_checked && line.frequency().is_none())
        .then_some(AttrValue::Static("Choose how often this is paid."));
    let name = format!("Earner {}", index + 1);
    html! {
        <fieldset class="field">
            <legend>{&name}</legend>
            <div class="grid">
                <TextField label="Who (optional)" value={line.earner.clone()} oninput={earner} />
                <TextField label="Amount in dollars" inputmode="decimal" value={line.amount.clone()} oninput={amount} error={amount_error} />
                <Select label="How often" {options} chosen={chosen.map_or(0, |it| it + 1)} onchange={frequency} error={frequency_error} />
            </div>
            if is_removable {
                <button type="button" class="small" onclick={remove}>{"Remove "}{name.to_lowercase()}</button>
            }
        </fieldset>
    }
}
