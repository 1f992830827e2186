//! Who has each case and what came of it, and the office's report.

use std::rc::{Rc, Weak};

use yew::prelude::*;

use crate::state::{OpenCase, Workbench};

pub(crate) fn follow_up(_case: Rc<OpenCase>) -> Html {
    Html::default()
}

pub(crate) fn report() -> Html {
    Html::default()
}

/// Deletes the closed cases that the office no longer keeps, until the workbench is locked.
pub(crate) async fn keep_retention(_workbench: Weak<Workbench>) {}
