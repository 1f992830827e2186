//! The dialog in which the caseworker releases one page to an assistant, or refuses.

use std::rc::Rc;

use casework::{
    documents::{Disclosed, Disclosure},
    history::Ending,
};
use locker::{PageGate, PageRequest};
use ui::{Notice, Tone, use_task};
use yew::prelude::*;

use super::{deciding::Deciding, sharing::use_gate};
use crate::{
    lazy::lazy_view,
    private::{Confidential, Reveal},
    state::{CaseProps, OpenCase},
};

/// Shows an assistant's request on whichever page is open.
#[component]
pub(crate) fn PageApproval(CaseProps { case }: &CaseProps) -> Html {
    let request = use_gate(case).and_then(|gate| gate.waiting());
    request.map(|request| dialog(case.clone(), request)).unwrap_or_default()
}

lazy_view!(fn dialog(case: Rc<OpenCase>, request: PageRequest) in documents {
    let key = format!("{} {} {}", request.place.document, request.place.page, request.reason);
    html!(<ReleaseDialog {key} {case} {request} onclose={Callback::noop()} />)
});

#[derive(Properties, PartialEq)]
pub(super) struct ReleaseProps {
    pub case: Rc<OpenCase>,
    /// It need not be one that the assistant is waiting for.
    pub request: PageRequest,
    pub onclose: Callback<()>,
}

#[component]
pub(super) fn ReleaseDialog(ReleaseProps { case, request, onclose }: &ReleaseProps) -> Html {
    let (gate, task, preview) = (use_gate(case), use_task(), use_state(|| None));
    use_effect_with((), {
        let (gate, place, preview) = (gate.clone(), request.place, preview.setter());
        move |()| {
            web::spawn(async move {
                if let Some(gate) = gate {
                    preview.set(gate.preview(place).await.ok());
                }
            });
        }
    });
    let Some(gate) = gate else { return Html::default() };
    let onend = {
        let (task, request, onclose) = (task.clone(), request.clone(), onclose.clone());
        move |ending| {
            if ending == Ending::Approved {
                task.run(release(gate.clone(), request.clone(), onclose.clone()));
            } else {
                gate.decline(&request, ending);
                onclose.emit(());
            }
        }
    };
    html! {
        <Deciding title="Release a page to the assistant?" approval="Release this page" {onend}>
            <p><b>{case.locker().cite(request.place)}</b></p>
            <p>{"The assistant's reason, as it wrote it:"}</p>
            <blockquote class="reason" dir="auto">{&request.reason}</blockquote>
            if was_refused(case, request) {
                <Notice tone={Tone::Warning}>{"This page has been refused before."}</Notice>
            }
            <p>{"It would get this page's words, with amounts and dates. The names, addresses and numbers that were detected are blocked out, but some can be missed. Whoever provides the assistant sees what it sees, and that cannot be taken back."}</p>
            if let Some(text) = &*preview {
                <details>
                    <summary>{"What it would get"}</summary>
                    <Confidential><pre dir="auto">{text}</pre></Confidential>
                    <Reveal />
                </details>
            }
            {task.notice()}
        </Deciding>
    }
}

async fn release(
    gate: Rc<PageGate>,
    request: PageRequest,
    onclose: Callback<()>,
) -> Result<String, Box<dyn std::error::Error>> {
    gate.release(&request).await?;
    onclose.emit(());
    Ok(String::new())
}

fn was_refused(case: &OpenCase, request: &PageRequest) -> bool {
    let number = case.locker().document(request.place.document).map(|document| document.number);
    Disclosure::all(&case.writer().history()).iter().any(|earlier| {
        matches!(earlier.what, Disclosed::Page { document, page, ending: Ending::Refused }
            if Some(document) == number && page == request.place.page)
    })
}
