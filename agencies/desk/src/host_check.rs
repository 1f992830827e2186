//! Asks the agency's site about the releases that a page lists. A colleague may have changed any of
//! them since this desk last looked.

use std::{cell::Cell, rc::Rc};

use attest::encoding::Hash;
use yew::prelude::*;

use crate::desk::use_desk;

/// Long enough that typing a name asks once, and not for every letter.
const PAUSE_MS: u32 = 250;

/// Checks the unexpired releases among `locators`, again whenever they or `query` change. It gives
/// `true` until that is done.
#[hook]
pub(crate) fn use_host_check(query: &str, locators: Vec<Hash>) -> bool {
    let desk = use_desk();
    let checked = use_state(|| None);
    let now = web::now();
    let mut locators = locators;
    locators.retain(|at| desk.office.register().get(at).is_some_and(|it| !it.has_expired(now)));
    locators.sort_unstable();
    let wanted = (query.to_owned(), locators);
    let is_checking = !wanted.1.is_empty() && checked.as_ref() != Some(&wanted);
    use_effect_with(wanted, move |wanted| {
        let is_wanted = Rc::new(Cell::new(!wanted.1.is_empty()));
        web::spawn({
            let (wanted, is_wanted) = (wanted.clone(), is_wanted.clone());
            async move {
                web::Sleep::new(PAUSE_MS).await;
                if is_wanted.get() {
                    desk.office.publish_each(&wanted.1).await;
                }
                if is_wanted.get() {
                    checked.set(Some(wanted));
                }
            }
        });
        move || is_wanted.set(false)
    });
    is_checking
}
