//! What goes in the packet, and which types and texts are removed from all of it.

use std::rc::Rc;

use attest::text::counted;
use packet::{Basis, Draft};
use redaction::{detect::Kind, mentions::plain};
use ui::{Checkbox, Form, TextField};
use yew::prelude::*;

use super::{page::Shown, starting::document_choices, state::Edit};
use crate::state::OpenCase;

#[derive(Properties, PartialEq)]
pub(super) struct ChoosingProps {
    pub case: Rc<OpenCase>,
    pub basis: Rc<Basis>,
    /// `None` until the pages are marked.
    pub shown: Option<Shown>,
    pub onedit: Callback<Edit>,
}

#[component]
pub(super) fn Choosing(props: &ChoosingProps) -> Html {
    let ChoosingProps { case, basis, shown, onedit } = props;
    let draft = &basis.draft;
    let switch = |label: &'static str, checked: bool, set: fn(&mut Draft, bool)| {
        let onchange = onedit.reform(move |on| -> Edit { Box::new(move |draft| set(draft, on)) });
        html!(<Checkbox {label} {checked} {onchange} />)
    };
    let kind = |kind: Kind| {
        let found = shown.iter().flat_map(|it| it.0.marks()).filter(|it| it.kind() == Some(kind));
        let label = format!("{} ({})", kind.label(), found.count());
        let onchange =
            onedit.reform(move |on| -> Edit { Box::new(move |it| it.choices.set_kind(kind, on)) });
        html!(<Checkbox {label} checked={draft.choices.removes_kind(kind)} {onchange} />)
    };
    let set_documents = onedit.reform(|files| -> Edit { Box::new(move |it| it.documents = files) });
    html! {
        <section class="card" aria-labelledby="choosing">
            <h2 id="choosing">{"1. Choose what goes"}</h2>
            <div class="packet-choices">
                <fieldset class="field">
                    <legend>{"Remove"}</legend>
                    {for Kind::ALL.map(kind)}
                </fieldset>
                <div>
                    {document_choices(case, &draft.documents, &set_documents)}
                    <fieldset class="field">
                        <legend>{"Also"}</legend>
                        {switch("Keep the applicant's name", draft.choices.keeps_applicant, |it, on| it.choices.keeps_applicant = on)}
                        {switch("Include the brief", draft.with_brief, |it, on| it.with_brief = on)}
                        {switch("Attach the receipt", draft.with_receipt, |it, on| it.with_receipt = on)}
                        if draft.with_receipt {
                            <p class="hint">{"The receipt has the agencies' signed answers and no name. Marks do not apply to it."}</p>
                        }
                        {switch("Leave out colours, for a smaller file", draft.in_grey, |it, on| it.in_grey = on)}
                    </fieldset>
                    <Terms terms={draft.choices.terms().to_vec()} shown={shown.clone()} onedit={onedit.clone()} />
                </div>
            </div>
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct TermsProps {
    terms: Vec<String>,
    shown: Option<Shown>,
    onedit: Callback<Edit>,
}

#[component]
fn Terms(TermsProps { terms, shown, onedit }: &TermsProps) -> Html {
    let (typed, is_refused) = (use_state(String::new), use_state(|| false));
    let onsubmit = {
        let (typed, is_refused, onedit) = (typed.clone(), is_refused.setter(), onedit.clone());
        move |()| {
            let term = (*typed).clone();
            is_refused.set(plain(&term).is_empty());
            typed.set(String::new());
            onedit.emit(Box::new(move |draft| _ = draft.choices.add_term(&term)));
        }
    };
    let item = |term: &String| {
        let marks = shown.iter().flat_map(|it| it.0.marks());
        let places =
            marks.filter(|it| it.kind().is_none() && plain(&it.text) == plain(term)).count();
        let dropped = term.clone();
        let onclick = onedit.reform(move |_: MouseEvent| -> Edit {
            let term = dropped.clone();
            Box::new(move |draft| draft.choices.drop_term(&term))
        });
        html! {
            <li>
                <div><q><bdi>{term}</bdi></q>{" "}<span class="hint">{"in "}{counted(places, "place")}</span></div>
                <button class="small" {onclick}>{"Undo"}<span class="visually-hidden">{" removing "}{term}</span></button>
            </li>
        }
    };
    let error = is_refused.then_some(AttrValue::Static("Type some letters or digits."));
    let set_typed = typed.setter();
    html! {
        <>
            <Form {onsubmit}>
                <TextField label="Other text to remove" hint="Such as an employer or a child's school."
                    value={(*typed).clone()} oninput={move |text| set_typed.set(text)} {error} />
                <div class="actions"><button>{"Remove it everywhere"}</button></div>
            </Form>
            if !terms.is_empty() { <ul class="plain answers" aria-label="Text that is removed">{for terms.iter().map(item)}</ul> }
        </>
    }
}
