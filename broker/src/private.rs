//! Assistants can read the screen, so whatever identifies a person is drawn through here.

use ui::{Notice, use_watched};
use yew::prelude::*;

use crate::state::{Masking, use_masked, use_open_case};

#[derive(Properties, PartialEq)]
pub(crate) struct PrivateProps {
    pub children: Html,
}

/// A name, a birth date or an address. While it is masked, it is not in the document at all.
#[component]
pub(crate) fn Private(props: &PrivateProps) -> Html {
    if use_masked() {
        html!(<span class="masked">{"Hidden"}</span>)
    } else {
        html!(<bdi>{props.children.clone()}</bdi>)
    }
}

/// A paper or a form that is no use without the names on it.
#[component]
pub(crate) fn Confidential(props: &PrivateProps) -> Html {
    if use_masked() {
        html!(<Notice>{"This is hidden while assistant access is on. Reveal names to see it."}</Notice>)
    } else {
        props.children.clone()
    }
}

/// Reveals or masks them all. It is absent while no assistant has access.
#[component]
pub(crate) fn Reveal() -> Html {
    let no_case = use_memo((), |()| ui::Watched::default());
    let masking = use_open_case().map_or((*no_case).clone(), |case| case.masking.clone());
    let (label, next) = match use_watched(&masking) {
        Masking::NotNeeded => return Html::default(),
        Masking::Hidden => ("Reveal names", Masking::Revealed),
        Masking::Revealed => ("Hide names", Masking::Hidden),
    };
    html!(<button class="small" onclick={move |_| masking.set(next)}>{label}</button>)
}
