//! `flag_uncertain` and `request_review`: handing doubts, and then the case, to the caseworker.

use std::rc::Rc;

use schemars::JsonSchema;
use screening::case::Flag;
use serde::{Deserialize, Serialize};

use crate::{
    Call, Definition, ErrorCode, Failure, Family, NoArguments, ProgramName, Tool, Toolbox,
};

/// In characters.
const LONGEST_NOTE: usize = 300;
/// With more flags than this, the caseworker would miss the ones that matter.
const MOST_FLAGS: usize = 20;

pub(super) struct HandoverTools;

impl Family for HandoverTools {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(FlagUncertain);
        tools.add(RequestReview);
    }
}

struct FlagUncertain;

#[derive(Deserialize, JsonSchema)]
struct Doubt {
    /// The program that you are unsure about.
    program: ProgramName,
    /// What the caseworker should look at.
    #[schemars(length(min = 1, max = LONGEST_NOTE))]
    note: String,
}

#[derive(Serialize, JsonSchema)]
struct FlagReply {
    program: ProgramName,
    note: String,
    #[schemars(extend("const" = "assistant"))]
    flagged_by: &'static str,
}

impl Tool for FlagUncertain {
    type Input = Doubt;
    type Reply = FlagReply;

    fn definition(&self) -> Definition {
        Definition::new(
            "flag_uncertain",
            "Flag a doubt for the caseworker",
            "Leave the caseworker a short note about a program whose result you are unsure of. It is shown as yours and changes no outcome.",
        )
        .untrusted_content()
        .exists_in_review()
    }

    async fn run(
        &self,
        call: &Call<'_>,
        Doubt { program, note }: Doubt,
    ) -> Result<FlagReply, Failure> {
        let flag = Flag { program: program.0.clone(), note: note.clone(), at: call.now() };
        let is_kept = call.edit(|case| {
            if case
                .flags
                .iter()
                .any(|other| other.program == flag.program && other.note == flag.note)
            {
                return Ok(true);
            }
            let has_room = case.flags.len() < MOST_FLAGS;
            if has_room {
                case.flags.push(flag);
            }
            Ok(has_room)
        });
        if is_kept.await? {
            Ok(FlagReply { program, note, flagged_by: "assistant" })
        } else {
            Err(Failure::new(
                ErrorCode::TOO_MANY_FLAGS,
                format!("The case already has {MOST_FLAGS} flags. Use request_review."),
            ))
        }
    }
}

struct RequestReview;

#[derive(Serialize, JsonSchema)]
struct ReviewReply {
    #[schemars(extend("const" = false))]
    submitted: bool,
    #[schemars(extend("const" = "in_review"))]
    stage: &'static str,
    message: &'static str,
}

impl Tool for RequestReview {
    type Input = NoArguments;
    type Reply = ReviewReply;

    fn definition(&self) -> Definition {
        Definition::new(
            "request_review",
            "Hand the case over for review",
            "Hand the case to the caseworker for review when you have finished. This submits no application. Afterwards only get_case and flag_uncertain exist, until the caseworker reopens the case.",
        )
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<ReviewReply, Failure> {
        call.edit(|case| {
            case.in_review = true;
            Ok(())
        })
        .await?;
        call.stand_down();
        Ok(ReviewReply {
            submitted: false,
            stage: "in_review",
            message: "The caseworker will review the case. No application was submitted.",
        })
    }
}
