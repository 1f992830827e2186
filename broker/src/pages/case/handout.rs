//! The page that shows and prints the household's handout.

use std::rc::Rc;

use yew::prelude::*;

use super::{CaseProps, languages, plan::PlanSection};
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
        <>
            <PlanSection case={case.clone()} />
            <Confidential>
                <papers::Handout case={case.clone()}>{languages(case)}</papers::Handout>
            </Confidential>
        </>
    }
}
