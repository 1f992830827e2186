//! `get_case` and `set_case_details`, with `get_disclosure_ledger` in a module of its own.

mod ledger;

use std::{collections::BTreeMap, rc::Rc};

use attest::{calendar::Day, request::HOUSEHOLD_SIZE, text::Language};
use schemars::JsonSchema;
use screening::{
    case::check_screening_date,
    findings::{Findings, ReleaseState},
    rules::Rulebook,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::release_state::ReportedState;
use crate::{
    AgencyName, Call, Definition, ErrorCode, Failure, Family, Keyed, NoArguments, ProgramName,
    Tool, Toolbox,
    schema::{require, words},
};

pub(super) struct CaseTools;

impl Family for CaseTools {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(GetCase);
        tools.add(ledger::GetLedger);
        tools.add(SetDetails);
    }
}

#[derive(Serialize, JsonSchema)]
struct CaseReply {
    stage: Stage,
    #[schemars(with = "words::Day")]
    screening_date: Day,
    #[schemars(with = "words::Language")]
    language: Language,
    programs: Vec<ProgramName>,
    releases: Keyed<AgencyName, Release>,
    /// The pack's terms, such as `household_size`. [`Self::add_terms`] puts them in the schema.
    #[serde(flatten)]
    #[schemars(skip)]
    terms: BTreeMap<String, u32>,
}

#[derive(Serialize, JsonSchema)]
struct Release {
    state: ReportedState,
    binding: Option<String>,
}

impl CaseReply {
    fn new(call: &Call<'_>) -> Self {
        let findings = call.findings();
        let case = findings.case();
        let releases = findings.rules().book().schemas.iter().map(|schema| {
            let agency = &schema.agency;
            let state = ReportedState(findings.release(agency));
            (AgencyName::new(agency), Release { state, binding: call.binding(agency) })
        });
        let terms = case.terms.declared.iter().map(|(term, value)| (term.clone(), *value));
        Self {
            stage: stage(&findings),
            screening_date: case.terms.screening_date,
            language: case.language,
            programs: case.programs.iter().map(ProgramName::new).collect(),
            releases: releases.collect(),
            terms: terms.collect(),
        }
    }

    fn add_terms(schema: &mut Value, book: &Rulebook) {
        for term in &book.pack.terms {
            require(schema, &term.name, json!({"type": "integer", "minimum": 0}));
        }
    }
}

/// How far a case has come.
#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Stage {
    New,
    AwaitingRelease,
    Ready,
    Screened,
    InReview,
}

fn stage(findings: &Findings) -> Stage {
    let case = findings.case();
    let any = |state| case.requests.keys().any(|agency| findings.release(agency) == state);
    if case.in_review {
        Stage::InReview
    } else if case.requests.is_empty() {
        Stage::New
    } else if any(ReleaseState::Awaiting) {
        Stage::AwaitingRelease
    } else if findings.ledger().crossings().is_empty() {
        Stage::Ready
    } else {
        Stage::Screened
    }
}

struct GetCase;

impl Tool for GetCase {
    type Input = NoArguments;
    type Reply = CaseReply;

    fn definition(&self) -> Definition {
        Definition::new(
            "get_case",
            "Read the open case",
            "Read the open case: its id, stage, chosen programs, declared household size, screening date and the state of each agency's release. Start here, and pass its case_id to the other tools. It never returns a name or birth date.",
        )
        .read_only()
        .exists_in_review()
        .introduces_case()
    }

    fn refine_reply(&self, schema: &mut Value, book: &Rulebook) {
        CaseReply::add_terms(schema, book);
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<CaseReply, Failure> {
        call.check_releases().await?;
        Ok(CaseReply::new(call))
    }
}

struct SetDetails;

/// Other terms, such as a rent, are the caseworker's alone to set.
#[derive(Deserialize, JsonSchema)]
struct Details {
    /// How many people are in the household.
    household_size: Option<u32>,
    /// The day to screen as of, such as 2026-12-25.
    #[schemars(with = "Option<String>")]
    screening_date: Option<Day>,
    /// The language of these replies and of the papers. Papers in a third language, which the caseworker chose, stay so if this is English already.
    #[schemars(with = "Option<words::Language>")]
    language: Option<Language>,
}

impl Tool for SetDetails {
    type Input = Details;
    type Reply = CaseReply;

    fn definition(&self) -> Definition {
        Definition::new(
            "set_case_details",
            "Set the case's details",
            "Set the open case's details. The language can always change. The household size and screening date are fixed once a request to an agency exists, because the household signs for them.",
        )
    }

    fn refine_input(&self, schema: &mut Value, book: &Rulebook) {
        let properties = &mut schema["properties"];
        if let Some(term) = book.pack.terms.iter().find(|term| term.name == HOUSEHOLD_SIZE) {
            properties[HOUSEHOLD_SIZE]["minimum"] = term.least.into();
            properties[HOUSEHOLD_SIZE]["maximum"] = term.most.into();
        } else if let Some(properties) = properties.as_object_mut() {
            properties.remove(HOUSEHOLD_SIZE);
        }
    }

    fn refine_reply(&self, schema: &mut Value, book: &Rulebook) {
        CaseReply::add_terms(schema, book);
    }

    async fn run(&self, call: &Call<'_>, details: Details) -> Result<CaseReply, Failure> {
        if let Some(date) = details.screening_date {
            check_screening_date(date, call.today())
                .map_err(|error| Failure::bad_arguments(format!("screening_date: {error}")))?;
        }
        let was_requested = call.findings().ledger().sightings().next().is_some();
        let has_income = call.findings().current_income().is_some();
        let book = call.findings().rules().book().clone();
        let changed = call.edit(|case| {
            let mut terms = case.terms.clone();
            terms.screening_date = details.screening_date.unwrap_or(terms.screening_date);
            terms
                .declared
                .extend(details.household_size.map(|size| (HOUSEHOLD_SIZE.to_owned(), size)));
            // The income limits follow from the terms. An assistant that could keep changing them
            // could narrow down the income from the yes/no answers, or from provisional outcomes.
            if terms != case.terms && (was_requested || has_income || !case.requests.is_empty()) {
                return Ok(false);
            }
            case.amend(&book, terms)?;
            case.language = details.language.unwrap_or(case.language);
            Ok(true)
        });
        if changed.await? {
            Ok(CaseReply::new(call))
        } else {
            Err(Failure::new(
                ErrorCode::TERMS_FIXED,
                "The size and date are fixed, because a request exists or today's income is entered. Use flag_uncertain to ask the caseworker to correct them.",
            ))
        }
    }
}
