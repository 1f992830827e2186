//! What the other pages of a case say about its documents.

use casework::income;
use screening::{
    findings::{ProgramResult, RequirementResult},
    income::Pay,
    pack::Program,
};
use yew::prelude::*;

use super::spot::link;
use crate::{route::Tab, state::OpenCase};

/// More would be a list that nobody reads out.
const MOST_SUGGESTIONS: usize = 3;

/// Whether a provisional outcome rests on documents and agencies alone.
pub(crate) fn is_documented(case: &OpenCase, result: &ProgramResult) -> bool {
    let locker = case.locker();
    !locker.documents.is_empty() && locker.documents_outcome(&case.findings(), &pays(case), result)
}

/// A requirement's provisional `status`, with a link to each passage that shows it.
pub(crate) fn provisional_status(
    case: &OpenCase,
    program: &Program,
    requirement: &RequirementResult,
    status: &str,
) -> Html {
    let support =
        case.locker().support(&case.findings(), &pays(case), &program.name, &requirement.name);
    let status = status.to_lowercase();
    let stated = format!("Stated by the {}: {status}.", case.book.guidance().nouns.household);
    let lead = match (support.is_documented(), support.passages.is_empty()) {
        (true, _) => html!(<b>{format!("Documented: {status}.")}</b>),
        (false, true) => html!({ format!("{stated} No source.") }),
        (false, false) => html!({ format!("{stated} Part of it has no source.") }),
    };
    html!(<>{lead}for passage in &support.passages { {" See "}{link(case, passage)}{"."} }</>)
}

/// For each of `pays`, where it is shown.
pub(crate) fn sources_of_pays(case: &OpenCase, pays: &[Pay]) -> Vec<Html> {
    let source = |passage: Option<_>| match passage {
        Some(passage) => html!(<>{"Documented: "}{link(case, passage)}</>),
        None => html!({ "No source" }),
    };
    case.locker().sources_of_pays(pays).into_iter().map(source).collect()
}

/// The papers that could settle an indeterminate result. A pack that names none has its list of
/// what to bring.
pub(crate) fn what_would_help(case: &OpenCase, program: &Program, result: &ProgramResult) -> Html {
    if is_documented(case, result) {
        return Html::default();
    }
    let findings = case.findings();
    let mut papers = findings.helpful_documents(&program.name);
    papers.truncate(MOST_SUGGESTIONS);
    let advice = match &papers[..] {
        [] => program.bring.en.clone(),
        papers => format!("Ask for {}.", papers.join("; ")),
    };
    html! {
        <p class="hint">
            <b>{"A document could help. "}</b>{advice}{" "}
            <a class="no-print" href={Tab::Documents.href(&case.id)}>{"Add a document"}</a>
        </p>
    }
}

fn pays(case: &OpenCase) -> Vec<Pay> {
    income::pays(&case.writer().history())
}
