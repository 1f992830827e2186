//! What a page knows of its team.

use std::rc::Rc;

use attest::encoding::{Hash, random_bytes};
use sync::{Identity, Overview, SyncError, Team};
use ui::{Watched, store::Store};

/// One for each unlocked page.
pub struct TeamState {
    team: Team<Store>,
    /// `None` until it is first read.
    pub overview: Watched<Option<Rc<Overview>>>,
}

impl TeamState {
    /// Reads nothing yet.
    pub fn new(store: Store) -> Rc<Self> {
        let team = Team::new(store, || Hash(random_bytes(&mut web::rng())));
        Rc::new(Self { team, overview: Watched::default() })
    }

    /// This computer's keys, which a lone user has too.
    pub async fn identity(&self) -> Result<Identity, SyncError> {
        self.team.identity().await
    }

    /// Whether this computer has lately merged all that the host had.
    pub fn is_up_to_date(&self) -> bool {
        false
    }

    /// Reads [`Self::overview`] again. `name` is the user's, for while there is no roster.
    pub async fn refresh(&self, name: &str) -> Result<Rc<Overview>, SyncError> {
        let overview = Rc::new(self.team.overview(name).await?);
        self.overview.set(Some(overview.clone()));
        Ok(overview)
    }
}
