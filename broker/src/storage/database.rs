//! Which of this browser's databases the workbench opens. Only a demonstration has several.

use crate::setup::setup;

const DATABASE: &str = "attestry-workbench";
const DEFAULT_SCENARIO: &str = "massachusetts";

pub(crate) fn name() -> String {
    of_colleague(colleague())
}

/// Every demonstration is served at one address, so each scenario needs a database of its own, and
/// so does each invented colleague. The default scenario's visitor has the usual one.
pub(crate) fn of_colleague(index: usize) -> String {
    let setup = setup();
    let scenario = &setup.current().pack.name;
    match index {
        0 if setup.site.demo.is_none() || scenario == DEFAULT_SCENARIO => DATABASE.to_owned(),
        0 => format!("{DATABASE}-demo-{scenario}"),
        _ => format!("{DATABASE}-demo-{scenario}-colleague-{index}"),
    }
}

/// Whom a demonstration's visitor works as in this tab. 0 is themselves.
pub(crate) fn colleague() -> usize {
    let stored = || {
        setup().site.demo.as_ref()?;
        web::window().session_storage().ok()??.get_item(&of_colleague(0)).ok()??.parse().ok()
    };
    stored().unwrap_or(0)
}

/// Reloads the page as another of a demonstration's people.
pub(crate) fn switch_to(index: usize) -> Result<(), &'static str> {
    let switch = || {
        let storage = web::window().session_storage().ok()??;
        storage.set_item(&of_colleague(0), &index.to_string()).ok()?;
        web::window().location().reload().ok()
    };
    switch().ok_or("The browser's storage failed. Check that site data is allowed.")
}
