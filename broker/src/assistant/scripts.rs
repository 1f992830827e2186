//! Ready-made questions, so that the demonstration shows the tools to someone with no assistant.

use screening::pack::Pack;
use ui::use_task;
use yew::prelude::*;

use super::{page::CaseProps, state::use_access};
use crate::state::use_case;

struct Script {
    question: String,
    /// Each tool with its input.
    calls: Vec<(String, &'static str)>,
}

/// `chosen` are the household's programs.
fn scripts(pack: &Pack, chosen: &[String]) -> [Script; 4] {
    let script = |question: &str, tool: &str, input| Script {
        question: question.to_owned(),
        calls: vec![(tool.to_owned(), input)],
    };
    let (titles, checks): (Vec<_>, Vec<_>) = pack
        .programs
        .iter()
        .filter(|program| chosen.contains(&program.name))
        .take(2)
        .map(|program| (program.title.en.as_str(), (format!("check_{}", program.name), "{}")))
        .unzip();
    let with_a_limit = script(
        "Would it pass with a limit that I choose?",
        &format!("check_{}", pack.programs[0].name),
        r#"{"amount":35000}"#,
    );
    [
        Script { question: format!("What about {}?", titles.join(" and ")), calls: checks },
        script("What may this household qualify for?", "screen_household", "{}"),
        script("What have the agencies been asked?", "get_disclosure_ledger", "{}"),
        with_a_limit,
    ]
}

#[component]
pub(super) fn Scripts(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let task = use_task();
    let Some(access) = use_access(case) else { return Html::default() };
    let chosen = case.findings().case().programs.clone();
    let button = |Script { question, calls }| {
        let (task, surface) = (task.clone(), access.surface.clone());
        let onclick = move |_| {
            let (surface, calls) = (surface.clone(), Vec::clone(&calls));
            task.run(async move {
                for (tool, input) in calls {
                    surface.call_from_page(&tool, input).await;
                }
                Ok(String::new())
            });
        };
        html!(<button {onclick}>{question}</button>)
    };
    html! {
        <section class="card" aria-labelledby="scripted">
            <h2 id="scripted">{"Scripted questions"}</h2>
            <p class="hint">{"No model is involved. Each button calls the real tools that an assistant would choose, and their replies appear below."}</p>
            <div class="actions">{for scripts(&case.book.pack, &chosen).map(button)}</div>
        </section>
    }
}
