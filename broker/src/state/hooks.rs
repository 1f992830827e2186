//! How components read the state. Each hook draws its component again when what it gives changes.

use std::rc::Rc;

use casework::settings::Settings;
use screening::rules::Rulebook;
use ui::{Watched, use_watched};
use yew::prelude::*;

use super::{Masking, OpenCase, Workbench};

/// The workbench itself, which never changes.
#[hook]
pub(crate) fn use_workbench() -> Rc<Workbench> {
    use_context().expect("the component is inside the workbench")
}

/// Which case is open. To follow what happens in it, see [`use_case`].
#[hook]
pub(crate) fn use_open_case() -> Option<Rc<OpenCase>> {
    let workbench = use_workbench();
    use_watched(&workbench.current.slot).into_open_case()
}

/// Follows a case's findings, its folder and its history.
#[hook]
pub(crate) fn use_case(case: &OpenCase) {
    use_watched(&case.redraw);
}

/// Whether names must be kept off the screen.
#[hook]
pub(crate) fn use_masked() -> bool {
    let no_case = use_memo((), |()| Watched::default());
    let case = use_open_case();
    use_watched(case.as_ref().map_or(&*no_case, |case| &case.masking)) == Masking::Hidden
}

#[hook]
pub(crate) fn use_settings() -> Settings {
    let workbench = use_workbench();
    use_watched(&workbench.settings.current)
}

/// The rules for new requests.
#[hook]
pub(crate) fn use_rules() -> Rc<Rulebook> {
    let workbench = use_workbench();
    use_watched(&workbench.rules)
}

/// The office's roster and this computer's place in it, once they have been read.
#[hook]
pub(crate) fn use_team() -> Option<Rc<sync::Overview>> {
    let workbench = use_workbench();
    use_watched(&workbench.team.overview)
}
