//! What a change to a case will do, in words for the dialog that asks first.

use attest::text::Language::En;
use casework::folder::Changes;
use screening::{case::Statement, rules::Rulebook};
use yew::prelude::*;

use crate::labels::{in_pack_words, yes_or_no};

/// The label of the button that goes ahead.
pub(super) fn action(changes: &Changes) -> &'static str {
    if !changes.unsigned.is_empty() || !changes.to_sign.is_empty() {
        "Make new forms"
    } else if !changes.corrected.is_empty() {
        "Make corrected requests"
    } else {
        "Change the details"
    }
}

pub(super) fn explanation(book: &Rulebook, changes: &Changes) -> Html {
    let about = |agencies: &[String], effect: &str| {
        let titles: Vec<_> = agencies.iter().map(|agency| book.agency_title(agency, En)).collect();
        html!(if !titles.is_empty() { <p><b>{titles.join(", ")}{": "}</b>{effect}</p> })
    };
    html! {
        <>
            {about(&changes.corrected, "The signed form covers this, so the corrected request needs no signature. Print it and send it.")}
            {about(&changes.unsigned, "The form is not marked as signed, so an ordinary one replaces it. Throw away any that you printed. If it was signed and sent, cancel and mark that under Releases first.")}
            {about(&changes.to_sign, "No signed form covers this change, so a new one must be signed.")}
            if !changes.corrected.is_empty() || !changes.to_sign.is_empty() {
                <p>{"Answers to a request that is replaced stop counting. The ledger keeps them."}</p>
            }
            {dropped(book, &changes.dropped)}
        </>
    }
}

/// Lists the household's own answers that the change drops.
pub(super) fn dropped(book: &Rulebook, statements: &[Statement]) -> Html {
    html! {
        if !statements.is_empty() {
            <p>{in_pack_words("The limits change, so these answers from the household are dropped. Go through the interview again afterwards.")}</p>
            <ul aria-label="Answers that are dropped">
                for Statement { agency, question, answer, .. } in statements {
                    <li>{book.wording(agency, question, En)}{" "}<b>{answer.map_or("Don't know", yes_or_no)}</b></li>
                }
            </ul>
        }
    }
}
