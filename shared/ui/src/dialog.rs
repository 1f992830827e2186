//! Modal dialogs. The browser's own `<dialog>` traps the focus and closes on Escape.

use std::{cell::Cell, rc::Rc};

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo_timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement};
use yew::prelude::*;

use crate::{document, fields::use_id};

/// How long the keyboard must rest before an [`UnpromptedDialog`] takes an answer.
const QUIET_MS: u32 = 750;

#[derive(Properties, PartialEq)]
pub struct DialogProps {
    pub title: AttrValue,
    /// Escape was pressed. Stop rendering the dialog to close it.
    pub onclose: Callback<()>,
    pub children: Html,
}

/// Open for as long as it is rendered. The focus goes to its first control, and afterwards back
/// to where it was.
#[component]
pub fn Dialog(props: &DialogProps) -> Html {
    let (node, id) = (use_node_ref(), use_id());
    use_effect_with(node.clone(), |node| {
        let (dialog, opener) = (node.cast::<HtmlDialogElement>(), document().active_element());
        if let Some(dialog) = &dialog {
            dialog.show_modal().ok();
        }
        move || {
            dialog.iter().for_each(HtmlDialogElement::close);
            opener.and_then(|opener| opener.unchecked_into::<HtmlElement>().focus().ok());
        }
    });
    html! {
        <dialog ref={node} aria-labelledby={&id} oncancel={props.onclose.reform(drop)}>
            <h2 {id}>{&props.title}</h2>
            {props.children.clone()}
        </dialog>
    }
}

/// A [`Dialog`] that the user did not open, and that may appear while they type or click elsewhere.
///
/// The focus goes to its text and not to a button. Its controls and Escape do nothing until the
/// keyboard has rested for a moment. It must have no text field: a letter typed into it is taken
/// as a sign that it has not been seen, and starts that wait again.
#[component]
pub fn UnpromptedDialog(props: &DialogProps) -> Html {
    let (body, ready) = (use_node_ref(), use_state_eq(|| false));
    use_effect_with(body.clone(), {
        let ready = ready.setter();
        move |body| {
            let listener = ignore_stray_keys(body.clone(), ready);
            move || drop(listener)
        }
    });
    html! {
        <Dialog title={&props.title} onclose={&props.onclose}>
            <div ref={body} tabindex="-1" autofocus=true>
                <fieldset class="unprompted" role="none" disabled={!*ready}>{props.children.clone()}</fieldset>
            </div>
        </Dialog>
    }
}

/// Sets `ready` once the keyboard has rested, and swallows keys until then.
fn ignore_stray_keys(body: NodeRef, ready: UseStateSetter<bool>) -> EventListener {
    let waiting = Rc::new(Cell::new(true));
    let timer = Cell::new(None);
    let wait = {
        let waiting = waiting.clone();
        move || {
            waiting.set(true);
            ready.set(false);
            let (waiting, ready) = (waiting.clone(), ready.clone());
            // Replacing the timer cancels the one before it.
            timer.set(Some(Timeout::new(QUIET_MS, move || {
                waiting.set(false);
                ready.set(true);
            })));
        }
    };
    wait();
    let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
    EventListener::new_with_options(&document(), "keydown", options, move |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
        let key = event.key();
        let is_letter = key.chars().count() == 1 && key != " ";
        let is_shortcut = event.ctrl_key() || event.meta_key() || event.alt_key();
        if !is_shortcut && (waiting.get() || is_letter) {
            event.prevent_default();
            if let Some(body) = body.cast::<HtmlElement>() {
                body.focus().ok();
            }
            wait();
        }
    })
}

#[derive(Properties, PartialEq)]
pub struct ConfirmProps {
    pub title: AttrValue,
    /// The label of the button that goes ahead.
    pub action: AttrValue,
    #[prop_or(AttrValue::Static("Cancel"))]
    pub refusal: AttrValue,
    /// Going ahead cannot be undone.
    #[prop_or_default]
    pub danger: bool,
    /// Whether to go ahead.
    pub onanswer: Callback<bool>,
    pub children: Html,
}

/// Asks before acting, with the refusal focused.
#[component]
pub fn Confirm(props: &ConfirmProps) -> Html {
    let answer = |yes| props.onanswer.reform(move |_: MouseEvent| yes);
    html! {
        <Dialog title={&props.title} onclose={props.onanswer.reform(|()| false)}>
            {props.children.clone()}
            <div class="actions">
                <button type="button" class={if props.danger { "danger" } else { "primary" }} onclick={answer(true)}>
                    {&props.action}
                </button>
                <button type="button" autofocus=true onclick={answer(false)}>{&props.refusal}</button>
            </div>
        </Dialog>
    }
}

#[derive(Properties, PartialEq)]
pub struct ConfirmedButtonProps {
    pub label: AttrValue,
    pub title: AttrValue,
    pub action: AttrValue,
    #[prop_or_default]
    pub danger: bool,
    pub onconfirm: Callback<()>,
    pub children: Html,
}

/// A button that acts only after a [`Confirm`].
#[component]
pub fn ConfirmedButton(props: &ConfirmedButtonProps) -> Html {
    let asking = use_state(|| false);
    let onanswer = props.onconfirm.filter_reform({
        let asking = asking.setter();
        move |yes: bool| {
            asking.set(false);
            yes.then_some(())
        }
    });
    html! {
        <>
            if *asking {
                <Confirm title={&props.title} action={&props.action} danger={props.danger} onanswer={move |yes| { onanswer.emit(yes); }}>
                    {props.children.clone()}
                </Confirm>
            }
            <button onclick={move |_| asking.set(true)}>{&props.label}</button>
        </>
    }
}
