//! One member's copy of the team: its rosters, every entry, and what is still to send or merge.

mod arrivals;
mod by_file;
mod exchange;
mod files;
mod membership;
mod receiving;
mod records;
mod sealing;
mod session;

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use attest::encoding::Hash;
use rand_chacha::ChaCha20Rng;
use rand_core::SeedableRng;
use vault::records::{Batch, RecordError, Records};

pub use arrivals::Arrival;

use crate::{
    Identity, JoinRequest, MemberId, Roster, SyncError, TeamKey, encoding::encode, outbox,
    roster::Opened,
};
use records::{FILE_JOBS, IDENTITY, read};

/// A computer's part in a team, which may be a team of one. Clones share it.
///
/// Calls that write must not overlap, in one tab or in several: the later fails as a conflict.
#[derive(Clone)]
pub struct Team<R> {
    records: R,
    random: Rc<dyn Fn() -> Hash>,
    /// Saves decrypting the latest roster again at each exchange.
    opened: Rc<RefCell<Option<Rc<Opened>>>>,
    /// Saves deriving this computer's keys from their seed again at each call.
    derived: Rc<RefCell<Option<Identity>>>,
}

/// Where a computer stands.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Membership {
    /// It has never started or joined a team.
    Alone,
    /// It waits for a supervisor to admit it with this reply.
    Joining(JoinRequest),
    /// It is in this team.
    Member(TeamKey),
    /// It keeps what it had, and gets nothing new.
    Removed,
}

/// What a page shows of the team.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overview {
    /// Where this computer stands.
    pub membership: Membership,
    /// This computer.
    pub me: MemberId,
    /// The latest roster that this computer can read. Outside a team, it has only this computer.
    pub roster: Roster,
    /// How many entries of each member are here. Members who are up to date have the same numbers.
    pub entries: BTreeMap<MemberId, u64>,
    /// A host has served this team.
    pub has_host: bool,
    /// Some work of this computer's has not reached the host, or a team file if there is no host.
    pub has_unsent_work: bool,
    /// The host has lost what it once had, and nobody here has dismissed the warning.
    pub was_rolled_back: bool,
}

/// What an exchange left undone.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// A sentence for each item or file that could not be shared. The rest were.
    pub problems: Vec<String>,
}

impl<R: Records> Team<R> {
    /// `random` must give 32 bytes that nobody can guess.
    pub fn new(records: R, random: impl Fn() -> Hash + 'static) -> Self {
        Self { records, random: Rc::new(random), opened: Rc::default(), derived: Rc::default() }
    }

    /// This computer's keys, which are made on first use. They are in no backup.
    pub async fn identity(&self) -> Result<Identity, SyncError> {
        loop {
            if let Some(seed) = read(&self.records, IDENTITY).await? {
                return Ok(self.derive(seed));
            }
            let identity = Identity::generate(&mut self.rng());
            let mut batch = Batch::new();
            batch.require(IDENTITY, None).put_bytes(IDENTITY, encode(&identity));
            match self.records.commit(&batch).await {
                // Another tab has just made one.
                Err(RecordError::Conflict) => {}
                other => return Ok(other.map(|_| identity)?),
            }
        }
    }

    /// `name` is the user's, for while there is no roster.
    pub async fn overview(&self, name: &str) -> Result<Overview, SyncError> {
        let identity = self.identity().await?;
        let mut overview = Overview {
            membership: Membership::Alone,
            me: identity.id(),
            roster: Roster::alone(identity.card(), name),
            entries: BTreeMap::new(),
            has_host: false,
            has_unsent_work: false,
            was_rolled_back: false,
        };
        let session = match self.session().await {
            Err(SyncError::NoTeam) => return Ok(overview),
            session => session?,
        };
        let state = &session.state;
        overview.membership = match session.opened() {
            Ok(opened) => {
                overview.roster = opened.roster.clone();
                Membership::Member(state.team)
            }
            Err(SyncError::Removed) => {
                overview.roster = session.roster_before_removal().await?;
                Membership::Removed
            }
            Err(SyncError::NotAdmitted) => {
                let name = state.joining_as.clone();
                Membership::Joining(JoinRequest { team: state.team, card: identity.card(), name })
            }
            Err(error) => return Err(error),
        };
        overview.entries = state.tips.iter().map(|(id, tip)| (*id, tip.number)).collect();
        overview.has_host = state.has_host;
        overview.was_rolled_back = state.was_rolled_back;
        let mut waiting = vec![outbox::CHANGED, outbox::DELETED];
        if state.has_host {
            waiting.push(FILE_JOBS);
            overview.has_unsent_work =
                state.tip(overview.me).number > state.host.count(overview.me);
        }
        for prefix in waiting {
            overview.has_unsent_work |= !self.records.read_range(prefix, 1).await?.is_empty();
        }
        Ok(overview)
    }

    /// Clears [`Overview::was_rolled_back`].
    pub async fn dismiss_warning(&self) -> Result<(), SyncError> {
        let mut session = self.session().await?;
        session.state.was_rolled_back = false;
        session.commit().await
    }

    /// The stored seed is read each time, since it changes when any tab leaves the team.
    fn derive(&self, seed: [u8; 32]) -> Identity {
        let mut derived = self.derived.borrow_mut();
        derived.take_if(|identity| !identity.has_seed(&seed));
        derived.get_or_insert_with(|| seed.into()).clone()
    }

    fn rng(&self) -> ChaCha20Rng {
        ChaCha20Rng::from_seed((self.random)().0)
    }
}
