//! The buttons that choose the household's language.

use std::rc::Rc;

use attest::text::Language;
use casework::phrase::language_name;
use yew::prelude::*;

use crate::state::OpenCase;

/// Switches the language of everything that the household reads.
pub(super) fn languages(case: &Rc<OpenCase>) -> Html {
    let button = |language: Language| {
        let pressed = if case.findings().case().language == language { "true" } else { "false" };
        let case = case.clone();
        html! {
            <button lang={language.tag()} aria-pressed={pressed} onclick={move |_| case.edit(move |case| case.language = language)}>
                {language_name(language)}
            </button>
        }
    };
    html!(<div class="switch" role="group" aria-label="Language">{for Language::ALL.map(button)}</div>)
}
