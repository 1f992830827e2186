//! What the household's handout says, in its language. The page only lays it out.
#![warn(missing_docs)]

use attest::{calendar::Day, envelope::Verified, question::Question};
use screening::{
    findings::{Explanation, Findings, Ineligibility, ProgramResult, Reason},
    guidance::CitedText,
    pack::Program,
    sentences,
};
use wording::{Message, Wording};

use crate::{
    plan::{Plan, RankedProgram},
    verdict::{Advice, Disagreements, Doubt, Verdict},
};

/// The results and the agencies' answers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handout {
    /// What to keep in mind about every result.
    pub cautions: Vec<String>,
    /// Names the programs whose figures are out of date.
    pub warning: Option<String>,
    /// Each of the case's programs is in exactly one.
    pub sections: Vec<Section>,
    /// Each agency that has been asked for anything.
    pub agencies: Vec<AgencyAnswers>,
}

/// The programs with one piece of advice.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// The advice.
    pub advice: Advice,
    /// The advice in words.
    pub heading: String,
    /// Never empty.
    pub groups: Vec<Group>,
}

/// Programs that share a reason, so that it is said once.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// Why they are not settled.
    pub reason: Option<String>,
    /// Never empty.
    pub entries: Vec<Entry>,
}

/// What is said of one program.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The program's name in the pack.
    pub program: String,
    /// Its name for people.
    pub title: String,
    /// It rests on the household's own word.
    pub provisional: bool,
    /// What it is worth a year.
    pub worth: Option<String>,
    /// Why the household's plan gives it this place.
    pub why_here: Option<String>,
    /// What the result rests on, what could change it, and how to apply.
    pub sentences: Vec<String>,
    /// Where to apply.
    pub link: Option<String>,
}

/// What one agency was asked, and what it said.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct AgencyAnswers {
    /// The agency's id.
    pub agency: String,
    /// Each question once, in the order in which they were asked.
    pub answers: Vec<Answer>,
    /// That nothing was asked, or that the permission has ended.
    pub notes: Vec<String>,
}

/// One question to an agency.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// The question in words.
    pub question: String,
    /// `None` unless the answer counts now, so a withdrawn one is never printed.
    pub reply: Option<bool>,
    /// The household has said otherwise.
    pub contested: bool,
}

const HEADINGS: [(Advice, Message); 4] = [
    (Advice::MayQualify, Message::MayQualify),
    (Advice::Receives, Message::ReceivesHeading),
    (Advice::NotSure, Message::NotSure),
    (Advice::Unlikely, Message::Unlikely),
];

/// One program, with all that its entry is written from.
struct Screened<'a> {
    program: &'a Program,
    result: &'a ProgramResult,
    explanation: Explanation,
    verdict: Verdict,
    doubt: Option<Doubt>,
    /// Its place in the household's plan, with that place's index.
    place: Option<(usize, &'a RankedProgram)>,
}

impl Handout {
    /// The handout of a case as it stands `today`, in the pack's order.
    pub fn new(findings: &Findings, words: Wording, today: Day) -> Self {
        Self::with_plan(findings, None, words, today)
    }

    /// Like [`Self::new`], in the order of the household's plan if it has one.
    pub fn with_plan(findings: &Findings, plan: Option<&Plan>, words: Wording, today: Day) -> Self {
        let order = plan.map(|plan| plan.order(findings, today)).unwrap_or_default();
        let results = findings.results();
        let disagreements = Disagreements::of(findings);
        let mut screened: Vec<_> = results
            .iter()
            .filter_map(|result| Screened::new(findings, result, &disagreements, &order, today))
            .collect();
        screened.sort_by_key(|it| it.place.map(|(index, _)| index));
        let sections: Vec<_> = HEADINGS
            .into_iter()
            .filter_map(|(advice, heading)| section(&screened, advice, heading, words))
            .collect();
        let entries = || sections.iter().flat_map(|it| &it.groups).flat_map(|it| &it.entries);
        let cautions = [
            (Message::OnlyAScreening, true),
            (Message::ProvisionalMeans, entries().any(|entry| entry.provisional)),
            (Message::EstimatesVary, entries().any(|entry| entry.worth.is_some())),
            (Message::PlanOrder, !order.is_empty()),
        ];
        let cautions = cautions.into_iter().filter(|(_, applies)| *applies);
        let warnings: Vec<_> =
            screened.iter().filter_map(|it| it.explanation.warning.clone()).collect();
        let agencies = words.book.schemas.iter().map(|schema| schema.agency.as_str());
        Self {
            cautions: cautions.map(|(message, _)| words.get(message).to_owned()).collect(),
            warning: words.out_of_date(&warnings),
            agencies: agencies
                .filter(|agency| findings.ledger().sightings().any(|it| it.agency == *agency))
                .map(|agency| answers(findings, agency, &disagreements, words))
                .collect(),
            sections,
        }
    }
}

fn section(
    screened: &[Screened],
    advice: Advice,
    heading: Message,
    words: Wording,
) -> Option<Section> {
    let mut groups: Vec<Group> = Vec::new();
    let programs: Vec<_> = screened.iter().filter(|it| it.verdict.advice == advice).collect();
    let reasons_differ = programs.iter().any(|it| it.reason(words) != programs[0].reason(words));
    for program in programs {
        let mut reason = program.reason(words);
        let mut entry = program.entry(words);
        // Grouping by reason would undo the plan's order, so each program then gives its own.
        if let Some(own) = reason.take_if(|_| program.place.is_some() && reasons_differ) {
            entry.sentences.insert(0, own);
        }
        match groups.iter_mut().find(|group| group.reason == reason) {
            Some(group) => group.entries.push(entry),
            // Anywhere but first, a group with no reason would seem to share the one above it.
            None if reason.is_none() => groups.insert(0, Group { reason, entries: vec![entry] }),
            None => groups.push(Group { reason, entries: vec![entry] }),
        }
    }
    (!groups.is_empty()).then(|| Section { advice, heading: words.get(heading).to_owned(), groups })
}

impl<'a> Screened<'a> {
    fn new(
        findings: &'a Findings,
        result: &'a ProgramResult,
        disagreements: &Disagreements,
        order: &'a [RankedProgram],
        today: Day,
    ) -> Option<Self> {
        let explanation = findings.explain(&result.program, today)?;
        let (verdict, doubt) = disagreements.verdict(result, &explanation);
        let place = order.iter().enumerate().find(|(_, place)| place.program == result.program);
        let program = findings.rules().pack().program(&result.program)?;
        Some(Self { program, result, explanation, verdict, doubt, place })
    }

    fn reason(&self, words: Wording) -> Option<String> {
        match self.doubt {
            Some(Doubt::RecordDiffers) => Some(words.get(Message::RecordDiffers).to_owned()),
            Some(Doubt::FollowsReceived) => Some(words.get(Message::FollowsReceived).to_owned()),
            None if self.verdict.advice == Advice::NotSure => {
                self.result.obstacles.first().map(|obstacle| words.obstacle(obstacle))
            }
            None => None,
        }
    }

    fn entry(&self, words: Wording) -> Entry {
        let Verdict { advice, provisional } = self.verdict;
        let refusal = self.explanation.provisional.as_ref();
        let sentences = match advice {
            Advice::Receives => vec![words.sentence(sentences::RECEIVES, &[])],
            Advice::Unlikely => {
                let mut sentences = grounds(refusal, words);
                sentences.extend(refusal.map(|refusal| words.would_change(refusal)));
                sentences.push(words.text(&self.program.apply).to_owned());
                sentences
            }
            Advice::MayQualify | Advice::NotSure => {
                let contested = refusal.filter(|_| self.doubt == Some(Doubt::RecordDiffers));
                [grounds(contested, words), self.how_to_apply(words)].concat()
            }
        };
        let is_open = matches!(advice, Advice::MayQualify | Advice::NotSure);
        let estimate = self.explanation.private_estimate.as_ref().filter(|_| is_open);
        let guide = words.book.guidance().program(&self.program.name);
        Entry {
            program: self.program.name.clone(),
            title: words.text(&self.program.title).to_owned(),
            provisional,
            worth: estimate.map(|estimate| words.worth(estimate)),
            why_here: self.place.map(|(_, place)| place.reason().line(words)),
            sentences,
            link: guide.and_then(|guide| guide.link.clone()).filter(|_| is_open),
        }
    }

    fn how_to_apply(&self, words: Wording) -> Vec<String> {
        let Program { name, gives, condition, apply, bring, .. } = self.program;
        let reviews = self.result.requirements.iter().filter_map(|it| it.review.as_ref());
        let reviews = reviews.filter(|_| self.verdict.advice == Advice::NotSure);
        let guide = words.book.guidance().program(name);
        let times = guide.into_iter().flat_map(|it| [&it.season, &it.time_to_apply, &it.wait]);
        let times = times.flatten().map(|CitedText { text, .. }| text);
        let texts = reviews.chain([gives]).chain(condition).chain([apply]).chain(times);
        let bring = words.labelled(words.get(Message::WhatToBring), words.text(bring));
        texts.map(|text| words.text(text).to_owned()).chain([bring]).collect()
    }
}

fn grounds(refusal: Option<&Ineligibility>, words: Wording) -> Vec<String> {
    refusal.into_iter().flat_map(|it| &it.grounds).map(|ground| words.ground(ground)).collect()
}

fn answers(
    findings: &Findings,
    agency: &str,
    disagreements: &Disagreements,
    words: Wording,
) -> AgencyAnswers {
    let mut asked: Vec<&Question> = Vec::new();
    for crossing in findings.ledger().crossings().iter().filter(|it| it.asked.agency == agency) {
        if !asked.contains(&&crossing.asked.question) {
            asked.push(&crossing.asked.question);
        }
    }
    let answer = |question: &&Question| {
        let mut signed = findings.answers().map(Verified::attestation);
        let found = signed.find(|it| it.claims.agency == agency && it.question == **question);
        let reply = found.map(|it| it.attested);
        Answer {
            question: words.question(agency, question),
            reply,
            contested: reply.is_some_and(|yes| disagreements.contests(agency, question, yes)),
        }
    };
    let has_ended =
        matches!(findings.release(agency).reason(), Some(Reason::Withdrawn | Reason::Expired));
    let notes = [(Message::AskedNothing, asked.is_empty()), (Message::PermissionEnded, has_ended)];
    let notes = notes.into_iter().filter(|(_, applies)| *applies);
    AgencyAnswers {
        agency: agency.to_owned(),
        answers: asked.iter().map(answer).collect(),
        notes: notes.map(|(message, _)| words.get(message).to_owned()).collect(),
    }
}
