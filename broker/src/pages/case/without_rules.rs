//! What can still be read of a case whose version of the rules the site no longer has.

use std::rc::Rc;

use attest::request::CaseId;
use casework::{documents::Disclosure, journal, narrative};
use ui::{Notice, Tone, use_task};
use yew::prelude::*;

use super::{details::Export, history, ledger};
use crate::{
    labels::date,
    lazy::lazy_view,
    private::Private,
    state::{use_rules, use_workbench},
};

lazy_view!(pub(super) fn view(id: CaseId) in records { html!(<WithoutRules key={id.as_str()} id={id.clone()} />) });

#[derive(Properties, PartialEq)]
struct WithoutRulesProps {
    id: CaseId,
}

#[component]
fn WithoutRules(WithoutRulesProps { id }: &WithoutRulesProps) -> Html {
    // Today's rules word the questions that they know, and the rest show as they were asked.
    let (workbench, book, task) = (use_workbench(), use_rules(), use_task());
    let read = use_state(|| None);
    use_effect_with(id.clone(), {
        let read = read.setter();
        move |id| {
            let id = id.clone();
            web::spawn(async move {
                let copy = workbench.store.copy(&id).await;
                read.set(Some(copy.and_then(|copy| Ok((copy.folder()?, copy)))));
            });
        }
    });
    let (folder, copy) = match &*read {
        None => return Html::default(),
        Some(Err(error)) => return html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>),
        Some(Ok(read)) => read,
    };
    let (applicant, ledger) = (&folder.applicant, Rc::new(copy.ledger()));
    let current = ledger.clone();
    let disclosures = Disclosure::all(copy.history());
    html! {
        <>
            <p class="lead">
                <Private>{&applicant.name}</Private>{", born "}<Private>{date(applicant.birth_date)}</Private>
                {". Results cannot be worked out without those rules. The ledger and the history are whole."}
            </p>
            <section class="card">
                <h2 class="headline">{ledger.headline().to_string()}</h2>
                {ledger::export_buttons(id, &book, Rc::new(move || (*current).clone()), &disclosures, &task)}
                {ledger::entries(journal::lines(&ledger, &book))}
            </section>
            if !disclosures.is_empty() { {ledger::documents(&disclosures)} }
            {history::happenings(narrative::happenings(copy.history(), &ledger, &book))}
            <Export id={id.clone()} />
        </>
    }
}
