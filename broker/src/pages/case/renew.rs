//! Starting a case again as of today, with new forms.

use attest::request::CaseId;
use casework::folder::Changes;
use ui::{ConfirmedButton, route, use_task};
use yew::prelude::*;

use super::changes;
use crate::{
    labels::in_pack_words,
    lazy::lazy_view,
    route::Tab,
    state::{use_open_case, use_rules, use_workbench},
};

lazy_view!(pub(super) fn button(id: CaseId, label: &'static str) in paperwork { html!(<Renew {id} {label} />) });

#[derive(Properties, PartialEq)]
struct RenewProps {
    id: CaseId,
    label: &'static str,
}

#[component]
fn Renew(props: &RenewProps) -> Html {
    let (workbench, task) = (use_workbench(), use_task());
    let onconfirm = task.callback(&props.id, async move |id, ()| {
        workbench
            .current
            .revise(id, &|folder| {
                folder.renew(&workbench.rules.get(), web::today(), web::now(), &mut web::rng())
            })
            .await?;
        route::go(&Tab::Releases.route(id));
        Ok(String::new())
    });
    html! {
        <>
            <ConfirmedButton label={props.label} title="Make new forms?" action="Make new forms" {onconfirm}>
                <p>{in_pack_words("The case moves to today's date and the current rules. The household signs new forms, and the present answers stop counting. The ledger keeps them.")}</p>
                <p>{in_pack_words("An agency that the household has withdrawn from is left out.")}</p>
                <DroppedByRenewal id={props.id.clone()} />
            </ConfirmedButton>
            {task.notice()}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct DroppedProps {
    id: CaseId,
}

/// The interview's answers that renewing would drop.
#[component]
fn DroppedByRenewal(DroppedProps { id }: &DroppedProps) -> Html {
    let (book, case) = (use_rules(), use_open_case());
    let Some(case) = case.filter(|case| case.id == *id) else {
        return html!(<p>{in_pack_words("The household's own answers about a limit that has changed are dropped.")}</p>);
    };
    let before = case.folder().clone();
    let mut after = before.clone();
    // A renewal that fails here fails when it is confirmed too, which says why.
    let trial = after.renew(&book, web::today(), web::now(), &mut web::rng());
    let changes = trial.map(|()| Changes::between(&before, &after)).unwrap_or_default();
    changes::dropped(&case.book, &changes.dropped)
}
