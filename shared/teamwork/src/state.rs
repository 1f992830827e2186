//! What a page knows of its team.

use std::{cell::Cell, rc::Rc};

use attest::encoding::{Hash, random_bytes};
use sync::{Identity, Membership, Overview, SyncError, Team, outbox};
use ui::{TabChannel, Watched, store::Store};

/// One for each unlocked page.
pub struct TeamState {
    /// To read from. Write through a [`Teamwork`](crate::Teamwork), which takes turns with other tabs.
    pub team: Team<Store>,
    /// `None` until it is first read.
    pub overview: Watched<Option<Rc<Overview>>>,
    pub(crate) store: Store,
    /// How the last exchange ended, once one has.
    pub(crate) outcome: Watched<Option<Outcome>>,
    /// How often this tab has added to the outbox.
    pub(crate) writes: Watched<u64>,
    /// How many of those writes the overview knows of.
    pub(crate) writes_in_overview: Watched<u64>,
    /// How many items are being merged, while that takes long enough to say so.
    pub(crate) merging: Watched<usize>,
    /// The next exchange is not to wait for its time.
    pub(crate) is_hurried: Rc<Cell<bool>>,
    /// Hurries the site's other tabs, which is how they learn that this one has entered a team.
    pub(crate) other_tabs: TabChannel,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Outcome {
    pub error: Option<SyncError>,
    /// A sentence for each item that could not be shared or merged.
    pub problems: Vec<String>,
    /// Some arrivals were left, as for a case that another tab has open.
    pub has_unmerged: bool,
}

impl PartialEq for TeamState {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl TeamState {
    /// Reads nothing yet.
    pub fn new(store: Store) -> Rc<Self> {
        let writes = Watched::<u64>::default();
        store.after_each_write({
            let writes = writes.clone();
            move |batch| {
                if outbox::is_added_to_by(batch) {
                    writes.set(writes.get() + 1);
                }
            }
        });
        let is_hurried = Rc::new(Cell::new(false));
        let other_tabs = TabChannel::open("team", {
            let is_hurried = is_hurried.clone();
            move || is_hurried.set(true)
        });
        Rc::new(Self {
            team: Team::new(store.clone(), || Hash(random_bytes(&mut web::rng()))),
            store,
            overview: Watched::default(),
            outcome: Watched::default(),
            writes,
            writes_in_overview: Watched::default(),
            merging: Watched::default(),
            is_hurried,
            other_tabs,
        })
    }

    /// This computer's keys, which a lone user has too.
    pub async fn identity(&self) -> Result<Identity, SyncError> {
        self.team.identity().await
    }

    /// Whether this computer is known to be a current member of a team.
    pub fn is_member(&self) -> bool {
        let overview = self.overview.borrow();
        overview.as_ref().is_some_and(|it| matches!(it.membership, Membership::Member(_)))
    }

    /// Whether this computer is known to be in no team, and not to have asked to join one.
    pub(crate) fn is_alone(&self) -> bool {
        self.overview.borrow().as_ref().is_some_and(|it| it.membership == Membership::Alone)
    }

    /// Whether the last exchange reached the host, and all that it brought has been merged.
    pub fn is_up_to_date(&self) -> bool {
        let is_complete =
            |it: &Outcome| it.error.is_none() && it.problems.is_empty() && !it.has_unmerged;
        self.is_member() && self.outcome.borrow().as_ref().is_some_and(is_complete)
    }

    /// Has the next exchange, which also reads the overview again, start now.
    pub fn hurry(&self) {
        self.is_hurried.set(true);
    }
}
