//! Whether each agency has the version of the rules that a case uses.

use std::collections::BTreeMap;

use screening::findings::ReleaseState;
use ui::{Notice, Tone};
use yew::prelude::*;

use crate::state::{OpenCase, use_workbench};

/// Whether an agency's desk can answer the version of the rules that the case uses.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Support {
    Checking,
    Yes,
    No,
    Unreachable,
}

/// Each agency's support for the case's rules, as its frame replies. The frames are asked again
/// when one of them comes back or goes.
#[hook]
pub(super) fn use_supports(case: &OpenCase) -> BTreeMap<String, Support> {
    let (workbench, found, redraw) =
        (use_workbench(), use_mut_ref(BTreeMap::new), use_force_update());
    let reachable = |agency: &String| {
        (agency.clone(), case.findings().release(agency) != ReleaseState::Unreachable)
    };
    let agencies: Vec<_> =
        case.book.schemas.iter().map(|schema| reachable(&schema.agency)).collect();
    use_effect_with((agencies, case.book.id.clone()), {
        let found = found.clone();
        move |(agencies, pack)| {
            for (agency, _) in agencies.clone() {
                let (workbench, found, redraw) = (workbench.clone(), found.clone(), redraw.clone());
                let pack = pack.clone();
                web::spawn(async move {
                    let support = match workbench.agencies.packs(&agency).await {
                        Some(packs) if packs.contains(&pack) => Support::Yes,
                        Some(_) => Support::No,
                        None => Support::Unreachable,
                    };
                    found.borrow_mut().insert(agency, support);
                    redraw.force_update();
                });
            }
        }
    });
    found.borrow().clone()
}

pub(super) fn support_notice(support: Support, title: &str, version: &str) -> Html {
    let (tone, text) = match support {
        Support::Checking | Support::Yes => return Html::default(),
        Support::No => (
            Tone::Bad,
            format!(
                "{title} does not have version {version} of the rules, so it could not answer this request and its form is not offered. Ask whoever runs the sites to bring both up to date."
            ),
        ),
        Support::Unreachable => (
            Tone::Warning,
            format!(
                "{title} cannot be reached, so it is not certain that it has version {version} of the rules."
            ),
        ),
    };
    html!(<Notice {tone}>{text}</Notice>)
}
