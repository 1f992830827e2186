//! `explain_plan` and `propose_score`: the order of the handout, and suggestions for it.

use std::rc::Rc;

use casework::{
    plan::{Criterion, LONGEST_REASON, Plan, Proposal, RankedProgram, Score},
    verdict::Advice,
};
use schemars::JsonSchema;
use screening::{findings::Findings, screener::StoreError};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{
    Call, Definition, ErrorCode, Failure, Family, Keyed, LONGEST_REPLY, ProgramName, Tool, Toolbox,
    families::common::{bad_cursor, fitting},
    schema::words::schema_of_words,
};

const NOT_IN_PLAN: ErrorCode = ErrorCode::new("not_in_plan");
const ALREADY_PROPOSED: ErrorCode = ErrorCode::new("already_proposed");
/// The characters that a page keeps free for the case's id, the weights and the cursor.
const HEADING: usize = 170;

/// All that the tools can reach of a case's plan. It has no way to set a weight or a score.
#[expect(async_fn_in_trait, reason = "a case never leaves its thread")]
pub trait PlanSource: 'static {
    /// Whether the household has a plan. It is asked after every change to the case.
    fn has_plan(&self) -> bool;

    /// The plan as it stands.
    fn plan(&self) -> Option<Plan>;

    /// Stores a proposal with [`casework::plan::propose`], and tells the caseworker.
    async fn propose(&self, proposal: &Proposal) -> Result<(), StoreError>;
}

/// The family of tools that exist while the household has a plan.
pub fn plan_tools(source: impl PlanSource) -> Rc<dyn Family> {
    Rc::new(PlanTools(source))
}

struct PlanTools<S>(S);

impl<S: PlanSource> Family for PlanTools<S> {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(ExplainPlan(self.clone()));
        tools.add(ProposeScore(self));
    }
}

impl<S: PlanSource> PlanTools<S> {
    fn exists(&self) -> bool {
        self.0.has_plan()
    }

    /// The plan and its order, by the releases that are in force now.
    async fn read(&self, call: &Call<'_>) -> Result<(Plan, Vec<RankedProgram>), Failure> {
        call.check_releases().await?;
        call.check_running()?;
        let removed = || Failure::new(ErrorCode::UNAVAILABLE, "The plan has been removed.");
        let plan = self.0.plan().ok_or_else(removed)?;
        let order = plan.order(&call.findings(), call.today());
        Ok((plan, order))
    }

    async fn propose(&self, proposal: &Proposal) -> Result<(), Failure> {
        Ok(self.0.propose(proposal).await?)
    }
}

enum CriterionName {}
schema_of_words!(CriterionName, Criterion::ALL.map(|criterion| json!(criterion)));

#[derive(Serialize, JsonSchema)]
struct ByCriterion(#[schemars(with = "Keyed<CriterionName, u8>")] Keyed<Criterion, u8>);

impl ByCriterion {
    /// `None` if there are no scores.
    fn scores(scores: impl Iterator<Item = (Criterion, Option<Score>)>) -> Option<Self> {
        let known: Keyed<_, _> =
            scores.filter_map(|(it, score)| Some((it, score?.get()))).collect();
        (!known.0.is_empty()).then_some(Self(known))
    }
}

struct ExplainPlan<S>(Rc<PlanTools<S>>);

#[derive(Deserialize, JsonSchema)]
struct Position {
    /// The `next_cursor` of the page before.
    cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Explained {
    weights: ByCriterion,
    order: Vec<Entry>,
    next_cursor: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Entry {
    program: ProgramName,
    group: Group,
    points: u8,
    reason: String,
    /// The scores in use. An unknown one is left out.
    scores: Option<ByCriterion>,
    #[schemars(with = "Option<Vec<CriterionName>>")]
    set_by_person: Option<Vec<Criterion>>,
    /// The proposed scores that wait for a person.
    proposed: Option<ByCriterion>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Group {
    MayQualify,
    Undecided,
}

impl<S: PlanSource> Tool for ExplainPlan<S> {
    type Input = Position;
    type Reply = Explained;

    fn definition(&self) -> Definition {
        Definition::new(
            "explain_plan",
            "Explain the household's plan",
            "Read the order of the programs on the household's handout, with the reason for each. The household weights value, speed and effort from 0 to 3. Each program has scores from 1 (worst) to 5 (best), and its points are the sum of weight times score. A score that is left out is unknown, and counts as 3. Programs that it may qualify for come before undecided ones. Those that it receives or seems not to qualify for are left out. Asks the agencies no question.",
        )
        .read_only()
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.exists()
    }

    async fn run(&self, call: &Call<'_>, input: Position) -> Result<Explained, Failure> {
        let (plan, order) = self.0.read(call).await?;
        page(&plan, &order, &call.findings(), input.cursor.as_deref())
    }
}

/// The places from the program that `cursor` names, as many as fit.
fn page(
    plan: &Plan,
    order: &[RankedProgram],
    findings: &Findings,
    cursor: Option<&str>,
) -> Result<Explained, Failure> {
    let start = match cursor {
        None | Some("") => Some(0),
        Some(cursor) => order.iter().position(|place| place.program == cursor),
    };
    let start = start.ok_or_else(bad_cursor)?;
    let longest_cursor = order.iter().map(|place| place.program.len()).max().unwrap_or(0);
    let room = LONGEST_REPLY.saturating_sub(HEADING + longest_cursor);
    let entries = fitting(order[start..].iter().map(|place| entry(plan, place, findings)), room);
    let weights = Criterion::ALL.map(|criterion| (criterion, plan.weight(criterion).factor()));
    Ok(Explained {
        weights: ByCriterion(weights.into_iter().collect()),
        next_cursor: order.get(start + entries.len()).map(|place| place.program.clone()),
        order: entries,
    })
}

fn entry(plan: &Plan, place: &RankedProgram, findings: &Findings) -> Entry {
    let ratings = || place.ratings.iter();
    let chosen: Vec<_> =
        ratings().filter(|it| it.chosen.is_some()).map(|it| it.criterion).collect();
    let proposed = |criterion| plan.proposal(&place.program, criterion).map(|it| it.score);
    Entry {
        program: ProgramName::new(&place.program),
        group: match place.advice {
            Advice::MayQualify => Group::MayQualify,
            _ => Group::Undecided,
        },
        points: place.points(),
        reason: place.reason().text(findings.rules().book(), findings.case().language),
        scores: ByCriterion::scores(ratings().map(|it| (it.criterion, it.score()))),
        set_by_person: (!chosen.is_empty()).then_some(chosen),
        proposed: ByCriterion::scores(ratings().map(|it| (it.criterion, proposed(it.criterion)))),
    }
}

struct ProposeScore<S>(Rc<PlanTools<S>>);

#[derive(Deserialize, JsonSchema)]
struct Suggestion {
    /// One of the programs that `explain_plan` lists.
    program: ProgramName,
    /// What the score is for: the yearly value, how soon a decision comes, or how easy it is to apply.
    #[schemars(with = "CriterionName")]
    criterion: Criterion,
    /// From 1, the worst for the household, to 5, the best. So 5 is the least effort.
    #[schemars(with = "u8", range(min = 1, max = 5))]
    score: Score,
    /// Why, with your source. The caseworker reads it as you write it.
    #[schemars(length(min = 1, max = LONGEST_REASON))]
    reason: String,
}

#[derive(Serialize, JsonSchema)]
struct Proposed {
    #[schemars(extend("const" = "proposed"))]
    status: &'static str,
    message: &'static str,
}

impl<S: PlanSource> Tool for ProposeScore<S> {
    type Input = Suggestion;
    type Reply = Proposed;

    fn definition(&self) -> Definition {
        Definition::new(
            "propose_score",
            "Propose a score",
            "Suggest a program's score for value, speed or effort in the household's plan, with your reason. It changes nothing unless the caseworker accepts it. Only one proposal can wait for each score.",
        )
        .may_fail_with(NOT_IN_PLAN)
        .may_fail_with(ALREADY_PROPOSED)
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.exists()
    }

    async fn run(&self, call: &Call<'_>, input: Suggestion) -> Result<Proposed, Failure> {
        let proposal = Proposal::new(input.program.0, input.criterion, input.score, input.reason);
        let (plan, order) = self.0.read(call).await?;
        if order.iter().all(|place| place.program != proposal.program) {
            return Err(Failure::new(
                NOT_IN_PLAN,
                "The plan does not order that program. Call explain_plan to see which it does.",
            ));
        }
        match plan.proposal(&proposal.program, proposal.criterion) {
            None => self.0.propose(&proposal).await?,
            Some(waiting) if *waiting == proposal => {}
            Some(_) => {
                return Err(Failure::new(
                    ALREADY_PROPOSED,
                    "Another proposal for that score is waiting. The caseworker must accept or dismiss it first.",
                ));
            }
        }
        Ok(Proposed {
            status: "proposed",
            message: "Nothing has changed yet. The caseworker decides on the Handout page.",
        })
    }
}
