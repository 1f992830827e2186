//! The checks around every call, whichever family its tool is from.

use screening::screener::{Store, Transport};
use serde_json::{Value, json};

use super::{Surface, SurfaceChange};
use crate::{
    Activity, Call, Cancellation, Definition, ErrorCode, Failure, LONGEST_REPLY, Verdict,
    arguments::Arguments, family::AnyTool, reply,
};

/// Who makes a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caller {
    Assistant,
    /// The page itself, which always means the open case.
    Page,
}

impl<T: Transport, S: Store> Surface<T, S> {
    /// Runs a tool, and logs exactly what the caller is given.
    pub(super) async fn answer(
        &self,
        tool: &str,
        input: &str,
        caller: Caller,
        cancellation: &Cancellation,
    ) -> String {
        let reply = self.run(tool, input, caller, cancellation).await;
        let output = reply::to_text(reply.unwrap_or_else(|failure| {
            if self.open.get() { failure } else { Failure::access_off() }.to_value()
        }));
        self.activity.record(Activity {
            at: self.screener.now(),
            tool: tool.to_owned(),
            input: input.chars().take(LONGEST_REPLY).collect(),
            output: output.clone(),
        });
        (self.listener)(SurfaceChange::Activity);
        output
    }

    async fn run(
        &self,
        name: &str,
        input: &str,
        caller: Caller,
        cancellation: &Cancellation,
    ) -> Result<Value, Failure> {
        let tool = self.find(name)?;
        let definition = &tool.definition;
        let arguments = Arguments::read(input, &definition.facade.input_schema, &self.book)?;
        let call =
            Call { host: self, cancellation, continues_in_review: definition.exists_in_review };
        call.check_running()?;
        if caller == Caller::Assistant {
            self.check_case(arguments.case_id(), definition)?;
        }

        let mut reply = tool.run(&call, arguments).await?;

        let is_cancellation =
            definition.reports_cancellation && reply["status"] == json!(Verdict::Cancelled);
        if !self.open.get() && !is_cancellation {
            return Err(Failure::access_off());
        }
        let case_id = self.screener.findings().case().id.clone();
        // The switch counts as noticed only now that the reply is leaving. Calls that the assistant
        // sent along with this one were written before it knew of the switch.
        if definition.introduces_case && caller == Caller::Assistant && !call.is_stopped() {
            self.switch.notice(&case_id);
        }
        reply["case_id"] = json!(case_id);
        Ok(reply)
    }

    /// The tool of this name, if it exists now.
    fn find(&self, name: &str) -> Result<&AnyTool, Failure> {
        let findings = self.screener.findings();
        let message = match self.tools.iter().find(|tool| tool.name() == name) {
            Some(tool) if self.offers(tool) => return Ok(tool),
            Some(_) if !findings.case().in_review => {
                "That tool does not exist now. List the tools again to see which do.".to_owned()
            }
            _ => {
                let remaining = self
                    .tools
                    .iter()
                    .filter(|tool| tool.definition.exists_in_review && tool.exists(&findings));
                let names: Vec<_> = remaining.map(AnyTool::name).collect();
                format!(
                    "That tool does not exist now. While a case is in review, only {} do.",
                    names.join(" and ")
                )
            }
        };
        Err(Failure::new(ErrorCode::UNAVAILABLE, message))
    }

    /// Refuses a call that may be meant for another household.
    fn check_case(&self, named: Option<&str>, tool: &Definition) -> Result<(), Failure> {
        let open = self.screener.findings().case().id.clone();
        match named {
            Some(named) if named == open.as_str() => {
                self.switch.notice(&open);
                Ok(())
            }
            Some(_) => Err(Failure::new(
                ErrorCode::WRONG_CASE,
                "Another case is open. Ask the caseworker to open the one you mean.",
            )),
            None if self.switch.is_unnoticed() && !tool.introduces_case => Err(Failure::new(
                ErrorCode::WRONG_CASE,
                "The caseworker has switched case, so nothing was done. Call get_case, and check that it is the household you mean before you go on.",
            )),
            None => Ok(()),
        }
    }
}
