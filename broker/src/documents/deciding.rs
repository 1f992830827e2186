//! A dialog in which the caseworker allows or refuses what an assistant asks for.

use std::{cell::Cell, rc::Rc};

use casework::history::Ending;
use ui::Dialog;
use yew::prelude::*;

const PATIENCE_MS: u32 = 120_000;
/// A click that was meant for the page beneath must not allow anything.
const ARMING_MS: u32 = 750;

#[derive(Properties, PartialEq)]
pub(crate) struct DecidingProps {
    pub title: AttrValue,
    /// The label of the button that allows it.
    pub approval: AttrValue,
    pub onend: Callback<Ending>,
    pub children: Html,
}

/// The refusal has the focus. Give each request a `key` of its own, so that each is armed afresh.
#[component]
pub(crate) fn Deciding(DecidingProps { title, approval, onend, children }: &DecidingProps) -> Html {
    let is_armed = use_state(|| false);
    use_effect_with((), {
        let (is_armed, onend) = (is_armed.setter(), onend.clone());
        move |()| {
            let is_shown = Rc::new(Cell::new(true));
            let still_shown = is_shown.clone();
            web::spawn(async move {
                web::Sleep::new(ARMING_MS).await;
                is_armed.set(true);
                web::Sleep::new(PATIENCE_MS).await;
                if still_shown.get() {
                    onend.emit(Ending::TimedOut);
                }
            });
            move || is_shown.set(false)
        }
    });
    html! {
        <Dialog {title} onclose={onend.reform(|()| Ending::Cancelled)}>
            {children.clone()}
            <div class="actions">
                <button onclick={onend.reform(|_| Ending::Approved)} disabled={!*is_armed}>{approval}</button>
                <button class="primary" autofocus=true onclick={onend.reform(|_| Ending::Refused)}>{"Refuse"}</button>
            </div>
        </Dialog>
    }
}
