//! The Brief page: the case on paper, or as Markdown.

use std::rc::Rc;

use locker::brief::{Brief, Item};
use ui::{Progress, files, use_task};
use yew::prelude::*;

use super::readings::{self, use_readings};
use crate::{
    lazy::lazy_view,
    private::Confidential,
    state::{CaseProps, OpenCase, use_case},
};

lazy_view!(pub(crate) fn page(case: Rc<OpenCase>) in documents {
    html!(<Confidential><BriefPage {case} /></Confidential>)
});

fn write(case: &OpenCase) -> Brief {
    let (history, quote) = (case.writer().history(), |passage: &_| readings::quote(case, passage));
    let brief = Brief::new(&case.applicant.name, &case.findings(), &history, web::today(), &quote);
    match case.review() {
        Some(review) => brief.with_review(&review, &case.findings(), &history),
        None => brief,
    }
}

#[component]
fn BriefPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (task, arrived) = (use_task(), use_readings(case));
    if arrived < case.locker().documents.len() {
        return html!(<Progress label="Opening the documents" />);
    }
    let save = task.callback(case, async |case, _: MouseEvent| {
        // A brief must not hold an answer that was withdrawn a moment ago.
        case.screener.check_releases().await?;
        let markdown = write(case).to_markdown();
        files::download(&format!("brief-{}.md", case.id), "text/markdown", markdown.as_bytes())?;
        Ok("The brief is saved. It names the applicant and is not encrypted.".into())
    });
    let brief = write(case);
    html! {
        <>
            <div class="actions">
                <button class="primary" onclick={|_| files::print()}>{"Print the brief"}</button>
                <button onclick={save}>{"Save as Markdown"}</button>
            </div>
            <div class="no-print">{task.notice()}</div>
            <article class="paper" aria-labelledby="brief">
                <h2 id="brief" class="paper-title">{&brief.title}</h2>
                <p>{&brief.introduction}</p>
                for section in &brief.sections {
                    <h3>{section.title}</h3>
                    if !section.summary.is_empty() { <p>{&section.summary}</p> }
                    if !section.items.is_empty() { <ul>{for section.items.iter().map(item)}</ul> }
                }
            </article>
        </>
    }
}

fn item(item: &Item) -> Html {
    html! {
        <li>
            {&item.text}
            if !item.details.is_empty() { <ul>for detail in &item.details { <li>{detail}</li> }</ul> }
        </li>
    }
}
