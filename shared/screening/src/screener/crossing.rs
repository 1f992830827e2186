//! Asks one question: logs it, calls the agency, verifies the reply and logs that. Only then is
//! the answer used.

use attest::{
    calendar::Timestamp,
    encoding::{Hash, from_json},
    envelope::{Reply, Verified},
};
use serde_json::Value;

use super::{Screener, Store, StoreError, Transport};
use crate::{
    findings::Findings,
    ledger::{Actor, Asked, Event, Replied},
    logic::{Answers, members},
};

const AGREED_KEYS: [&str; 6] = ["attested", "predicate", "agency", "ref", "ts", "error"];

/// A question with the number of its ledger entry. Only a logged question may be sent.
struct Logged(u32, Asked);

impl<T: Transport, S: Store> Screener<T, S> {
    pub(super) async fn ask_until_settled(
        &self,
        programs: u64,
        actor: Actor,
        is_cancelled: &dyn Fn() -> bool,
    ) -> Result<(), StoreError> {
        let plan = |arriving: Answers| {
            if is_cancelled() {
                return None;
            }
            self.findings().plan(programs & self.wanted_by(actor).allowed, actor, arriving)
        };
        while let Some(asked) = plan(Answers::NONE) {
            let mut next = Some(Logged(self.log(Event::Asked(asked.clone())).await?, asked));
            while let Some(logged) = next {
                next = self.cross(logged, &plan).await?;
            }
        }
        Ok(())
    }

    /// Sends a logged question, and gives the next one. Writing to disk takes most of the time, so
    /// one write logs both the reply and the next question. Neither is used before that write.
    async fn cross(
        &self,
        Logged(number, asked): Logged,
        plan: &impl Fn(Answers) -> Option<Asked>,
    ) -> Result<Option<Logged>, StoreError> {
        let text = self.transport.ask(&asked.agency, &asked.question).await;
        // A call in flight still resolves after its tool is removed, so look at the release again.
        self.look_at(&asked.agency).await;

        let guard = self.write_lock.lock().await;
        let (reply, verified) = self.findings().judge(&asked, text, self.now());
        // A change to a release must be logged before the next question, so plan none yet.
        let next = verified.as_ref().filter(|_| !self.findings().has_unlogged_release()).and_then(
            |answer| {
                let yes = answer.envelope().attested;
                plan(self.findings().rules.answer(&asked.agency, &asked.question, yes))
            },
        );
        let replied = Event::Replied { asked: number, reply: reply.clone() };
        let last = self.write(&guard, replied, next.clone().map(Event::Asked)).await?;
        self.update(|findings| {
            let live = findings
                .standings
                .get_mut(&asked.agency)
                .and_then(|standing| standing.live.as_mut());
            if let Some(live) = live.filter(|live| live.version == asked.release) {
                live.take(asked.question, &reply, verified);
            }
        });
        self.log_releases(&guard).await?;
        Ok(next.map(|next| Logged(last, next)))
    }
}

impl Findings {
    fn plan(&self, programs: u64, actor: Actor, arriving: Answers) -> Option<Asked> {
        let choice = self.next_question(programs, arriving)?;
        let agency = self.rules.agency(choice.question);
        Some(Asked {
            agency: agency.to_owned(),
            question: self.rules.question(choice.question).clone(),
            release: self.granted(agency)?,
            programs: members(choice.programs)
                .map(|index| self.rules.pack().programs[index].name.clone())
                .collect(),
            actor,
        })
    }

    fn judge(
        &self,
        asked: &Asked,
        text: Option<String>,
        now: Timestamp,
    ) -> (Replied, Option<Verified>) {
        let Some(text) = text else { return (Replied::NoReply, None) };
        let standing = self.standing(&asked.agency);
        let live = standing
            .and_then(|standing| standing.live.as_ref())
            .filter(|live| live.version == asked.release);
        let checked = match (Reply::parse(&text), standing.zip(live)) {
            (Ok(Reply::Refusal(refusal)), _) => return (Replied::Refused(refusal), None),
            (Ok(Reply::Answer(_)), None) => return (Replied::Discarded, None),
            (Ok(Reply::Answer(envelope)), Some((standing, live))) => {
                live.verify(envelope, &asked.question, &standing.request, now)
            }
            (Err(rejection), _) => Err(rejection),
        };
        match checked {
            Ok(verified) => {
                (Replied::Answer { attested: verified.envelope().attested, text }, Some(verified))
            }
            Err(why) => (
                Replied::Rejected {
                    why: why.to_string(),
                    digest: Hash::of(&text),
                    stray_fields: stray_fields(&text),
                },
                None,
            ),
        }
    }
}

fn stray_fields(text: &str) -> usize {
    let reply: Value = from_json(text.as_bytes()).unwrap_or_default();
    reply.as_object().map_or(0, |fields| {
        fields.keys().filter(|key| !AGREED_KEYS.contains(&key.as_str())).count()
    })
}
