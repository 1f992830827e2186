//! The record of everything that crossed between the broker and an agency in one case.
//!
//! Each device that works on the case writes a hash [`Chain`] of its own, so that copies merge by
//! union. Each entry's hash covers its JSON and the entry before it. A field added to an [`Event`] must
//! therefore be left out of the JSON when it is absent, or stored ledgers would not open.

mod chain;

use std::{collections::BTreeSet, fmt};

use attest::{
    calendar::Timestamp,
    collections::VecSet,
    encoding::{Hash, to_json},
    question::Question,
    request::CaseId,
    tool::Refusal,
    watch::Version,
};
use serde::{Deserialize, Serialize};

pub use chain::Chain;

use crate::release_state::ReleaseState;
use chain::Timeline;

/// The version of a ledger that has only its first chain.
pub const FORMAT: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Caseworker,
    Assistant,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Counts from 1.
    pub number: u32,
    pub at: Timestamp,
    pub event: Event,
    pub hash: Hash,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    /// The open case's release was found in a new state.
    Release(Sighting),
    /// A frame is about to be asked for the state of a release, which gives no answer.
    StatusCheck { agency: String },
    /// Written before the question leaves.
    Asked(Asked),
    /// What became of the question in entry `asked`.
    Replied { asked: u32, reply: Replied },
    /// A boundary check is about to make a call that the agency must refuse.
    Probe { agency: String, tool: String },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub agency: String,
    pub locator: Hash,
    pub state: ReleaseState,
    pub version: Option<Version>,
    /// What the broker could ask.
    pub released: Vec<Question>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub agency: String,
    pub question: Question,
    pub release: Version,
    /// The programs whose outcome the answer could change.
    pub programs: Vec<String>,
    pub actor: Actor,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Replied {
    /// A verified answer, with the exact text that came back.
    Answer {
        attested: bool,
        text: String,
    },
    Refused(Refusal),
    /// The reply failed a check. It may hold what should never have crossed, so only its hash and
    /// the number of fields beyond the agreed ones are kept.
    Rejected {
        why: String,
        digest: Hash,
        stray_fields: usize,
    },
    /// The release ended while the question was under way, and the reply was dropped unread.
    Discarded,
    NoReply,
}

/// A question with what became of it.
#[derive(Debug, Clone, Copy)]
pub struct Crossing<'a> {
    pub number: u32,
    pub at: Timestamp,
    pub asked: &'a Asked,
    /// `None` while it is under way, or if the page closed before the reply was stored.
    pub reply: Option<&'a Replied>,
}

/// "26 yes/no answers released, 12 asked, 0 record fields disclosed"
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Headline {
    /// The answers in all of the case's releases. A question that two releases answer counts twice.
    pub released: usize,
    pub asked: usize,
    /// Fields that came back beside a yes or no. Above zero, an agency's frame is misbehaving.
    pub record_fields_disclosed: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "The ledger has been altered or has lost an entry, at entry {0}. Restore the case from a backup."
)]
pub struct Broken(pub u32);

/// A case's chains, one of which this device adds to.
#[derive(Debug, Clone, PartialEq)]
pub struct Ledger {
    own: Chain,
    others: Vec<Chain>,
    /// `None` while there are no others, since the own chain is then the whole ledger.
    timeline: Option<Timeline>,
}

impl Entry {
    /// The entry that would come after this one.
    #[must_use]
    pub fn followed_by(&self, at: Timestamp, event: Event) -> Self {
        Self::chained(self.hash, self.number + 1, at, event)
    }

    fn chained(head: Hash, number: u32, at: Timestamp, event: Event) -> Self {
        Self { number, at, hash: Hash::of(to_json(&(head, number, at, &event))), event }
    }
}

impl Ledger {
    /// An empty ledger, which adds to the case's first chain.
    pub fn new(case: &CaseId) -> Self {
        Self::of_chains(Chain::new(case, None), Vec::new())
    }

    /// Checks the stored entries of the case's first chain, and adds to that.
    pub fn open(case: &CaseId, entries: impl IntoIterator<Item = Entry>) -> Result<Self, Broken> {
        Ok(Self::of_chains(Chain::open(case, None, entries)?, Vec::new()))
    }

    /// A ledger that reads all these chains, and adds to `own`.
    pub fn of_chains(own: Chain, others: Vec<Chain>) -> Self {
        let timeline = (!others.is_empty()).then(|| Timeline::of(others.iter().chain([&own])));
        Self { own, others, timeline }
    }

    /// The entry that would come next in this device's chain. It counts once it is stored and
    /// [committed](Self::commit).
    pub fn draft(&self, at: Timestamp, event: Event) -> Entry {
        self.own.draft(at, event)
    }

    pub fn commit(&mut self, entry: Entry) {
        if let Some(timeline) = &mut self.timeline {
            timeline.push(&self.own, &entry);
        }
        self.own.push(entry);
    }

    /// The entries of every chain in order of time, numbered from 1. With several chains an
    /// entry's number here is not the one that its hash covers: see [`Self::chains`].
    pub fn entries(&self) -> &[Entry] {
        self.timeline.as_ref().map_or(self.own.entries(), Timeline::entries)
    }

    /// The chains that have entries, as they are hashed.
    pub fn chains(&self) -> Vec<Chain> {
        Chain::union(self.others.iter().chain([&self.own]).cloned())
    }

    /// The hash of the latest entry.
    pub fn head(&self) -> Hash {
        self.entries().last().map_or(self.own.head(), |last| last.hash)
    }

    pub fn sightings(&self) -> impl DoubleEndedIterator<Item = &Sighting> {
        self.entries().iter().filter_map(|entry| match &entry.event {
            Event::Release(sighting) => Some(sighting),
            _ => None,
        })
    }

    pub fn crossings(&self) -> Vec<Crossing<'_>> {
        let mut crossings: Vec<Crossing> = Vec::new();
        for Entry { number, at, event, .. } in self.entries() {
            match event {
                Event::Asked(asked) => {
                    crossings.push(Crossing { number: *number, at: *at, asked, reply: None });
                }
                Event::Replied { asked, reply } => {
                    if let Some(crossing) =
                        crossings.iter_mut().rfind(|crossing| crossing.number == *asked)
                    {
                        crossing.reply = Some(reply);
                    }
                }
                _ => {}
            }
        }
        crossings
    }

    /// Every question that `agency` has ever released in this case, less those that turned out
    /// not to be on record.
    pub fn released(&self, agency: &str) -> VecSet<&Question> {
        self.released_answers(agency).into_iter().map(|(_, question)| question).collect()
    }

    /// How many answers `agency` has released in this case. Each release signs its own, and they
    /// may differ, so a question counts once for each release that has it.
    pub fn answers_released(&self, agency: &str) -> usize {
        self.released_answers(agency).len()
    }

    fn released_answers(&self, agency: &str) -> Vec<(&Sighting, &Question)> {
        let crossings = self.crossings();
        let blank = |sighting: &Sighting, question: &Question| {
            crossings.iter().any(|Crossing { asked, reply, .. }| {
                *reply == Some(&Replied::Refused(Refusal::NotOnRecord))
                    && Some(asked.release) == sighting.version
                    && asked.question == *question
            })
        };
        let mut answers: Vec<(&Sighting, &Question)> = Vec::new();
        for sighting in self.sightings().filter(|sighting| sighting.agency == agency) {
            // A release is sighted again after each outage.
            let is_repeat = answers.iter().any(|(earlier, _)| {
                earlier.locator == sighting.locator && earlier.version == sighting.version
            });
            if !is_repeat {
                let on_record = sighting.released.iter().filter(|it| !blank(sighting, it));
                answers.extend(on_record.map(|question| (sighting, question)));
            }
        }
        answers
    }

    pub fn headline(&self) -> Headline {
        let crossings = self.crossings();
        let agencies: BTreeSet<_> =
            self.sightings().map(|sighting| sighting.agency.as_str()).collect();
        let stray = |crossing: &Crossing| match crossing.reply {
            Some(Replied::Rejected { stray_fields, .. }) => *stray_fields,
            _ => 0,
        };
        Headline {
            released: agencies.into_iter().map(|agency| self.answers_released(agency)).sum(),
            asked: crossings.len(),
            record_fields_disclosed: crossings.iter().map(stray).sum(),
        }
    }
}

impl Crossing<'_> {
    /// The verified answer, if one came. It may since have been withdrawn.
    pub fn attested(&self) -> Option<bool> {
        match self.reply? {
            Replied::Answer { attested, .. } => Some(*attested),
            _ => None,
        }
    }
}

impl fmt::Display for Headline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { released, asked, record_fields_disclosed: fields } = *self;
        let [answers_s, fields_s] =
            [released, fields].map(|count| if count == 1 { "" } else { "s" });
        write!(
            f,
            "{released} yes/no answer{answers_s} released, {asked} asked, {fields} record field{fields_s} disclosed"
        )
    }
}
