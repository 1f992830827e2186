//! The self-test's place in the address, and leaving it.
//!
//! It is asked for in the query, and the workbench's links change only the fragment. So the query
//! has to be removed when one is followed, or every page would be the self-test.

use attest::request::CaseId;
use wasm_bindgen::JsValue;
use web::EventListener;
use yew::prelude::*;

use crate::route::Route;

/// The route of a self-test that is not about a case. No link leads to it, so following any link
/// is a change of route, even the one to the first page.
const OWN_ROUTE: &str = "selftest";

pub(crate) fn is_wanted() -> bool {
    let query = web::window().location().search().unwrap_or_default();
    query.trim_start_matches('?').split('&').any(|pair| pair == "selftest=1")
}

pub(crate) fn is_about_a_case(route: &Route) -> bool {
    case_of(route).is_some()
}

fn case_of(route: &Route) -> Option<&CaseId> {
    match route {
        Route::Case(id, _) | Route::Sample(id) => Some(id),
        _ => None,
    }
}

fn current_case() -> Option<CaseId> {
    case_of(&Route::parse(&ui::route::current())).cloned()
}

/// The case that the self-test is about, if any. The test ends when a link leads anywhere else.
#[hook]
pub(super) fn use_subject() -> Option<CaseId> {
    let subject = Option::clone(&use_memo((), |()| current_case()));
    use_effect_with(subject.clone(), |subject| {
        let subject = subject.clone();
        if subject.is_none() {
            set_address(&format!("?selftest=1#/{OWN_ROUTE}"));
        }
        let listener = EventListener::new(&web::window(), "hashchange", move |_| {
            let has_left = match subject {
                Some(_) => current_case() != subject,
                None => ui::route::current() != OWN_ROUTE,
            };
            if has_left && is_wanted() {
                let fragment = web::window().location().hash().unwrap_or_default();
                set_address(&format!("/{fragment}"));
            }
        });
        move || drop(listener)
    });
    subject
}

/// Changes the address without loading the page again, which would lock the workbench.
fn set_address(address: &str) {
    if let Ok(history) = web::window().history() {
        history.replace_state_with_url(&JsValue::NULL, "", Some(address)).ok();
    }
    // The router waits for this event, which `replaceState` does not fire.
    web::spawn(async {
        if let Ok(event) = Event::new("hashchange") {
            web::window().dispatch_event(&event).ok();
        }
    });
}
