//! `get_disclosure_ledger`: the questions that were asked, a page at a time.

use attest::tool::Refusal;
use casework::documents::DisclosureCounts;
use schemars::JsonSchema;
use screening::{
    findings::{Findings, Reason},
    ledger::{Actor, Crossing, Replied},
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    AgencyName, Call, Definition, Failure, LONGEST_REPLY, Tool,
    families::common::{bad_cursor, fitting, length_in_reply},
    schema::words::{self, schema_of_words},
};

/// The characters that a page keeps free for the case's id, the counts and the cursor.
const HEADING: usize = 250;

pub(super) struct GetLedger;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Position {
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Page {
    answers_released: usize,
    questions_asked: usize,
    record_fields_disclosed: usize,
    /// Only if the case has had a document or a packet.
    documents: Option<Documents>,
    entries: Vec<Entry>,
    next_cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Documents {
    queries: usize,
    pages_released: usize,
    pages_refused: usize,
    values_released: usize,
    packets_exported: usize,
}

impl From<DisclosureCounts> for Documents {
    fn from(counts: DisclosureCounts) -> Self {
        Self {
            queries: counts.queries,
            pages_released: counts.released,
            pages_refused: counts.refused,
            values_released: counts.values,
            packets_exported: counts.packets,
        }
    }
}

#[derive(Serialize, JsonSchema)]
struct Entry {
    number: u32,
    agency: AgencyName,
    predicate: String,
    /// Only while the release is in force.
    attested: Option<bool>,
    status: Status,
    #[schemars(with = "words::Actor")]
    actor: Actor,
}

/// What became of a question.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Answered,
    Discarded,
    NoReply,
    /// A newer release has taken the place of the one that it was asked under.
    Replaced,
    #[serde(untagged)]
    Unusable(Reason),
    #[serde(untagged)]
    Refused(Refusal),
}

schema_of_words!(Status, {
    let refusals = Refusal::ALL.map(|refusal| json!(refusal));
    let own = [Status::Answered, Status::Discarded, Status::NoReply, Status::Replaced];
    words::reasons().into_iter().chain(refusals).chain(own.map(|status| json!(status)))
});

impl Tool for GetLedger {
    type Input = Position;
    type Reply = Page;

    fn definition(&self) -> Definition {
        Definition::new(
            "get_disclosure_ledger",
            "Read the disclosure ledger",
            "Read which yes/no questions have been put to which agency for the open case, and what came back, a page at a time. Answers under a release that has ended are left out. If the case has had documents, it also counts the searches of them, the pages and values released, and the packets exported.",
        )
        .read_only()
    }

    async fn run(&self, call: &Call<'_>, input: Position) -> Result<Page, Failure> {
        call.check_releases().await?;
        let documents = call.document_disclosures().map(Documents::from);
        page(&call.findings(), documents, input.cursor.as_deref())
    }
}

/// The crossings after entry `cursor`, as many as fit.
fn page(
    findings: &Findings,
    documents: Option<Documents>,
    cursor: Option<&str>,
) -> Result<Page, Failure> {
    let crossings = findings.ledger().crossings();
    let start = match cursor {
        None | Some("") => 0,
        Some(cursor) => {
            let position =
                crossings.iter().position(|crossing| crossing.number.to_string() == cursor);
            position.ok_or_else(bad_cursor)? + 1
        }
    };
    let room = LONGEST_REPLY - HEADING - documents.as_ref().map_or(0, length_in_reply);
    let entries = fitting(crossings[start..].iter().map(|it| entry(findings, it)), room);
    let end = start + entries.len();
    let headline = findings.ledger().headline();
    Ok(Page {
        answers_released: headline.released,
        questions_asked: headline.asked,
        record_fields_disclosed: headline.record_fields_disclosed,
        documents,
        entries,
        next_cursor: (end < crossings.len()).then(|| crossings[end - 1].number.to_string()),
    })
}

fn entry(findings: &Findings, crossing: &Crossing) -> Entry {
    let asked = crossing.asked;
    let in_force = findings.in_force(crossing);
    let status = match crossing.reply {
        Some(Replied::Discarded) => Status::Discarded,
        Some(Replied::Rejected { .. }) => Status::Unusable(Reason::InvalidAnswer),
        Some(Replied::NoReply) | None => Status::NoReply,
        _ if !in_force => {
            findings.release(&asked.agency).reason().map_or(Status::Replaced, Status::Unusable)
        }
        Some(Replied::Refused(refusal)) => Status::Refused(*refusal),
        Some(Replied::Answer { .. }) => Status::Answered,
    };
    Entry {
        number: crossing.number,
        agency: AgencyName::new(&asked.agency),
        predicate: asked.question.to_string(),
        attested: crossing.attested().filter(|_| in_force),
        status,
        actor: asked.actor,
    }
}
