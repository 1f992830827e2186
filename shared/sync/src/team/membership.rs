//! Starting, joining, recovering and leaving a team, and changing its roster.

use vault::records::{Batch, Records};

use super::{
    Team,
    records::{EVERYTHING, State},
    session::Session,
};
use crate::{
    Identity, RecoveryKey, Role, Roster, SyncError, TeamKey,
    encoding::decode,
    identity::Signed,
    protocol::{self, Link, News, Place, Request},
    roster::{Opened, Seating, checked_name},
};

/// How often a change to the roster is signed afresh after a colleague has written first.
const ATTEMPTS: usize = 5;

impl<R: Records> Team<R> {
    /// Makes this computer the first supervisor of the team that `key` recovers.
    pub async fn start(&self, key: &RecoveryKey, name: &str) -> Result<(), SyncError> {
        let (root, name) = (key.root(), checked_name(name)?);
        let mut session = self.first_session(State::new(TeamKey::of(&root.card()), name)).await?;
        let roster = Roster::alone(session.identity.card(), name);
        let first = Opened::first(&roster, &root, &mut session.rng)?;
        session.receive_roster(first)?;
        session.commit().await
    }

    /// Answers an invitation. [`Self::overview`] then has the reply to give a supervisor.
    pub async fn ask_to_join(&self, team: TeamKey, name: &str) -> Result<(), SyncError> {
        self.first_session(State::new(team, checked_name(name)?)).await?.commit().await
    }

    /// Makes this computer a supervisor of the team at the host. Someone who is in the roster under
    /// this very name stays one person.
    pub async fn recover(
        &self,
        link: &impl Link,
        key: &RecoveryKey,
        name: &str,
    ) -> Result<(), SyncError> {
        let (root, name) = (key.root(), checked_name(name)?);
        let team = TeamKey::of(&root.card());
        let mut session = self.first_session(State::new(team, name)).await?;
        let read = Request::Read { after: Place::default(), rosters: 0 };
        let news: News = match protocol::call(link, &root, team, read).await {
            Err(SyncError::NoHost | SyncError::NotAdmitted) => Err(SyncError::Input(
                "This site's host has no team with that recovery key. If the team shares its work \
                 by file, choose its latest team file as well.",
            )),
            reply => decode(&reply?),
        }?;
        news.new_rosters.into_iter().try_for_each(|roster| session.receive_roster(roster))?;
        let roster = session.seat_by_root(&root)?;
        session.call(link, Request::AddRosters(vec![roster])).await?;
        session.state.has_host = true;
        session.commit().await
    }

    /// Signs a new roster, as a supervisor. A team that has a host needs it for this, because the
    /// host is what keeps two supervisors from doing so at once.
    pub async fn change_roster(
        &self,
        link: &impl Link,
        change: &dyn Fn(&mut Roster) -> Result<(), SyncError>,
    ) -> Result<(), SyncError> {
        for _ in 0..ATTEMPTS {
            match self.try_to_change_roster(link, change).await {
                Err(SyncError::Behind) => {}
                Err(SyncError::Unreachable) => {
                    return Err(SyncError::Roster(
                        "The host cannot be reached, and the team can be changed only through it. \
                         Try again later.",
                    ));
                }
                other => return other,
            }
        }
        Err(SyncError::Behind)
    }

    async fn try_to_change_roster(
        &self,
        link: &impl Link,
        change: &dyn Fn(&mut Roster) -> Result<(), SyncError>,
    ) -> Result<(), SyncError> {
        let mut session = self.session().await?;
        match session.catch_up(link).await {
            Err(SyncError::NoHost | SyncError::Unreachable) if !session.state.has_host => {}
            other => other?,
        }
        let (opened, me) = (session.opened()?, session.identity.id());
        let mut roster = opened.roster.clone();
        change(&mut roster)?;
        let refusal = if !opened.roster.is_supervisor(me) {
            Some("Only a supervisor can change the team.")
        } else if roster.member(me).is_none_or(|member| member.is_removed) {
            // It would know the new key, having made it.
            Some("A computer cannot remove itself. Do it from another, or ask another supervisor.")
        } else if roster.supervisors() == 0 {
            Some("The team needs a supervisor. Make someone else one first.")
        } else if !session.state.has_host && roster.supervisors() > opened.roster.supervisors() {
            Some("Without a host, only one computer can be a supervisor's.")
        } else {
            None
        };
        refusal.map_or(Ok(()), |refusal| Err(SyncError::Roster(refusal)))?;
        let tips = &session.state.tips;
        let signed = opened.next(&roster, tips, &session.identity, &mut session.rng)?;
        if session.state.has_host {
            session.send_entries(link).await?;
            session.call(link, Request::AddRosters(vec![signed.clone()])).await?;
            session.read_back(link).await?;
        }
        session.receive_roster(signed)?;
        session.commit().await
    }

    /// Forgets the team and this computer's keys. The items that are here stay, and the roster
    /// lists this computer until a supervisor removes it.
    pub async fn leave(&self) -> Result<(), SyncError> {
        Ok(self.records.commit(Batch::new().delete_prefix(EVERYTHING)).await.map(drop)?)
    }
}

impl<R: Records> Session<'_, R> {
    /// Signs with the root key, and takes in, a roster that has this computer as a supervisor.
    pub(super) fn seat_by_root(&mut self, root: &Identity) -> Result<Signed<Seating>, SyncError> {
        let opened = Opened::of(self.latest_roster.as_ref().ok_or(SyncError::Dropped)?, root)?;
        let (mut roster, card) = (opened.roster.clone(), self.identity.card());
        let name = &self.state.joining_as;
        let namesake = opened.roster.current().find(|member| member.name == *name);
        match namesake.map(|member| member.person) {
            // An earlier attempt reached the host, and its reply was lost.
            _ if roster.is_supervisor(card.id()) => {}
            Some(person) => {
                roster.admit_computer(card, person)?;
                roster.set_role(person, Role::Supervisor);
            }
            None => roster.admit(card, name, Role::Supervisor)?,
        }
        let signed = opened.next(&roster, &self.state.tips, root, &mut self.rng)?;
        self.receive_roster(signed.clone())?;
        Ok(signed)
    }
}
