//! The page that shows and prints the household's handout.

use std::rc::Rc;

use ui::files;
use yew::prelude::*;

use super::{CaseProps, languages};
use crate::{
    lazy::lazy_view,
    papers,
    private::Confidential,
    state::{OpenCase, use_case},
};

lazy_view!(pub(super) fn page(case: Rc<OpenCase>) in paperwork { html!(<HandoutPage {case} />) });

#[component]
fn HandoutPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    html! {
        <Confidential>
            <div class="actions">
                <button class="primary" onclick={|_| files::print()}>{"Print the handout"}</button>
                {languages(case)}
            </div>
            <papers::Handout case={case.clone()} />
        </Confidential>
    }
}
