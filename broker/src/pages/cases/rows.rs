//! A table of cases, with what each is waiting for.

use attest::{
    request::CaseId,
    text::{Language::En, counted},
};
use casework::{
    caseload::Office,
    journal::state_name,
    summary::{Duplicates, Summary, Task, Waiting},
};
use yew::prelude::*;

use super::controls::Ticked;
use crate::{
    caseload,
    labels::{self, date, date_of, table},
    private::Private,
    route::Tab,
    setup::setup,
};

/// A heading, and what draws a case's cell under it.
type Column<'a> = (&'static str, &'a dyn Fn(&Summary) -> Html);

/// Draws the tables of cases.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    /// `None` for a lone user, who sees no owners.
    pub office: Option<&'a Office>,
    pub duplicates: &'a Duplicates,
    pub ticked: Option<&'a Ticked>,
}

impl Rows<'_> {
    /// A column in which no case has anything is left out.
    pub(super) fn table(self, label: &'static str, cases: &[&Summary]) -> Html {
        let columns: [Column; 5] = [
            ("Applicant", &|case| self.applicant(case)),
            ("Owner", &|case| self.owner(case)),
            ("Waiting for", &|case| html!(for line in waiting_for(case) { <div>{line}</div> })),
            ("Follow-up", &caseload::follow_up_cell),
            ("Releases", &releases),
        ];
        let mut headings = Vec::new();
        let mut rows = vec![Vec::new(); cases.len()];
        for (heading, draw) in columns {
            let cells: Vec<_> = cases.iter().map(|case| draw(case)).collect();
            if cells.iter().any(|cell| *cell != Html::default()) {
                headings.push(heading);
                rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
            }
        }
        table(label, &headings, rows)
    }

    fn applicant(self, case: &Summary) -> Html {
        html! {
            <div class="listed">
                if let Some(ticked) = self.ticked { {tick_box(&case.id, ticked)} }
                <div>
                    <a href={Tab::Results.href(&case.id)}><Private>{&case.name}</Private>{" "}<span class="hint">{case.id.as_str()}</span></a>
                    <div class="hint">{"Born "}<Private>{date(case.birth_date)}</Private></div>
                    {caseload::duplicate_warning(&case.id, self.duplicates)}
                </div>
            </div>
        }
    }

    fn owner(self, case: &Summary) -> Html {
        let owner = self.office.map(|office| office.owner(case.follow_up()).label());
        owner.map(|name| html!(<bdi>{name}</bdi>)).unwrap_or_default()
    }
}

fn tick_box(id: &CaseId, ticked: &Ticked) -> Html {
    let checked = ticked.iter().any(|ticked| ticked.contains(id));
    let onchange = {
        let (id, ticked) = (id.clone(), ticked.clone());
        move |_| {
            let mut ids = (*ticked).clone().unwrap_or_default();
            if !ids.remove(&id) {
                ids.insert(id.clone());
            }
            ticked.set(Some(ids));
        }
    };
    html!(<span class="choice"><input type="checkbox" aria-label={format!("Tick case {id}")} {checked} {onchange} /></span>)
}

fn releases(case: &Summary) -> Html {
    let (setup, now) = (setup(), web::now());
    let title = |agency| setup.current().agency_title(agency, En);
    let release = |(agency, state)| {
        labels::status(
            labels::release_tone(state),
            format!("{}: {}", title(agency), state_name(state)),
        )
    };
    let mut releases: Vec<_> = case.releases(now).collect();
    let place = |name| setup.site.agencies.iter().position(|it| it.schema.agency == name);
    releases.sort_by_key(|&(agency, _)| place(agency));
    html!(<div class="badges">{for releases.into_iter().map(release)}</div>)
}

/// One line for each thing that the case is waiting for.
fn waiting_for(case: &Summary) -> Vec<String> {
    let (setup, now) = (setup(), web::now());
    let titles = |agencies: &[&str]| {
        let titles = agencies.iter().map(|agency| setup.current().agency_title(agency, En));
        titles.collect::<Vec<_>>().join(", ")
    };
    let tasks = case.tasks(now);
    let is_unsent = |agency: &str| {
        tasks.iter().any(|task| matches!(task, Task::SendForms(unsent) if unsent.contains(&agency)))
    };
    let waiting = match case.waiting(now) {
        Waiting::Agencies(mut agencies) => {
            agencies.retain(|agency| !is_unsent(agency));
            (!agencies.is_empty()).then(|| titles(&agencies))
        }
        Waiting::Renewal(by) => Some(format!("A renewal, by {}", date_of(by))),
        Waiting::Forms => Some("New release forms".to_owned()),
        Waiting::Review => Some("Your review".to_owned()),
        Waiting::Closed(when) => Some(format!("Nothing: closed on {}", date_of(when))),
        Waiting::Nothing => tasks.is_empty().then(|| "Nothing".to_owned()),
    };
    let task = |task: &Task| match task {
        Task::Choose(count) => {
            format!("Your choice on {} that two people changed", counted(*count, "detail"))
        }
        Task::ReadFlags(count) => {
            format!("A look at {} from the assistant", counted(*count, "flag"))
        }
        Task::SendForms(agencies) => format!("Forms to be signed and sent: {}", titles(agencies)),
        Task::Screen => "A screening".to_owned(),
        Task::CorrectDetails => "Corrected details: a record differs".to_owned(),
        Task::Renew(agencies) => format!("A new form for {}", titles(agencies)),
        Task::ReportFault(agencies) => format!("A sound release from {}", titles(agencies)),
        Task::CheckName(agencies) => format!("Another name to try at {}", titles(agencies)),
        Task::UseOwnDocuments => "Their own documents: no release was granted".to_owned(),
        _ => "Your attention".to_owned(),
    };
    waiting.into_iter().chain(tasks.iter().map(task)).collect()
}
