//! `check_<program>` and `screen_household`: the tools that put questions to the agencies.

use std::{rc::Rc, slice};

use attest::{calendar::Day, text::Language};
use schemars::JsonSchema;
use screening::{
    findings::{Estimate, Findings, ProgramResult, Reason, RequirementResult, RequirementStatus},
    logic::Outcome,
    rules::Rulebook,
    sentences,
};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    AgencyName, Call, Definition, ErrorCode, Failure, Family, Keyed, NoArguments, ProgramName,
    Tool, Toolbox, schema::words,
};

/// How much of a program's title goes into a tool's description, which has a length limit.
const LONGEST_TITLE: usize = 100;

pub(super) struct ScreeningTools;

impl Family for ScreeningTools {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        for program in &tools.book().pack.programs {
            tools.add(CheckProgram {
                program: program.name.clone(),
                title: program.title.en.clone(),
            });
        }
        tools.add(ScreenHousehold);
    }
}

struct CheckProgram {
    program: String,
    title: String,
}

#[derive(Serialize, JsonSchema)]
struct CheckReply {
    program: String,
    #[schemars(with = "words::Outcome")]
    outcome: Outcome,
    #[schemars(with = "Option<words::Reason>")]
    reason: Option<Reason>,
    explanation: Option<String>,
    #[schemars(with = "Option<words::Outcome>")]
    provisional: Option<Outcome>,
    #[schemars(extend("const" = true))]
    already_receives: Option<bool>,
    /// What an ineligible outcome, or else an ineligible provisional one, rests on.
    rests_on: Option<String>,
    /// The questions for the interview whose yes could change it. `current_income` is a change in
    /// income.
    unless: Option<Vec<String>>,
    could_change: Option<String>,
    estimate: Option<YearlyValue>,
    requirements: Vec<Requirement>,
    next_step: String,
    #[schemars(with = "words::Day")]
    screening_date: Day,
    warning: Option<String>,
}

/// Dollars a year.
#[derive(Serialize, JsonSchema)]
struct YearlyValue {
    least: i64,
    most: i64,
}

#[derive(Serialize, JsonSchema)]
struct Requirement {
    text: String,
    #[schemars(with = "words::RequirementStatus")]
    status: RequirementStatus,
    #[schemars(with = "Option<words::RequirementStatus>")]
    provisional: Option<RequirementStatus>,
    agency: Option<AgencyName>,
    /// Only where there are several.
    agencies: Option<Vec<AgencyName>>,
}

impl Tool for CheckProgram {
    type Input = NoArguments;
    type Reply = CheckReply;

    fn definition(&self) -> Definition {
        let title: String = self.title.chars().take(LONGEST_TITLE).collect();
        let description = format!(
            "Screen the open case for {title}, if the household chose it. Asks the agencies only the yes/no questions needed, and logs each. Returns the outcome (eligible, ineligible, or indeterminate with a reason), each requirement, what a no rests on and what could change it, a yearly estimate, and the next step. A provisional outcome rests on the household's own word. It is a screening, not a decision: anyone can still apply."
        );
        let name = format!("check_{}", self.program);
        Definition::new(name, format!("Screen for {title}"), description).consequential()
    }

    fn refine_reply(&self, schema: &mut Value, _: &Rulebook) {
        schema["properties"]["program"] = json!({"const": self.program});
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<CheckReply, Failure> {
        check_chosen(&call.findings(), &self.program)?;
        call.screen(slice::from_ref(&self.program)).await?;
        let findings = call.findings();
        // The caseworker may have unticked the program meanwhile, which stops its questions.
        check_chosen(&findings, &self.program)?;

        let result = findings.result(&self.program).expect("the tool was made from this pack");
        let (book, language) = (findings.rules().book(), findings.case().language);
        let more = findings.explain(&self.program, call.today()).expect("it has a result");
        let refusal = more.attested.or(more.provisional).filter(|_| !result.enrolled);
        Ok(CheckReply {
            program: self.program.clone(),
            outcome: result.outcome,
            reason: result.reason(),
            explanation: explanation(&findings, &result),
            provisional: result.provisional,
            already_receives: result.enrolled.then_some(true),
            rests_on: refusal.as_ref().map(|it| it.rests_on(book).get(language).to_owned()),
            could_change: refusal.as_ref().map(|it| it.would_change(book).get(language).to_owned()),
            unless: refusal.map(|it| it.unless).filter(|names| !names.is_empty()),
            estimate: more.estimate.map(|Estimate { least, most, .. }| YearlyValue { least, most }),
            requirements: result
                .requirements
                .iter()
                .map(|result| Requirement::new(result, language))
                .collect(),
            next_step: result.next_step.get(language).to_owned(),
            screening_date: findings.case().terms.screening_date,
            warning: warning(&findings, slice::from_ref(&self.program), call.today()),
        })
    }
}

impl Requirement {
    fn new(result: &RequirementResult, language: Language) -> Self {
        let agencies: Vec<_> = result.agencies.iter().map(AgencyName::new).collect();
        Self {
            text: result.text.get(language).to_owned(),
            status: result.status,
            provisional: result.provisional,
            agency: agencies.first().cloned(),
            agencies: (agencies.len() > 1).then_some(agencies),
        }
    }
}

fn check_chosen(findings: &Findings, program: &str) -> Result<(), Failure> {
    if findings.case().programs.iter().any(|chosen| chosen == program) {
        return Ok(());
    }
    Err(Failure::new(
        ErrorCode::NOT_CHOSEN,
        format!(
            "The household has not chosen to be screened for {program}. If it wants to be, the caseworker can tick the program under Details, or approve a request_release that names it."
        ),
    ))
}

/// Why the result is indeterminate, followed by what a full review would look at.
fn explanation(findings: &Findings, result: &ProgramResult) -> Option<String> {
    let language = findings.case().language;
    let obstacle = result.obstacles.first()?.explanation(findings.rules().book());
    let reviews = result.requirements.iter().filter_map(|requirement| requirement.review.as_ref());
    let sentences: Vec<_> =
        [&obstacle].into_iter().chain(reviews).map(|text| text.get(language)).collect();
    Some(sentences.join(" "))
}

struct ScreenHousehold;

#[derive(Serialize, JsonSchema)]
struct ScreenReply {
    #[schemars(with = "Keyed<ProgramName, words::Outcome>")]
    outcomes: Keyed<ProgramName, Outcome>,
    #[schemars(with = "Option<Keyed<ProgramName, words::Reason>>")]
    reasons: Option<Keyed<ProgramName, Reason>>,
    #[schemars(with = "Option<Keyed<ProgramName, words::Outcome>>")]
    provisional: Option<Keyed<ProgramName, Outcome>>,
    already_receives: Option<Vec<ProgramName>>,
    questions_asked: usize,
    #[schemars(with = "words::Day")]
    screening_date: Day,
    note: String,
    warning: Option<String>,
}

impl Tool for ScreenHousehold {
    type Input = NoArguments;
    type Reply = ScreenReply;

    fn definition(&self) -> Definition {
        Definition::new(
            "screen_household",
            "Screen the household",
            "Screen the open case for all the programs that the household chose. Asks the agencies the fewest yes/no questions that settle them, and records each in the ledger. Returns each program's outcome: eligible, ineligible or indeterminate. Indeterminate means that proof is missing, never a refusal. To answer about one or two programs, use their check tools, which disclose less.",
        )
        .consequential()
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<ScreenReply, Failure> {
        let programs = call.findings().case().programs.clone();
        call.screen(&programs).await?;

        let findings = call.findings();
        let results = findings.results();
        let name = |result: &ProgramResult| ProgramName::new(&result.program);
        let enrolled: Vec<_> = results.iter().filter(|result| result.enrolled).map(name).collect();
        Ok(ScreenReply {
            outcomes: results.iter().map(|result| (name(result), result.outcome)).collect(),
            reasons: by_program(&results, ProgramResult::reason),
            provisional: by_program(&results, |result| result.provisional),
            already_receives: (!enrolled.is_empty()).then_some(enrolled),
            questions_asked: findings.ledger().crossings().len(),
            screening_date: findings.case().terms.screening_date,
            note: sentences::SCREENING_NOTE.fill(
                findings.rules().book().guidance(),
                findings.case().language,
                &[],
            ),
            warning: warning(&findings, &programs, call.today()),
        })
    }
}

/// What `pick` finds for each program, or `None` if it finds nothing for any.
fn by_program<V>(
    results: &[ProgramResult],
    pick: fn(&ProgramResult) -> Option<V>,
) -> Option<Keyed<ProgramName, V>> {
    let picked: Keyed<_, _> = results
        .iter()
        .filter_map(|result| Some((ProgramName::new(&result.program), pick(result)?)))
        .collect();
    (!picked.0.is_empty()).then_some(picked)
}

/// One sentence for all of `programs` that have a figure out of date, to keep the reply short.
fn warning(findings: &Findings, programs: &[String], today: Day) -> Option<String> {
    let (book, case) = (findings.rules().book(), findings.case());
    let warnings = book.warnings(programs, today.max(case.terms.screening_date));
    let date = warnings.iter().map(|warning| warning.through).min()?.to_string();
    let names: Vec<_> = warnings.iter().map(|warning| warning.program.as_str()).collect();
    let values = [("program", &names.join(", ")[..]), ("date", &date)];
    Some(sentences::OUT_OF_DATE.fill(book.guidance(), case.language, &values))
}
