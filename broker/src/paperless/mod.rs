//! Requests without paper: signing on screen, sending, and the household's own page.

use std::rc::Weak;

use yew::prelude::*;

use crate::state::Workbench;

/// The household's page. It is outside the gate, and draws its own shell.
pub(crate) fn household(_secret: String) -> Html {
    Html::default()
}

/// Retries what could not be sent, until the workbench is locked.
pub(crate) async fn keep_sending(_workbench: Weak<Workbench>) {}
