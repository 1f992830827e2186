//! The state of an unlocked workbench. It lives above the router, so a case stays open from page
//! to page until another is opened or the workbench is locked.
//!
//! Each part is [`Watched`] by itself, and a component is drawn again only for the parts that it
//! reads through a hook. A feature adds state to the open case as a [`CaseFeature`].

mod case_edits;
mod case_review;
mod current_case;
mod draft;
mod features;
mod hooks;
mod lull;
mod open_case;
mod repeating;
mod settings;
mod situation;
mod throttle;

use std::{cell::Cell, rc::Rc};

use screening::rules::Rulebook;
use teamwork::TeamState;
use transport::Agencies;
use ui::{Watched, store::Store};

pub(crate) use current_case::{CurrentCase, OpenError, Slot};
pub(crate) use features::CaseFeature;
pub(crate) use hooks::{
    use_case, use_masked, use_open_case, use_rules, use_settings, use_team, use_workbench,
};
pub(crate) use open_case::{Masking, OpenCase};
pub(crate) use repeating::repeat_on;
pub(crate) use situation::{PACKET_DRAFT, use_situation};
pub(crate) use throttle::Throttle;

use crate::{
    setup::setup,
    storage::{CaseStore, case_store},
};
use draft::DraftKeeper;
use settings::SettingsKeeper;

/// What a component is given that needs only the open case.
#[derive(yew::Properties, PartialEq)]
pub(crate) struct CaseProps {
    pub case: Rc<OpenCase>,
}

pub(crate) struct Workbench {
    pub store: CaseStore,
    pub agencies: Rc<Agencies>,
    pub current: Rc<CurrentCase>,
    pub settings: Rc<SettingsKeeper>,
    pub team: Rc<TeamState>,
    pub draft: Rc<DraftKeeper>,
    /// The rules for new requests.
    pub rules: Watched<Rc<Rulebook>>,
    /// Signals that the stored list of cases may have changed.
    pub list_changed: Watched<()>,
    /// Work that is under way must stop.
    pub is_locked: Cell<bool>,
}

impl PartialEq for Workbench {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Workbench {
    /// Embeds the agencies' frames in `frames`, and starts reading the settings.
    pub(crate) fn start(records: Store, frames: &web_sys::Element) -> Rc<Self> {
        let team = TeamState::new(records.clone());
        let store = case_store(records, team.team.clone());
        let agencies = crate::frames::mount(frames);
        let settings = SettingsKeeper::start(store.clone());
        let list_changed = Watched::default();
        let current = CurrentCase::new(
            store.clone(),
            agencies.clone(),
            team.clone(),
            settings.clone(),
            list_changed.clone(),
        );
        Rc::new(Self {
            draft: DraftKeeper::new(store.clone()),
            rules: Watched::new(setup().current().clone()),
            store,
            agencies,
            current,
            settings,
            team,
            list_changed,
            is_locked: Cell::new(false),
        })
    }

    /// Sites are updated one at a time, so take the newest version that every agency has.
    pub(crate) async fn choose_rules(&self) {
        let setup = setup();
        let mut common: Vec<_> = setup.books.iter().collect();
        for agency in &setup.site.agencies {
            if let Some(theirs) = self.agencies.packs(&agency.schema.agency).await {
                common.retain(|book| theirs.contains(&book.id));
            }
        }
        self.rules.replace(common.first().copied().unwrap_or(setup.current()).clone());
    }
}
