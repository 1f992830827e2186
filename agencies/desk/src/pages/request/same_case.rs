//! The other releases of a case whose withdrawal notice is open. A corrected or renewed request
//! leaves the earlier one's release in force, and the notice names only the latest.

use std::rc::Rc;

use attest::request::Request;
use ui::use_task;
use yew::prelude::*;

use crate::{
    controls::{button, focus_soon, release_link, statuses, table},
    desk::use_desk,
    host_check::use_host_check,
    wording::entry,
};

#[derive(Properties, PartialEq)]
pub(super) struct SameCaseProps {
    pub request: Rc<Request>,
}

#[component]
pub(super) fn SameCase(SameCaseProps { request }: &SameCaseProps) -> Html {
    let (desk, task, now) = (use_desk(), use_task(), web::now());
    let register = desk.office.register();
    let mut others: Vec<_> = register.releases().collect();
    others.retain(|other| {
        other.request().case_id == request.case_id
            && other.request() != &**request
            && !other.has_expired(now)
    });
    use_host_check("", others.iter().map(|other| other.request().locator()).collect());
    let keys = desk.office.live_keys();
    let in_force = others.iter().filter(|other| other.can_be_withdrawn(&keys, now));
    let in_force: Vec<Request> = in_force.map(|other| other.request().clone()).collect();
    let can_withdraw = !in_force.is_empty();
    let withdraw = desk.action(&task, async move |desk, ()| {
        for request in &in_force {
            desk.withdraw(request).await?;
        }
        focus_soon("same-case");
        Ok(String::new())
    });
    let rows = others.iter().map(|other| {
        vec![release_link(other), statuses(&desk, other), html!({ entry(other.standing()) })]
    });
    html! {
        if !others.is_empty() {
            <section class="card" aria-labelledby="same-case">
                <h2 id="same-case" tabindex="-1">{"Other requests of this case"}</h2>
                <p>{"The notice covers these too, unless their form was signed after it."}</p>
                {table("", &["Case", "State", "Last decision"], rows.collect())}
                if can_withdraw { {button("danger", "Withdraw these too", &withdraw)} }
                {task.notice()}
            </section>
        }
    }
}
