//! One question's way across: ledger, call, checks, ledger. Only then is the answer used.

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    envelope::{Expected, Reply, Verified},
};
use serde_json::Value;

use super::{Screener, Store, StoreError, Transport};
use crate::{
    findings::Findings,
    ledger::{Actor, Asked, Event, Replied},
    logic::members,
};

const AGREED_KEYS: [&str; 6] = ["attested", "predicate", "agency", "ref", "ts", "error"];

impl<T: Transport, S: Store> Screener<T, S> {
    pub(super) async fn ask_until_settled(
        &self,
        programs: u64,
        actor: Actor,
    ) -> Result<(), StoreError> {
        loop {
            let still_wanted =
                programs & self.wanted.borrow().get(&actor).copied().unwrap_or_default();
            let next = self.findings().plan(still_wanted, actor);
            let Some(asked) = next else { return Ok(()) };
            self.cross(asked).await?;
        }
    }

    async fn cross(&self, asked: Asked) -> Result<(), StoreError> {
        let number = self.log(Event::Asked(asked.clone())).await?;
        let text = self.transport.ask(&asked.agency, &asked.question).await;
        // A call in flight still resolves after its tool is removed, so look at the release again.
        self.look_at(&asked.agency).await;

        let pen = self.pen.lock().await;
        let (reply, verified) = self.findings().judge(&asked, text, self.now());
        self.write(&pen, Event::Replied { asked: number, reply: reply.clone() }).await?;
        self.update(|findings| {
            let live = findings
                .standings
                .get_mut(&asked.agency)
                .and_then(|standing| standing.live.as_mut());
            if let Some(live) = live.filter(|live| live.version == asked.release) {
                live.take(asked.question, &reply, verified);
            }
        });
        self.log_releases(&pen).await
    }
}

impl Findings {
    fn plan(&self, programs: u64, actor: Actor) -> Option<Asked> {
        let choice = self.next_question(programs)?;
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
        let expected: Option<Expected> = standing
            .zip(live)
            .map(|(standing, live)| live.expect(&asked.question, &standing.request));
        let checked = match (Reply::parse(&text), expected) {
            (Ok(Reply::Refusal(refusal)), _) => return (Replied::Refused(refusal), None),
            (Ok(Reply::Answer(_)), None) => return (Replied::Discarded, None),
            (Ok(Reply::Answer(envelope)), Some(expected)) => envelope.verify(expected, now),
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
    let reply: Value = serde_json::from_str(text).unwrap_or_default();
    reply.as_object().map_or(0, |fields| {
        fields.keys().filter(|key| !AGREED_KEYS.contains(&key.as_str())).count()
    })
}
