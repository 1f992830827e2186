//! `list_documents` and `locate_evidence`: what there is and where, with none of its words.

use std::rc::Rc;

use attest::text::Language::En;
use casework::documents::{Document, Kind};
use locker::{AssistantView, Hit};
use schemars::JsonSchema;
use screening::findings::Findings;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Call, Definition, Failure, LONGEST_REPLY, Tool,
    families::common::{DocumentId, bad_cursor, length_in_reply},
    schema::{QuestionName, words::schema_of_words},
};

const DOCUMENTS_IN_A_REPLY: usize = 12;
const MOST_HITS: usize = 12;
/// In characters.
const LONGEST_QUERY: usize = 200;
/// The characters that a reply keeps free for the case's id, the cursor and the keys.
const HEADING: usize = 150;

pub(super) struct ListDocuments(pub Rc<AssistantView>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Position {
    /// The `next_cursor` of the reply before.
    cursor: Option<DocumentId>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct DocumentList {
    documents: Vec<Listed>,
    /// As many as fit.
    open_questions: Vec<OpenQuestion>,
    next_cursor: Option<DocumentId>,
}

#[derive(Serialize, JsonSchema)]
struct Listed {
    id: DocumentId,
    #[schemars(with = "KindWord")]
    kind: Kind,
    pages: usize,
    /// Only if there are any.
    unread_pages: Option<usize>,
}

enum KindWord {}
schema_of_words!(KindWord, Kind::ALL.iter().map(|kind| json!(kind)));

#[derive(Serialize, JsonSchema)]
struct OpenQuestion {
    question: QuestionName,
    text: String,
}

impl Tool for ListDocuments {
    type Input = Position;
    type Reply = DocumentList;

    fn definition(&self) -> Definition {
        Definition::new(
            "list_documents",
            "List the case's documents",
            "List the household's documents by id, kind and number of pages, with no file name or text. unread_pages are pictures that cannot be searched. open_questions are questions that a document could help to settle.",
        )
        .read_only()
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.has_documents()
    }

    async fn run(&self, call: &Call<'_>, input: Position) -> Result<DocumentList, Failure> {
        let after = input.cursor.map_or(Ok(0), |cursor| cursor.number().ok_or_else(bad_cursor))?;
        call.check_releases().await?;
        let all = self.0.list().await?;
        call.check_running()?;
        let mut rest = all.iter().filter(|document| document.number > after);
        let documents: Vec<_> = rest.by_ref().take(DOCUMENTS_IN_A_REPLY).map(listed).collect();
        let next_cursor = rest.next().and(documents.last()).map(|last| last.id.clone());
        let room = LONGEST_REPLY.saturating_sub(HEADING + length_in_reply(&documents));
        let open_questions = open_questions(&call.findings(), room);
        Ok(DocumentList { documents, open_questions, next_cursor })
    }
}

fn listed(document: &Document) -> Listed {
    Listed {
        id: DocumentId::new(document.number),
        kind: document.kind,
        pages: document.pages,
        unread_pages: Some(document.unread_pages).filter(|&pages| pages > 0),
    }
}

fn open_questions(findings: &Findings, mut room: usize) -> Vec<OpenQuestion> {
    let worded = findings.open_questions(&findings.case().programs).into_iter().map(|open| {
        let text = findings.rules().book().wording(&open.agency, &open.question, En);
        OpenQuestion { question: QuestionName(open.name), text }
    });
    let fitting = worded.map_while(|question| {
        room = room.checked_sub(length_in_reply(&question) + 1)?;
        Some(question)
    });
    fitting.collect()
}

pub(super) struct LocateEvidence(pub Rc<AssistantView>);

#[derive(Deserialize, JsonSchema)]
pub(super) struct Query {
    /// Ordinary words that the page would have, such as "gross pay" or "heat included in rent".
    #[schemars(length(min = 1, max = LONGEST_QUERY))]
    query: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Hits {
    hits: Vec<Located>,
}

#[derive(Serialize, JsonSchema)]
struct Located {
    document: DocumentId,
    page: usize,
    score: f64,
    released: bool,
}

impl Tool for LocateEvidence {
    type Input = Query;
    type Reply = Hits;

    fn definition(&self) -> Definition {
        Definition::new(
            "locate_evidence",
            "Find the pages that fit a query",
            "Find which pages of the household's documents fit some words, the best first. It returns places and never text. Numbers, dates, names and other personal data cannot be searched for. Each query is written in the disclosure ledger.",
        )
        .read_only()
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.has_documents()
    }

    async fn run(&self, call: &Call<'_>, input: Query) -> Result<Hits, Failure> {
        let hits = self.0.locate(&input.query).await?;
        call.check_running()?;
        let located = |hit: &Hit| Located {
            document: DocumentId::new(hit.document),
            page: hit.page,
            score: (f64::from(hit.score) * 1000.0).round() / 1000.0,
            released: self
                .0
                .place(hit.document, hit.page)
                .and_then(|it| self.0.released(it))
                .is_ok(),
        };
        Ok(Hits { hits: hits.iter().take(MOST_HITS).map(located).collect() })
    }
}
