//! Buttons that must not act twice on a double click.

use yew::prelude::*;

/// Runs `act` on a click, but not on the second of a double click. That would land on whatever has
/// taken the button's place, which nobody has read yet.
pub(crate) fn on_single_click(act: impl Fn() + 'static) -> Callback<MouseEvent> {
    Callback::from(move |click: MouseEvent| {
        if click.detail() < 2 {
            act();
        }
    })
}
