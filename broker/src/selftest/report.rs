//! What the self-test found, for people and for scripts.

use std::fmt::Display;

use ui::{Notice, Progress, Tone};
use yew::prelude::*;

use crate::labels::{status, table};

/// Each says what was seen.
#[derive(Clone, PartialEq)]
pub(super) enum Finding {
    Passed(String),
    Failed(String),
    /// A tool was not listed, but the attempt to call it proved nothing.
    ListingOnly(String),
    /// The check could not run, which proves nothing.
    Skipped(&'static str),
}

#[derive(Clone, PartialEq)]
pub(super) struct Check {
    claim: String,
    finding: Finding,
}

impl Check {
    pub(super) fn new(claim: &str, finding: Finding) -> Self {
        Self { claim: claim.to_owned(), finding }
    }
}

impl Finding {
    /// Passed with `seen`, unless there is a `fault`.
    pub(super) fn unless(fault: Option<String>, seen: String) -> Self {
        fault.map_or(Self::Passed(seen), Self::Failed)
    }

    /// A check that an error has stopped counts as failed.
    pub(super) fn stopped(error: impl Display) -> Self {
        Self::Failed(format!("The check could not be finished: {error}"))
    }

    /// The findings of checks that run together, and so are stopped together.
    pub(super) fn or_stopped<const N: usize>(found: Result<[Self; N], impl Display>) -> [Self; N] {
        found.unwrap_or_else(|error| std::array::from_fn(|_| Self::stopped(&error)))
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct ReportProps {
    /// `None` while the checks run.
    pub checks: Option<Vec<Check>>,
}

#[component]
pub(super) fn Report(ReportProps { checks }: &ReportProps) -> Html {
    let count = |wanted: fn(&Finding) -> bool| {
        checks.iter().flatten().filter(|check| wanted(&check.finding)).count()
    };
    let passed = count(|it| matches!(it, Finding::Passed(_)));
    let failed = count(|it| matches!(it, Finding::Failed(_)));
    let skipped = count(|it| matches!(it, Finding::Skipped(_)));
    let listing_only = match count(|it| matches!(it, Finding::ListingOnly(_))) {
        0 => String::new(),
        count => format!(", {count} listing only"),
    };
    use_effect_with(
        checks.as_ref().map(|_| if failed == 0 { "pass" } else { "fail" }),
        |verdict| {
            let root = web::document().document_element().expect("a page has a root");
            match verdict {
                Some(verdict) => root.set_attribute("data-selftest", verdict),
                None => root.remove_attribute("data-selftest"),
            }
            .expect("data-selftest is an attribute's name");
            move || _ = root.remove_attribute("data-selftest")
        },
    );
    let Some(checks) = checks else { return html!(<Progress label="Running the self-test" />) };
    let row = |Check { claim, finding }: &Check| {
        let (tone, word, seen) = match finding {
            Finding::Passed(seen) => (Tone::Good, "passed", seen.clone()),
            Finding::Failed(seen) => (Tone::Bad, "failed", seen.clone()),
            Finding::ListingOnly(seen) => (Tone::Warning, "listing only", seen.clone()),
            Finding::Skipped(why) => (Tone::Neutral, "skipped", format!("Not tested. {why}")),
        };
        vec![html!({ claim.as_str() }), status(tone, word), html!({ seen })]
    };
    html! {
        <section class="card" aria-label="Self-test">
            <Notice tone={if failed == 0 { Tone::Good } else { Tone::Bad }}>
                {format!("Self-test: {passed} passed, {failed} failed, {skipped} skipped{listing_only}.")}
            </Notice>
            {table("Checks", &["Check", "Result", "What was seen"], checks.iter().map(row).collect())}
        </section>
    }
}
