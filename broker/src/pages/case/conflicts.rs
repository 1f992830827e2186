//! Where the interview and an agency disagree, and which of them the provisional results use.

use std::rc::Rc;

use attest::text::Language::En;
use screening::findings::Conflict;
use ui::{Notice, Radios, Tone};
use yew::prelude::*;

use crate::{labels::yes_or_no, lazy::lazy_view, state::OpenCase};

pub(super) fn view(case: &Rc<OpenCase>) -> Html {
    let conflicts = case.findings().conflicts();
    html!(if !conflicts.is_empty() {
        { list(case.clone(), conflicts) }
    })
}

lazy_view!(fn list(case: Rc<OpenCase>, conflicts: Vec<Conflict>) in case {
    html! {
        <Notice tone={Tone::Warning} title="The interview and the records disagree">
            <div>{for conflicts.into_iter().map(|conflict| choice(&case, conflict))}</div>
        </Notice>
    }
});

fn choice(case: &Rc<OpenCase>, conflict: Conflict) -> Html {
    let book = &case.book;
    let (agency, household) =
        (book.agency_title(&conflict.agency, En), &book.guidance().nouns.household);
    let said = conflict.statements.iter().map(|it| {
        let answer = it.answer.map(yes_or_no).unwrap_or_default();
        if it.question == conflict.question {
            format!("{answer}.")
        } else {
            format!("{} {answer}.", book.wording(&it.agency, &it.question, En))
        }
    });
    let options: Vec<AttrValue> = vec![
        format!("Use what {agency} answered: {}.", yes_or_no(conflict.attested)).into(),
        format!("Use what the {household} said: {}", said.collect::<Vec<_>>().join(" ")).into(),
    ];
    let label = book.wording(&conflict.agency, &conflict.question, En);
    // A choice can lead to further answers and conflicts. Each must keep its own controls.
    let key = format!("{} {}", conflict.agency, conflict.question);
    let chosen = usize::from(conflict.uses_statements());
    let onchange = {
        let case = case.clone();
        move |option| {
            let conflict = conflict.clone();
            case.edit_and_ask(move |stored| conflict.choose(stored, option == 1));
        }
    };
    html!(<Radios {key} {label} hint="This choice changes only the provisional results." {options} {chosen} {onchange} />)
}
