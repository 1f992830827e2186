//! The supervisor's report: choosing a period, and its figures on screen, on paper and as CSV.

use std::rc::Rc;

use attest::{
    calendar::Day,
    text::{Language::En, counted, dollars},
};
use casework::{
    StorageError,
    caseload::{AgencyFigures, Office, Period, PeriodError, ProgramFigures, Report},
    phrase::Phrase,
};
use futures_util::{FutureExt, future::abortable};
use ui::{Form, Notice, Page, Progress, TextField, Tone, files, use_task};
use yew::prelude::*;

use super::{
    charts::{Bar, bar_chart, size},
    use_office,
};
use crate::{
    labels::{date, local_day, table},
    lazy::lazy_view,
    setup::setup,
    state::use_workbench,
};

/// Drawing the progress takes longer than reading a case.
const CASES_A_STEP: usize = 25;

lazy_view!(pub(crate) fn report() in records { html!(<ReportPage />) });

#[component]
fn ReportPage() -> Html {
    let office = use_office();
    let is_pruned = office.as_ref().and_then(Office::retention).is_some();
    html! {
        <Page title="Report">
            {match office.map(|office| office.is_supervisor()) {
                None => html!(<Progress label="Loading" />),
                Some(false) => html!(<Notice>{"The report is for supervisors. Ask one of them for it."}</Notice>),
                Some(true) => html!(<Chooser {is_pruned} />),
            }}
        </Page>
    }
}

#[derive(Properties, PartialEq)]
struct ChooserProps {
    /// The office deletes closed cases after a time.
    is_pruned: bool,
}

#[component]
fn Chooser(props: &ChooserProps) -> Html {
    let today = web::today();
    let (month, quarter, year) =
        (Period::month(today), Period::quarter(today), Period::year(today));
    let (from, to) = (use_state(|| date(month.from)), use_state(|| date(month.to)));
    let error = use_state(|| None::<PeriodError>);
    // The number counts requests, so that asking for the same period again reads the cases again.
    let shown = use_state(|| (0_u32, month));
    let show = Callback::from({
        let (from, to, error, shown) = (from.setter(), to.setter(), error.setter(), shown.clone());
        move |period: Period| {
            from.set(date(period.from));
            to.set(date(period.to));
            error.set(None);
            shown.set((shown.0.wrapping_add(1), period));
        }
    });
    let onsubmit = {
        let (read, error, show) = (Period::read(&from, &to), error.setter(), show.clone());
        move |()| read.map_or_else(|wrong| error.set(Some(wrong)), |period| show.emit(period))
    };
    let usual = [
        ("This month", month),
        ("Last month", Period::month(month.eve())),
        ("This quarter", quarter),
        ("Last quarter", Period::quarter(quarter.eve())),
        ("This year", year),
        ("Last year", Period::year(year.eve())),
    ];
    let field = |label: &'static str, typed: &UseStateHandle<String>, is_from: bool| {
        let error = error.filter(|error| matches!(error, PeriodError::From(_)) == is_from);
        let (value, typed) = ((**typed).clone(), typed.setter());
        html!(<TextField {label} {value} error={error.map(|it| it.to_string())} oninput={move |text| typed.set(text)} />)
    };
    html! {
        <>
            <section class="card no-print" aria-label="Period">
                <Form {onsubmit}>
                    <div class="period">
                        {field("First day", &from, true)}{field("Last day", &to, false)}
                        <button class="primary">{"Show report"}</button>
                    </div>
                </Form>
                <div class="actions">
                    for (label, period) in usual { <button class="small" onclick={show.reform(move |_| period)}>{label}</button> }
                </div>
            </section>
            <div><Figures key={shown.0} period={shown.1} /></div>
            <p class="hint">
                {"The report names nobody, but a count of one or two can point to a household that its reader knows. Deleted cases are in no figure."}
                if props.is_pruned { {" This office deletes closed cases after a time, so save each report that you need to keep."} }
            </p>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct FiguresProps {
    period: Period,
}

enum Reading {
    /// With the share of the cases that has been read, once that is known.
    UnderWay(Option<f64>),
    Done(Result<Rc<Report>, StorageError>),
}

#[component]
fn Figures(FiguresProps { period }: &FiguresProps) -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let reading = use_state(|| Reading::UnderWay(None));
    use_effect_with(*period, {
        let (store, reading) = (workbench.store.clone(), reading.setter());
        move |&period| {
            let (work, handle) = abortable(async move {
                let progress = |done: usize, all: usize| {
                    if done.is_multiple_of(CASES_A_STEP) {
                        reading.set(Reading::UnderWay(Some(size(done) / size(all))));
                    }
                };
                let report = store.report(period, &setup().books, local_day, &progress).await;
                reading.set(Reading::Done(report.map(Rc::new)));
            });
            web::spawn(work.map(drop));
            move || handle.abort()
        }
    });
    let report = match &*reading {
        Reading::UnderWay(fraction) => {
            return html!(<Progress label="Reading the cases" fraction={*fraction} />);
        }
        Reading::Done(Err(error)) => {
            return html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>);
        }
        Reading::Done(Ok(report)) => report,
    };
    let save = {
        let (task, report) = (task.clone(), report.clone());
        move |_| {
            let name = format!("report-{}-to-{}.csv", report.period.from, report.period.to);
            let saved = files::download(&name, "text/csv", report.to_csv().as_bytes());
            task.run(async move { Ok(saved.map(|()| String::new())?) });
        }
    };
    html! {
        <div class="report">
            <div class="spread">
                <div role="status"><h2>{format!("{} to {}", date(period.from), date(period.to))}</h2></div>
                <div class="actions">
                    <button onclick={save}>{"Save as CSV"}</button>
                    <button onclick={|_| files::print()}>{"Print"}</button>
                </div>
            </div>
            {task.notice()}
            {gaps(report)}
            {totals(report)}
            {programs(&report.programs)}
            {agencies(&report.agencies)}
        </div>
    }
}

fn gaps(report: &Report) -> Html {
    html! {
        <>
            if report.unreadable > 0 {
                <Notice tone={Tone::Warning}>
                    {format!("The figures leave out {} that could not be read. A backup can repair a damaged case.", counted(report.unreadable, "case"))}
                </Notice>
            }
            if report.without_outcomes > 0 {
                <Notice tone={Tone::Warning}>
                    {format!("The outcomes leave out {}, screened under rules or requests that are no longer here.", counted(report.without_outcomes, "household"))}
                </Notice>
            }
        </>
    }
}

fn totals(report: &Report) -> Html {
    let totals = [
        ("Households screened", report.screened().to_string()),
        ("Questions asked", report.questions().to_string()),
        ("Cases started", report.opened.to_string()),
        ("Cases closed", report.closed.to_string()),
        ("Estimated value a year", value(report.value())),
    ];
    let bar = |(month, count): (Day, usize)| Bar {
        label: month_name(month),
        parts: vec![size(count)],
        text: counted(count, "household"),
    };
    let months: Vec<_> = report.screened_by_month().into_iter().map(bar).collect();
    html! {
        <section class="card" aria-label="Totals">
            <dl class="totals">for (name, figure) in totals { <div><dt>{name}</dt><dd>{figure}</dd></div> }</dl>
            if months.len() > 1 { {bar_chart("Households screened in each month", &[], &months)} }
            <p class="hint">{"A household counts as screened if an agency was asked about it in these days. The value is what the programs for which it was eligible could be worth, whether or not it applied."}</p>
        </section>
    }
}

fn programs(programs: &[ProgramFigures]) -> Html {
    let bar = |it: &ProgramFigures| Bar {
        label: it.title.clone(),
        parts: [it.eligible, it.indeterminate, it.ineligible].map(size).into(),
        text: format!(
            "{} eligible, {} indeterminate, {} ineligible",
            it.eligible, it.indeterminate, it.ineligible
        ),
    };
    let row = |it: &ProgramFigures| {
        let counts = [it.applied, it.approved, it.denied].map(|count| count.to_string());
        [it.title.clone(), value(it.value)].into_iter().chain(counts).map(Html::from).collect()
    };
    let bars: Vec<_> = programs.iter().map(bar).collect();
    let headings = ["Program", "Estimated value a year", "Applied", "Approved", "Denied"];
    html! {
        <section class="card" aria-labelledby="programs">
            <h3 id="programs">{"Programs"}</h3>
            {bar_chart("Outcomes of the screenings", &["Eligible", "Indeterminate", "Ineligible"], &bars)}
            {table("Value and applications", &headings, programs.iter().map(row).collect())}
            <p class="hint">{"Outcomes rest on the agencies' answers alone, less any that a household has withdrawn. Applications count on the days that caseworkers recorded."}</p>
        </section>
    }
}

fn agencies(agencies: &[AgencyFigures]) -> Html {
    let bar = |it: &AgencyFigures| Bar {
        label: it.title.clone(),
        parts: it.median_days().into_iter().collect(),
        text: match it.median_days().zip(it.longest_days()) {
            Some((median, longest)) => format!("{median:.1} days (longest {longest:.1})"),
            None => "No decisions".to_owned(),
        },
    };
    let row = |it: &AgencyFigures| {
        let counts = [it.granted, it.declined, it.no_record, it.questions].map(|it| it.to_string());
        [it.title.clone()].into_iter().chain(counts).map(Html::from).collect()
    };
    let bars: Vec<_> = agencies.iter().map(bar).collect();
    let headings = ["Agency", "Granted", "Declined", "No record", "Questions asked"];
    html! {
        <section class="card" aria-labelledby="agency-figures">
            <h3 id="agency-figures">{"Agencies"}</h3>
            {bar_chart("Median days to decide", &[], &bars)}
            {table("Decisions and questions", &headings, agencies.iter().map(row).collect())}
            <p class="hint">{"The days run from when a form was sent, or else made, until a workbench saw the decision."}</p>
        </section>
    }
}

fn value(range: Option<(i64, i64)>) -> String {
    match range {
        None => "No estimate".to_owned(),
        Some((least, most)) if least == most => dollars(least),
        Some((least, most)) => format!("{} to {}", dollars(least), dollars(most)),
    }
}

/// "June 2026"
fn month_name(day: Day) -> String {
    let (year, month, _) = day.parts();
    let name = Phrase::Months.get(En).split(' ').nth(usize::from(month) - 1);
    format!("{} {year}", name.unwrap_or_default())
}
