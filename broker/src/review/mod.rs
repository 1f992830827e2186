//! A case's Review page.

use std::rc::Rc;

use yew::prelude::*;

use crate::state::OpenCase;

pub(crate) fn page(_case: Rc<OpenCase>) -> Html {
    Html::default()
}

pub(crate) fn conclusions(_case: &Rc<OpenCase>) -> Html {
    Html::default()
}
