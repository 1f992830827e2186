//! Ready-made questions, so that the demonstration shows the tools to someone with no assistant.

use screening::pack::Pack;
use serde_json::{Value, json};
use ui::use_task;
use yew::prelude::*;

use super::state::use_access;
use crate::{
    documents::{SampleDocuments, Script},
    state::{CaseProps, use_case},
};

/// `chosen` are the household's programs.
fn scripts(pack: &Pack, chosen: &[String]) -> [Script; 4] {
    let script = |question: &str, tool: &str, input: Value| Script {
        question: question.to_owned(),
        calls: vec![(tool.to_owned(), input)],
    };
    let (titles, checks): (Vec<_>, Vec<_>) = pack
        .programs
        .iter()
        .filter(|program| chosen.contains(&program.name))
        .take(2)
        .map(|program| (program.title.en.as_str(), (format!("check_{}", program.name), json!({}))))
        .unzip();
    let with_a_limit = script(
        "Would it pass with a limit that I choose?",
        &format!("check_{}", pack.programs[0].name),
        json!({"amount": 35000}),
    );
    [
        Script { question: format!("What about {}?", titles.join(" and ")), calls: checks },
        script("What may this household qualify for?", "screen_household", json!({})),
        script("What have the agencies been asked?", "get_disclosure_ledger", json!({})),
        with_a_limit,
    ]
}

#[component]
pub(super) fn Scripts(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (task, walk) = (use_task(), use_state(Vec::new));
    use_effect_with(case.id.clone(), {
        let walk = walk.setter();
        move |id| {
            let id = id.clone();
            web::spawn(async move { walk.set(SampleDocuments::of(&id).await.walk) });
        }
    });
    let Some(access) = use_access(case) else { return Html::default() };
    let chosen = case.findings().case().programs.clone();
    let button = |Script { question, calls }| {
        let onclick = task.callback(&access.surface, async move |surface, _: MouseEvent| {
            for (tool, input) in &calls {
                surface.call_from_page(tool, &input.to_string()).await;
            }
            Ok(String::new())
        });
        html!(<button {onclick}>{question}</button>)
    };
    html! {
        <section class="card" aria-labelledby="scripted">
            <h2 id="scripted">{"Scripted questions"}</h2>
            <p class="hint">{"No model is involved. Each button calls the real tools that an assistant would choose, and their replies appear below."}</p>
            <div class="actions">{for scripts(&case.book.pack, &chosen).map(&button)}</div>
            if !walk.is_empty() {
                <h3>{"With this household's documents"}</h3>
                <ol class="walk">for step in walk.iter() { <li>{button(step.clone())}</li> }</ol>
            }
        </section>
    }
}
