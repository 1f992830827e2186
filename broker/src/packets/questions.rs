//! The dialogs in which the caseworker decides what an assistant asks about the packet.

use std::rc::Rc;

use packet::Question;
use ui::use_watched;
use yew::prelude::*;

use super::{
    finishing::{listed, proof},
    state::PacketState,
};
use crate::{
    documents::deciding::Deciding,
    lazy::lazy_view,
    private::{Private, Reveal},
    state::{CaseProps, OpenCase},
};

/// Shows an assistant's question on whichever page is open.
#[component]
pub(crate) fn Questions(CaseProps { case }: &CaseProps) -> Html {
    let state = case.feature::<PacketState>();
    use_watched(&state.changed);
    let question = state.packet.get().and_then(|packet| packet.question());
    question.map(|question| dialog(case.clone(), question)).unwrap_or_default()
}

lazy_view!(fn dialog(case: Rc<OpenCase>, question: Rc<Question>) in documents {
    let (title, approval, body) = wording(&case, &question);
    let key = format!("{question:p}");
    let onend = move |ending| super::state::packet(&case).decide(&question, ending);
    html!(<Deciding {key} {title} {approval} {onend}>{body}<p><Reveal /></p></Deciding>)
});

/// The dialog's title, the label of its approval, and its body.
fn wording(case: &OpenCase, question: &Question) -> (&'static str, &'static str, Html) {
    match question {
        Question::Value { mark, place, reason } => {
            let body = html! {
                <>
                    {listed(&case.locker().cite(*place), std::slice::from_ref(mark))}
                    <p>{"The assistant's reason, as it wrote it:"}</p>
                    <blockquote class="reason" dir="auto">{reason}</blockquote>
                    <p>{"Whoever provides the assistant sees what it sees, and that cannot be taken back."}</p>
                </>
            };
            ("Show one value to the assistant?", "Show this value", body)
        }
        Question::Apply { kept, removed } => {
            let body = html! {
                <>
                    if kept.is_empty() {
                        <p>{"It keeps nothing that your choices remove."}</p>
                    } else {
                        {listed("It chose to keep these, which your choices remove:", kept)}
                    }
                    if !removed.is_empty() { {listed("It also removes:", removed)} }
                    <p>{"The packet is then made. Nothing leaves until you export it."}</p>
                </>
            };
            ("Apply the assistant's plan to the packet?", "Apply the plan", body)
        }
        Question::Export(verified) => {
            let body = html! {
                <>
                    <p>{"It is for "}<b><Private>{&verified.contents.basis.draft.recipient}</Private></b>{". The file is saved on this computer, and the assistant does not get it."}</p>
                    {proof(verified)}
                    <p>{"The verifier looks only for what was marked. If you have not checked each page, refuse and do that first."}</p>
                </>
            };
            ("Export the packet?", "Export it", body)
        }
    }
}
