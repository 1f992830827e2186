//! What the workbench can see of the agencies: their tools by origin, and the boundary probe.

use std::rc::Rc;

use attest::text::{Language::En, counted};
use transport::{CallMethod, OriginTools, ProbeReport};
use ui::{
    Notice, Tone,
    later::{Job, NotLoaded},
    use_task,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    setup::setup,
    state::{OpenCase, use_open_case, use_workbench},
};

#[component]
pub(crate) fn Panel() -> Html {
    let (workbench, redraw) = (use_workbench(), use_force_update());
    use_memo((), |()| workbench.agencies.subscribe(move || redraw.force_update()));
    use_memo((), |()| {
        let current = Rc::downgrade(&workbench.current);
        workbench.agencies.on_slowness(move || {
            if let Some(case) = current.upgrade().and_then(|current| current.get()) {
                case.notify();
            }
        })
    });
    let case = use_open_case();
    let transport = match workbench.agencies.route() {
        Some(CallMethod::WebMcp) => "Transport: WebMCP.",
        Some(CallMethod::Messages) => "Transport: the fallback, by origin-checked messages.",
        None => "No agency's frame has connected.",
    };
    html! {
        <>
            if let Some(case) = case {
                <Boundary key={case.id.as_str()} />
            }
            <section aria-labelledby="discovered">
                <h3 id="discovered">{"Discovered tools"}</h3>
                <p class="hint">{transport}</p>
                {for workbench.agencies.discovered().iter().map(origin)}
            </section>
        </>
    }
}

fn origin(found: &OriginTools) -> Html {
    let setup = setup();
    let title = found
        .agency
        .as_ref()
        .map_or("This workbench", |agency| setup.current().agency_title(agency, En));
    let count = match found.route {
        None => "not connected".to_owned(),
        Some(_) if found.tools.is_empty() => "no tools".to_owned(),
        Some(_) => counted(found.tools.len(), "tool"),
    };
    html! {
        <div class="origin" role="group" aria-label={format!("Tools of {title}")}>
            <p><b>{title}</b>{", "}<span aria-live="polite">{count}</span><br /><span class="hint">{&found.origin}</span></p>
            <ul class="plain">
                for tool in &found.tools { <li title={tool.description.clone()} data-read-only={tool.read_only.to_string()}><code>{&tool.name}</code></li> }
            </ul>
        </div>
    }
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(assistant, fallible)]
fn probe(case: Rc<OpenCase>) -> Result<Job<Option<ProbeReport>>, NotLoaded> {
    Ok(Box::pin(async move { Ok(transport::probe_report(&case.screener).await?) }))
}

#[component]
fn Boundary() -> Html {
    let route = ui::route::use_route();
    let (workbench, task, found) = (use_workbench(), use_task(), use_state(|| None));
    let onclick = {
        let (task, found) = (task.clone(), found.setter());
        move |_| {
            let (Some(case), found) = (workbench.current.get(), found.clone()) else { return };
            task.run(async move {
                found.set(None);
                let unprobed = "Nothing was probed: no agency with a control tool can be reached.";
                found.set(Some(probe(case).await?.await?.ok_or(unprobed)?));
                Ok(String::new())
            });
        }
    };
    html! {
        <section aria-labelledby="boundary">
            <h3 id="boundary">{"The boundary"}</h3>
            <p class="hint">{"An agency keeps one control tool that it does not expose. Try to reach it from here."}</p>
            <button {onclick}>{"Probe the boundary"}</button>
            {task.notice()}
            {for found.iter().map(finding)}
            <div class="actions"><a class="button" href={format!("/?selftest=1#/{route}")}>{"Run the self-test"}</a></div>
        </section>
    }
}

fn finding(ProbeReport { probe, listing_only, .. }: &ProbeReport) -> Html {
    let (tone, title) = match (probe.held(), probe.tested_the_browser()) {
        (false, _) => (Tone::Bad, "The boundary did not hold"),
        (true, true) if *listing_only => (Tone::Warning, "Tested by listing only"),
        (true, true) => (Tone::Good, "The boundary held"),
        (true, false) => (Tone::Warning, "The browser's own boundary was not tested"),
    };
    let could = |could| if could { "could" } else { "could not" };
    let call = if *listing_only {
        ". This browser would not let the page try the call, so that was not tested.".to_owned()
    } else {
        format!(", and {} be called.", could(probe.called))
    };
    html! {
        <Notice {tone} {title}>
            <p><code>{&probe.tool}</code>{format!(" {} be listed{call}", could(probe.listed))}</p>
            if probe.held() && !probe.tested_the_browser() {
                <p>{"Only the frame's own refusal was tested, because the tool was not registered with WebMCP."}</p>
            }
        </Notice>
    }
}
