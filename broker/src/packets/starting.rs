//! The form that starts a packet.

use std::collections::BTreeSet;

use attest::{encoding::Hash, text::counted};
use packet::{Draft, Preset};
use ui::{Checkbox, Form, Radios, TextField};
use yew::prelude::*;

use super::state::set_draft;
use crate::{
    route::Tab,
    state::{CaseProps, OpenCase},
};

/// In characters.
const LONGEST_RECIPIENT: usize = 200;

#[component]
pub(super) fn Starting(CaseProps { case }: &CaseProps) -> Html {
    let (recipient, preset) = (use_state(String::new), use_state(|| 0));
    let chosen =
        use_state(|| case.locker().documents.iter().map(|it| it.file).collect::<BTreeSet<_>>());
    let is_too_long = recipient.chars().count() > LONGEST_RECIPIENT;
    let onsubmit = {
        let (case, preset, chosen) = (case.clone(), Preset::ALL[*preset], (*chosen).clone());
        let recipient =
            Some(recipient.trim()).filter(|it| !it.is_empty()).unwrap_or(preset.recipient());
        let draft = Draft::new(recipient.to_owned(), preset, chosen);
        move |()| {
            if !is_too_long {
                set_draft(&case, Some(draft.clone()));
            }
        }
    };
    let error = is_too_long
        .then(|| AttrValue::from(format!("Use at most {LONGEST_RECIPIENT} characters.")));
    let options: Vec<_> = Preset::ALL.map(|it| AttrValue::Static(it.description())).into();
    let (set_recipient, set_preset, set_chosen) =
        (recipient.setter(), preset.setter(), chosen.setter());
    html! {
        <section class="card" aria-labelledby="packet">
            <h2 id="packet">{"Make a redacted packet"}</h2>
            <p>{"A packet is one PDF of the outcomes, the brief and the documents, without what its recipient does not need. You see every mark before it is made."}</p>
            <Form {onsubmit}>
                <Radios label="Who it is for" {options} chosen={*preset} onchange={move |option| set_preset.set(option)} />
                <TextField label="Recipient's name" hint="Optional. It goes in the ledger, and not in the packet."
                    value={(*recipient).clone()} oninput={move |text| set_recipient.set(text)} {error} />
                {document_choices(case, &chosen, &Callback::from(move |files| set_chosen.set(files)))}
                <div class="actions"><button class="primary">{"Start a packet"}</button></div>
            </Form>
        </section>
    }
}

/// A checkbox for each of the case's documents.
pub(super) fn document_choices(
    case: &OpenCase,
    chosen: &BTreeSet<Hash>,
    onchange: &Callback<BTreeSet<Hash>>,
) -> Html {
    let locker = case.locker();
    let toggle = |file: Hash| {
        let chosen = chosen.clone();
        onchange.reform(move |is_chosen| {
            let others = chosen.iter().copied().filter(|it| *it != file);
            others.chain(Some(file).filter(|_| is_chosen)).collect()
        })
    };
    html! {
        <fieldset class="field">
            <legend>{"Documents"}</legend>
            for document in &locker.documents {
                <Checkbox label={format!("{}, {}", document.title(), counted(document.pages, "page"))}
                    checked={chosen.contains(&document.file)} onchange={toggle(document.file)} />
            }
            if locker.documents.is_empty() {
                <p class="hint">{"This case has none. "}<a href={Tab::Documents.href(&case.id)}>{"Add a document"}</a></p>
            }
        </fieldset>
    }
}
