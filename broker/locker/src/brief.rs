//! A case on a few pages, for a colleague or a file: outcomes, evidence with its citations, open
//! challenges and every disclosure.

use std::fmt::Write;

use attest::{
    calendar::Day,
    question::Question,
    text::{Language::En, counted},
};
use casework::{
    documents::{Disclosed, Disclosure, DisclosureCounts, Locker},
    history::History,
    income, journal,
    phrase::long_date,
    place::{Passage, Place},
};
use review::{Evidence, Proposal, Review, Stand, State};
use screening::{
    findings::{Findings, ProgramResult},
    income::Pay,
    ledger::Crossing,
    logic::Outcome,
};

/// The whole brief, as plain text in parts.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brief {
    /// It names the applicant.
    pub title: String,
    /// The case, its rules and its dates.
    pub introduction: String,
    /// In order.
    pub sections: Vec<Section>,
}

/// One part of a [`Brief`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Its heading.
    pub title: &'static str,
    /// A sentence before the items. It may be empty.
    pub summary: String,
    /// Its list.
    pub items: Vec<Item>,
}

/// One entry of a [`Section`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// What it says.
    pub text: String,
    /// What stands behind that.
    pub details: Vec<String>,
}

struct Writer<'a> {
    findings: &'a Findings,
    locker: Locker,
    pays: Vec<Pay>,
    quote: &'a dyn Fn(&Passage) -> String,
}

impl Brief {
    /// How the detail starts that gives a program's provisional outcome.
    pub const PROVISIONAL: &str = "Provisional:";

    /// `quote` gives a passage's words, or nothing if it has none.
    pub fn new(
        applicant: &str,
        findings: &Findings,
        history: &History,
        today: Day,
        quote: &dyn Fn(&Passage) -> String,
    ) -> Self {
        let writer =
            Writer { findings, locker: Locker::of(history), pays: income::pays(history), quote };
        let (case, pack) = (findings.case(), findings.rules().pack());
        Self {
            title: format!("Case brief: {applicant}"),
            introduction: format!(
                "Case {}, screened as of {} under {} {}. Written on {}. This is a screening, not a \
                 decision.",
                case.id,
                long_date(case.terms.screening_date, En),
                pack.title.en,
                pack.version,
                long_date(today, En),
            ),
            sections: vec![
                writer.outcomes(),
                writer.evidence(),
                writer.challenges(),
                writer.agency_disclosures(),
                document_disclosures(&Disclosure::all(history)),
            ],
        }
    }

    /// Adds the office's conclusions after the outcomes, if the case has had a review.
    #[must_use]
    pub fn with_review(mut self, review: &Review, findings: &Findings, history: &History) -> Self {
        if review.is_open() {
            let locker = Locker::of(history);
            let concluded = review.in_state(State::Ratified);
            let items: Vec<_> = concluded.map(|it| conclusion(it, findings, &locker)).collect();
            let summary = if items.is_empty() {
                "A review is open, and nothing has been ratified."
            } else {
                "What the office has concluded. It changes no outcome."
            };
            self.sections.insert(1, Section { title: "Review", summary: summary.into(), items });
        }
        self
    }

    /// An item for each program.
    pub fn outcomes(&self) -> &[Item] {
        self.sections.first().map_or(&[], |section| &section.items)
    }

    /// As Markdown. Whatever a person, a document or an assistant wrote stays text.
    pub fn to_markdown(&self) -> String {
        let mut text = format!("# {}\n\n{}\n", escape(&self.title), escape(&self.introduction));
        for Section { title, summary, items } in &self.sections {
            let _ = writeln!(text, "\n## {title}");
            if !summary.is_empty() {
                let _ = writeln!(text, "\n{}", escape(summary));
            }
            if !items.is_empty() {
                text.push('\n');
            }
            for item in items {
                let _ = writeln!(text, "- {}", escape(&item.text));
                for detail in &item.details {
                    let _ = writeln!(text, "  - {}", escape(detail));
                }
            }
        }
        text
    }
}

impl Writer<'_> {
    fn outcomes(&self) -> Section {
        let items = self.findings.results().iter().map(|result| self.outcome(result)).collect();
        section("Outcomes", "No program is chosen.", items)
    }

    fn outcome(&self, result: &ProgramResult) -> Item {
        let book = self.findings.rules().book();
        let title = journal::programs(book, std::slice::from_ref(&result.program));
        if result.enrolled {
            return Item { text: format!("{title}: already received"), details: Vec::new() };
        }
        let mut details = Vec::new();
        let explanation =
            self.findings.explain(&result.program, self.findings.case().terms.screening_date);
        details.extend(explanation.and_then(|it| it.attested).map(|it| it.rests_on(book).en));
        details.extend(result.obstacles.first().map(|obstacle| obstacle.explanation(book).en));
        if let Some(provisional) = result.provisional {
            let is_documented = self.locker.documents_outcome(self.findings, &self.pays, result);
            let basis = if is_documented { "documented" } else { "stated, not fully documented" };
            details.push(format!("{} {provisional} ({basis}).", Brief::PROVISIONAL));
        }
        let is_screened = result.outcome != Outcome::Indeterminate || !result.obstacles.is_empty();
        let outcome =
            if is_screened { result.outcome.to_string() } else { "not screened yet".into() };
        Item { text: format!("{title}: {outcome}"), details }
    }

    fn evidence(&self) -> Section {
        let book = self.findings.rules().book();
        let mut items = Vec::new();
        for answer in self.findings.answers().map(attest::envelope::Verified::attestation) {
            let claims = &answer.claims;
            let source = format!(
                "Attested by {}, from data as of {}.",
                book.agency_title(&claims.agency, En),
                long_date(claims.data_as_of, En)
            );
            let text = self.answered(&claims.agency, &answer.question, answer.attested);
            items.push(Item { text, details: vec![source] });
        }
        for (pay, source) in self.pays.iter().zip(self.locker.sources_of_pays(&self.pays)) {
            let text = format!("Today's income, {}", income::describe(pay));
            items.push(Item { text, details: vec![self.source(source)] });
        }
        for statement in &self.findings.case().statements {
            let Some(answer) = statement.answer else { continue };
            let cited = self.locker.evidence.iter().find(|cited| cited.shows(statement));
            let text = self.answered(&statement.agency, &statement.question, answer);
            items.push(Item { text, details: vec![self.source(cited.map(|it| &it.passage))] });
        }
        section("Evidence", "There is no answer yet.", items)
    }

    fn source(&self, passage: Option<&Passage>) -> String {
        let Some(passage) = passage else { return "Stated, with no source.".into() };
        let place = self.locker.cite(passage.place);
        match (self.quote)(passage) {
            quote if quote.is_empty() => format!("Documented: {place}."),
            quote => format!("Documented: {place}: “{quote}”"),
        }
    }

    fn challenges(&self) -> Section {
        let cite = |label: &str, place: &Place| format!("{label}: {}.", self.locker.cite(*place));
        let items = self.locker.challenges.iter().map(|challenge| {
            let mut details = vec![format!("The assistant wrote: “{}”", challenge.note)];
            details.extend(challenge.cites.iter().map(|place| cite("It had read", place)));
            details.extend(challenge.unread.iter().map(|place| cite("It had not read", place)));
            Item { text: self.wording(&challenge.agency, &challenge.question), details }
        });
        let flags = self.findings.case().flags.iter().map(|flag| Item {
            text: journal::programs(
                self.findings.rules().book(),
                std::slice::from_ref(&flag.program),
            ),
            details: vec![format!("The assistant wrote: “{}”", flag.note)],
        });
        section("Open challenges", "There are none.", items.chain(flags).collect())
    }

    fn agency_disclosures(&self) -> Section {
        let (ledger, book) = (self.findings.ledger(), self.findings.rules().book());
        let item = |crossing: &Crossing| {
            let asked = crossing.asked;
            let reply = match crossing.reply {
                None => "No reply is recorded".to_owned(),
                Some(reply) if self.findings.in_force(crossing) => journal::outcome(reply),
                // The household may have withdrawn it, and a brief is passed on.
                Some(_) => "The reply is no longer in force".to_owned(),
            };
            let text = format!(
                "To {}: {} {reply}. ({}, {})",
                book.agency_title(&asked.agency, En),
                self.wording(&asked.agency, &asked.question),
                journal::actor(asked.actor),
                crossing.at,
            );
            Item { text, details: Vec::new() }
        };
        let items = ledger.crossings().iter().map(item).collect();
        Section { title: "Questions to agencies", summary: ledger.headline().to_string(), items }
    }

    fn answered(&self, agency: &str, question: &Question, answer: bool) -> String {
        format!("{} {}.", self.wording(agency, question), if answer { "Yes" } else { "No" })
    }

    fn wording(&self, agency: &str, question: &Question) -> String {
        self.findings.rules().book().wording(agency, question, En)
    }
}

fn conclusion(proposal: &Proposal, findings: &Findings, locker: &Locker) -> Item {
    let (conclusion, evidence) = (&proposal.conclusion, Evidence::new(findings, locker));
    let mut details = vec![conclusion.body.clone()];
    details.extend(conclusion.cites.iter().map(|it| format!("Cites: {}", evidence.describe(it))));
    details.push(format!("Proposed by {}.", proposal.by));
    if let Some(ratification) = proposal.ratifications.first() {
        let count = proposal.count_in_words(ratification);
        details.push(format!(
            "It was ratified by {} ({}). {count}",
            ratification.by, ratification.by.at
        ));
        let objections = proposal.counted_in(ratification, Stand::Objection);
        details.extend(objections.map(|it| format!("Objection by {}: “{}”", it.by, it.rationale)));
    }
    details.extend(proposal.caveats(&evidence).iter().map(|caveat| match caveat.objection {
        Some(objection) => format!("Against it: {} “{}”", caveat.text, objection.rationale),
        None => format!("Against it: {}", caveat.text),
    }));
    let text = match journal::programs(findings.rules().book(), conclusion.program.as_slice()) {
        program if program.is_empty() => conclusion.title.clone(),
        program => format!("{program}: {}", conclusion.title),
    };
    Item { text, details }
}

fn document_disclosures(disclosures: &[Disclosure]) -> Section {
    let item = |disclosure: &Disclosure| {
        let words = (!disclosure.words.is_empty())
            .then(|| format!("The assistant wrote: “{}”", disclosure.words));
        // A brief goes into packets, and one recipient has no need to know of another.
        let what = match &disclosure.what {
            Disclosed::Packet(packet) => {
                format!("Exported a packet of {}", counted(packet.pages, "page"))
            }
            _ => disclosure.to_string(),
        };
        Item { text: format!("{what}. ({})", disclosure.at), details: words.into_iter().collect() }
    };
    Section {
        title: "What has left the documents",
        summary: DisclosureCounts::of(disclosures).to_string(),
        items: disclosures.iter().map(item).collect(),
    }
}

fn section(title: &'static str, if_empty: &str, items: Vec<Item>) -> Section {
    Section {
        title,
        summary: if items.is_empty() { if_empty.into() } else { String::new() },
        items,
    }
}

/// `text` on one line, with nothing that Markdown would take for markup, a link or a formula.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        if "\\`*_[]<>&#|~!$@/".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}
