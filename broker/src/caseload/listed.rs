//! What the list shows of each case's follow-up.

use attest::{calendar::Day, request::CaseId, text::counted};
use casework::{
    caseload::Application,
    journal::programs,
    summary::{Duplicates, Summary},
};
use ui::Tone;
use yew::prelude::*;

use crate::{
    labels::{date, status, table},
    private::Private,
    route::Tab,
    setup::setup,
};

/// The cases to come back to, each with what is needed to make the call.
pub(crate) fn due_table(cases: &[Summary]) -> Html {
    let private = |text: &str| html!(if !text.is_empty() { <Private>{text.to_owned()}</Private> });
    let row = |case: &Summary| {
        let follow_up = case.follow_up();
        let contact = if follow_up.phone.is_empty() { &follow_up.email } else { &follow_up.phone };
        vec![
            html!(<a href={Tab::FollowUp.href(&case.id)}><Private>{&case.name}</Private>{" "}<span class="hint">{case.id.as_str()}</span></a>),
            case.due().map(due).unwrap_or_default(),
            private(&follow_up.reason),
            private(contact),
        ]
    };
    table("Due", &["Applicant", "When", "About", "Contact"], cases.iter().map(row).collect())
}

/// The next date and the applications. It is empty if the case has neither.
pub(crate) fn follow_up_cell(case: &Summary) -> Html {
    let applications = &case.follow_up().applications;
    if case.due().is_none() && applications.is_empty() {
        return Html::default();
    }
    let line = |(program, application): (&String, &Application)| {
        let program = programs(setup().current(), std::slice::from_ref(program));
        html!(<div class="hint">{format!("{program}: {}", application.stage.label())}</div>)
    };
    html!(<>{case.due().map(due)}{for applications.iter().map(line)}</>)
}

pub(crate) fn duplicate_warning(id: &CaseId, duplicates: &Duplicates) -> Html {
    let Some(other) = duplicates.of(id) else { return Html::default() };
    html! {
        <div class="duplicate">
            {status(Tone::Warning, "Possible duplicate")}
            <span class="hint">{" of "}<a href={Tab::Results.href(other)}>{other.as_str()}</a></span>
        </div>
    }
}

pub(super) fn due(day: Day) -> Html {
    match usize::try_from(day.days_until(web::today())) {
        Ok(0) => status(Tone::Warning, "Due today"),
        Ok(days) => status(Tone::Bad, format!("{} overdue", counted(days, "day"))),
        Err(_) => status(Tone::Waiting, format!("Due {}", date(day))),
    }
}
