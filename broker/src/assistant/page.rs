//! The switch for assistant access, and the log of what an assistant was told.

use std::rc::Rc;

use attest::text::counted;
use facades::Activity;
use ui::{Checkbox, Notice};
use web::webmcp::ModelContext;
use yew::prelude::*;

use super::{
    scripts::Scripts,
    state::{end_access, give_access, use_access},
};
use crate::{
    lazy::lazy_view,
    setup::setup,
    state::{CaseProps, OpenCase, use_case},
};

lazy_view!(pub(crate) fn page(case: Rc<OpenCase>) in assistant { html!(<AssistantPage {case} />) });

#[component]
fn AssistantPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let (access, closed) = (use_access(case), case.findings().case().closed.is_some());
    let switch = {
        let case = case.clone();
        move |on| if on { give_access(&case) } else { end_access(&case) }
    };
    html! {
        <>
            <section class="card" aria-labelledby="access">
                <h2 id="access">{"Assistant access"}</h2>
                <p>{"An assistant in this browser can screen this case and read the outcomes and the yes or no answers. It gets no name, birth date or record, and it cannot grant a release or apply for anything. It can search the documents, but reads a page only if you release it. Whoever provides the assistant sees what it sees."}</p>
                <Checkbox label="The household has agreed to let an assistant help with this case" checked={access.is_some()} disabled={closed} onchange={switch} />
                <p class="hint">{"Access ends when you untick this, open another case or lock the workbench. Meanwhile names are hidden, because assistants also read the screen."}</p>
                if ModelContext::get().is_none() {
                    <Notice title="This browser has no WebMCP">
                        <p>{"Assistants reach these tools through WebMCP. Start a current Chrome or Chromium with "}<code>{"--enable-features=WebMCP"}</code>{", or ask whoever runs this site to add an origin-trial token. Everything else here works without it."}</p>
                    </Notice>
                }
            </section>
            if let Some(access) = access {
                if setup().site.demo.is_some() { <Scripts case={case.clone()} /> }
                {activity(&access.surface.activity(), access.registered())}
            }
        </>
    }
}

fn activity(calls: &[Activity], tools: usize) -> Html {
    html! {
        <section class="card" aria-labelledby="activity">
            <div class="spread"><h2 id="activity">{"Activity"}</h2><p class="hint">{counted(tools, "tool")}{" on offer"}</p></div>
            <p class="hint">{if calls.is_empty() { "No tool has been called yet." } else { "The latest calls first, each with exactly what it returned. What the assistant changed or asked for stays in the case's history." }}</p>
            <ol class="plain">
                for call in calls {
                    <li>
                        <p><code><b>{&call.tool}</b>{" "}<bdi>{&call.input}</bdi></code>{" "}<span class="hint">{call.at.to_string()}</span></p>
                        <pre>{&call.output}</pre>
                    </li>
                }
            </ol>
        </section>
    }
}
