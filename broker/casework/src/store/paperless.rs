//! What requests without paper keep in the store: the office's keys, what each agency last offered,
//! and a note for each case that has something to send.

use attest::{inbox::Offer, request::CaseId, submission::Submission, withdrawal::HouseholdSecret};
use screening::ledger::Actor;
use serde::{Deserialize, Serialize};
use vault::records::{Batch, RecordError, Records};

use super::{CaseStore, CaseWriter, keys};
use crate::{
    StorageError,
    folder::Folder,
    history::{Fields, History},
    paperless::{
        Milestone, OFFICE_KEYS, OfficeKeys, Outgoing, Paperless, Step, Withdrawal, fields,
    },
};

const NOTE_FORMAT: u32 = 1;

/// Marks a case that has something to send, so that the sender need not read every case. The note
/// outlives a deleted case, whose withdrawals must still reach the agencies.
#[derive(Serialize, Deserialize)]
struct OutgoingNote {
    format: u32,
    withdrawals: Vec<Withdrawal>,
}

/// Notes whether the case has something to send. Write this with each change to its history.
pub(super) fn note_outgoing(folder: &Folder, history: &History, batch: &mut Batch) {
    let paperless = Paperless::new(folder, history);
    if paperless.is_used() {
        write_note(&folder.case.id, &paperless.outgoing(), batch);
    }
}

fn write_note(id: &CaseId, outgoing: &Outgoing, batch: &mut Batch) {
    if outgoing.is_empty() {
        batch.delete(keys::outgoing(id));
    } else {
        let note = OutgoingNote { format: NOTE_FORMAT, withdrawals: outgoing.withdrawals.clone() };
        batch.put(keys::outgoing(id), &note);
    }
}

impl<R: Records + Clone> CaseStore<R> {
    /// The keys with which the office signs its requests.
    pub async fn office_keys(&self) -> Result<OfficeKeys, StorageError> {
        Ok(self.get(keys::OFFICE_KEYS).await?.unwrap_or_default())
    }

    /// Stores the union of `theirs` and the keys here, and gives whether that changed anything.
    pub async fn merge_office_keys(&self, theirs: &OfficeKeys) -> Result<bool, StorageError> {
        loop {
            let record = self.records.read(keys::OFFICE_KEYS).await?;
            let revision = record.as_ref().map(|record| record.revision);
            // A record that does not decrypt is replaced, so that a backup repairs it.
            let json = record.and_then(|record| record.contents.ok());
            let ours = json.map(|json| serde_json::from_slice::<OfficeKeys>(&json));
            let ours = ours.transpose()?.unwrap_or_default();
            if ours.is_newer() || theirs.is_newer() {
                return Err(StorageError::Newer);
            }
            let mut union = ours.clone();
            union.merge(theirs);
            if union == ours {
                return Ok(false);
            }
            let mut batch = Batch::new();
            batch.require(keys::OFFICE_KEYS, revision).put(keys::OFFICE_KEYS, &union);
            sync::outbox::changed(OFFICE_KEYS, &mut batch);
            match self.records.commit(&batch).await {
                // Another tab has just changed them.
                Err(RecordError::Conflict) => {}
                other => return Ok(other.map(|_| true)?),
            }
        }
    }

    /// What `agency` offered when it was last reached, so that a household can sign in an outage.
    pub async fn last_offer(&self, agency: &str) -> Option<Offer> {
        self.get(&keys::offer(agency)).await.ok()?
    }

    /// Remembers what `agency` offers.
    pub async fn keep_offer(&self, agency: &str, offer: &Offer) -> Result<(), StorageError> {
        if self.last_offer(agency).await.as_ref() != Some(offer) {
            self.records.commit(Batch::new().put(keys::offer(agency), offer)).await?;
        }
        Ok(())
    }

    /// The cases that may have something to send, without decrypting any.
    pub async fn with_outgoing(&self) -> Result<Vec<CaseId>, StorageError> {
        let keys = self.records.read_keys(keys::OUTGOING).await?;
        Ok(keys.iter().filter_map(|key| keys::listed_id(key)).collect())
    }

    /// What a case has to send now. Of a deleted case, only its withdrawals are left.
    pub async fn outgoing(&self, id: &CaseId) -> Result<Outgoing, StorageError> {
        let Some(note) = self.records.read(&keys::outgoing(id)).await? else {
            return Ok(Outgoing::default());
        };
        let outgoing = match self.read_without_ledger(id).await {
            Ok(case) => Paperless::new(&case.folder()?, &case.history).outgoing(),
            Err(StorageError::Missing(_)) => {
                let OutgoingNote { withdrawals, .. } = serde_json::from_slice(&note.contents?)?;
                Outgoing { requests: Vec::new(), withdrawals }
            }
            Err(error) => return Err(error),
        };
        let outgoing = outgoing.without_expired((self.clock)());
        if outgoing.is_empty() {
            let mut batch = Batch::new();
            batch.require(&note.key, Some(note.revision)).delete(&note.key);
            // If the case has changed meanwhile, its new note stays.
            self.records.commit(&batch).await.ok();
        }
        Ok(outgoing)
    }

    /// The signed request to `agency` that a case has, whether or not it has gone out.
    pub async fn signed(
        &self,
        id: &CaseId,
        agency: &str,
    ) -> Result<Option<Submission>, StorageError> {
        let case = self.read_without_ledger(id).await?;
        Ok(Paperless::new(&case.folder()?, &case.history).signed(agency))
    }

    /// Like [`CaseWriter::record_steps`], for a case that is open nowhere. It may have been deleted.
    pub async fn record_steps(&self, id: &CaseId, steps: &[Step]) -> Result<(), StorageError> {
        match self.open(id).await {
            Err(StorageError::Missing(_)) => {}
            opened => return opened?.0.record_steps(steps).await,
        }
        let mut outgoing = self.outgoing(id).await?;
        outgoing.withdrawals.retain(|it| steps.iter().all(|step| step.locator != it.locator));
        let mut batch = Batch::new();
        write_note(id, &outgoing, &mut batch);
        Ok(self.records.commit(&batch).await.map(drop)?)
    }
}

impl<R: Records + Clone> CaseWriter<R> {
    /// Reads the case's signed forms, and how far they have come.
    pub fn paperless<T>(&self, read: impl FnOnce(Paperless) -> T) -> T {
        read(Paperless::new(&self.folder(), &self.history()))
    }

    /// Gives the case `secret` as its household's, unless it has one.
    pub async fn give_secret(&self, secret: &HouseholdSecret) -> Result<(), StorageError> {
        if self.paperless(|it: Paperless| it.is_used()) {
            return Ok(());
        }
        self.set_fields(Actor::Caseworker, fields::of_secret(secret)).await
    }

    /// Keeps forms that the household has signed. Each is sent while its request is the case's.
    pub async fn keep_signed(&self, submissions: Vec<Submission>) -> Result<(), StorageError> {
        self.set_fields(Actor::Caseworker, fields::of_submissions(submissions)).await
    }

    /// Records the steps that the history lacks, and marks the forms that went out as sent.
    pub async fn record_steps(&self, steps: &[Step]) -> Result<(), StorageError> {
        let new = steps.iter().filter(|step| self.paperless(|it| it.when(step)).is_none());
        let new: Fields = new.map(|step| (step.field(), true.into())).collect();
        self.set_fields(Actor::Caseworker, new).await?;
        let now = (self.store.clock)();
        let mark = |folder: &mut Folder| {
            for Step { agency, locator, milestone } in steps {
                let has_left = matches!(milestone, Milestone::Sent | Milestone::Filed);
                let is_current = folder.locator(agency) == Some(*locator);
                if has_left && is_current && folder.sent(agency).is_none() {
                    folder.set_sent(agency, Some(now));
                }
            }
        };
        self.change(&mark).await
    }
}
