//! Assistants can read the screen, so whatever identifies a person is drawn through here.

use ui::Notice;
use yew::prelude::*;

use crate::bench::use_bench;

#[derive(Properties, PartialEq)]
pub(crate) struct PrivateProps {
    pub children: Html,
}

/// A name, a birth date or an address. While it is masked, it is not in the document at all.
#[component]
pub(crate) fn Private(props: &PrivateProps) -> Html {
    if use_bench().is_masked() {
        html!(<span class="masked">{"Hidden"}</span>)
    } else {
        html!(<bdi>{props.children.clone()}</bdi>)
    }
}

/// A paper or a form that is no use without the names on it.
#[component]
pub(crate) fn Confidential(props: &PrivateProps) -> Html {
    if use_bench().is_masked() {
        html!(<Notice>{"This is hidden while assistant access is on. Reveal names to see it."}</Notice>)
    } else {
        props.children.clone()
    }
}

/// Reveals or masks them all. It is absent while no assistant has access.
#[component]
pub(crate) fn Reveal() -> Html {
    let bench = use_bench();
    let Some(case) = bench.open_case().filter(|case| case.assistant_access()) else {
        return Html::default();
    };
    let masked = bench.is_masked();
    html! {
        <button class="small" onclick={move |_| case.reveal(masked)}>
            {if masked { "Reveal names" } else { "Hide names" }}
        </button>
    }
}
