//! The Releases page: signing the forms on screen or on paper, and each agency's request.

mod card;
mod printing;
mod support;
mod withdrawing;

use std::rc::Rc;

use attest::text::Language::En;
use casework::folder::Folder;
use screening::findings::ReleaseState;
use ui::{Notice, Tone, files, use_task};
use yew::prelude::*;

use self::{
    card::{Release, mark},
    printing::{Paper, Printing, load_papers},
    support::{Support, use_supports},
};
use super::{CaseProps, languages};
use crate::{
    labels::in_pack_words,
    paperless,
    state::{OpenCase, use_case, use_masked},
};

/// The requests, or in their place the screen on which the household signs.
#[component]
pub(super) fn Releases(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (signing, has_signed) = (use_state(Vec::new), use_state(|| false));
    if signing.is_empty() {
        let onsign = move |agencies| signing.set(agencies);
        return html!(<Requests case={case.clone()} has_signed={*has_signed} {onsign} />);
    }
    let agencies = (*signing).clone();
    let onclose = Callback::from(move |signed| {
        has_signed.set(signed);
        signing.set(Vec::new());
        ui::focus("main h1");
    });
    html! {
        <>
            <div class="actions">{languages(case)}</div>
            {paperless::signing(case.clone(), agencies, onclose)}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RequestsProps {
    case: Rc<OpenCase>,
    /// The household has just signed on screen.
    has_signed: bool,
    onsign: Callback<Vec<String>>,
}

#[component]
fn Requests(RequestsProps { case, has_signed, onsign }: &RequestsProps) -> Html {
    use_case(case);
    let (masked, task, supports) = (use_masked(), use_task(), use_supports(case));
    let can_print = use_state_eq(|| false);
    let onload = can_print.setter();
    let printing = use_state(|| None::<Printing>);
    // The agencies whose forms go on paper after all, though they were signed on screen.
    let on_paper_after_all = use_state(Vec::<String>::new);
    let onpaper = Callback::from({
        let agencies = on_paper_after_all.clone();
        move |agency| agencies.set(agencies.iter().cloned().chain([agency]).collect())
    });
    use_effect_with((*printing).clone(), {
        let done = printing.setter();
        move |printing| {
            if printing.is_some() {
                files::print();
                done.set(None);
            }
        }
    });
    let onprint = Callback::from({
        let printing = printing.setter();
        move |which| printing.set(Some(which))
    });
    let findings = case.findings();
    let needed = findings.case().agencies(&case.book);
    let agencies = case.book.schemas.iter().map(|schema| &schema.agency);
    let agencies: Vec<_> = agencies
        .filter(|agency| {
            needed.contains(&agency.as_str()) || findings.case().requests.contains_key(*agency)
        })
        .collect();
    let support = |agency: &str| supports.get(agency).copied().unwrap_or(Support::Checking);
    let paper = |agency: &str| match Paper::of(case, agency, support(agency)) {
        Some(Paper::Copy) if on_paper_after_all.iter().any(|it| it == agency) => Some(Paper::Form),
        paper => paper,
    };
    let awaited = |agency: &str| {
        use ReleaseState::{Awaiting, Checking, Unreachable};
        paper(agency) == Some(Paper::Form)
            && matches!(findings.release(agency), Awaiting | Checking | Unreachable)
    };
    let any_awaited = agencies.iter().any(|agency| awaited(agency));
    let on_paper = |agency: &String| match &*printing {
        Some(Printing::Only(only)) => only == agency,
        Some(Printing::Copies) => paper(agency) == Some(Paper::Copy),
        Some(Printing::Forms) | None => awaited(agency) || !any_awaited,
    };
    let is_checking = agencies.iter().any(|agency| support(agency) == Support::Checking);
    let any_paper = agencies.iter().any(|agency| paper(agency).is_some());
    let any_copy = agencies.iter().any(|agency| paper(agency) == Some(Paper::Copy));
    let has_only_copies = any_copy && !any_awaited;
    let unsigned: Vec<_> = agencies
        .iter()
        .filter(|agency| paper(agency) == Some(Paper::Form))
        .filter(|agency| case.writer().paperless(|it| it.needs_signature(agency, web::now())))
        .map(|agency| ((*agency).clone(), case.book.agency_title(agency, En).to_owned()))
        .collect();
    let unsent: Vec<String> = agencies
        .iter()
        .filter(|agency| awaited(agency) && is_unsent(&case.folder(), agency))
        .map(|agency| (*agency).clone())
        .collect();
    html! {
        <>
            <div class="no-print">
                if *has_signed {
                    <Notice tone={Tone::Good}>{in_pack_words("The household has signed. Hand over the copy, whose QR code opens the household's own page.")}</Notice>
                }
                if *can_print && !unsigned.is_empty() { {paperless::invitation(unsigned, onsign.clone())} }
                if !has_only_copies {
                    <p>{in_pack_words("On paper, the household signs one form for each agency. Send the agency its form, which carries the request as a QR code and a typed code. Then mark it as signed and sent.")}</p>
                }
                <div class="actions">
                    if *can_print && any_copy {
                        <button disabled={masked} onclick={onprint.reform(|_| Printing::Copies)}>{in_pack_words("Print the household's copy")}</button>
                    }
                    if *can_print && !has_only_copies {
                        <button disabled={!any_paper || masked} onclick={onprint.reform(|_| Printing::Forms)}>{"Print the forms"}</button>
                    }
                    if unsent.len() > 1 { <button onclick={mark(case, &task, unsent, true)}>{"Mark all as signed and sent"}</button> }
                    {languages(case)}
                </div>
                {task.notice()}
                if !*can_print { {load_papers(Callback::from(move |()| onload.set(true)))} }
            </div>
            if !any_paper && !is_checking {
                <Notice>{"There is no form to print, since no agency has a request that it can answer."}</Notice>
            }
            for agency in &agencies {
                <Release key={agency.as_str()} case={case.clone()} agency={(*agency).clone()} support={support(agency)}
                    paper={paper(agency)} can_print={*can_print} on_paper={on_paper(agency)} onprint={&onprint} onpaper={&onpaper} />
            }
        </>
    }
}

fn is_unsent(folder: &Folder, agency: &str) -> bool {
    folder.sent(agency).is_none() && !folder.is_answered(agency)
}
