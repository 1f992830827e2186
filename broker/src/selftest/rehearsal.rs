//! A case that the demonstration makes for the self-test alone, so that a release can really be
//! withdrawn without disturbing a sample.

use std::{error::Error, rc::Rc};

use attest::{encoding::from_json, text::counted, watch::FRESH_MS};
use casework::{applicant::Applicant, folder::Folder};
use screening::{
    findings::Reason,
    site::{REHEARSAL_PATH, Sample},
};

use super::report::Finding;
use crate::{
    assistant::give_access,
    setup::setup,
    state::{OpenCase, Workbench},
};

/// It is only ever in memory, so nothing is left behind however the test ends. Dropping it closes it.
pub(super) struct Rehearsal {
    pub case: Rc<OpenCase>,
}

impl Rehearsal {
    pub(super) async fn open(workbench: &Rc<Workbench>) -> Result<Self, Box<dyn Error>> {
        let response =
            web::fetch::put(REHEARSAL_PATH, &[]).await.ok_or("The demonstration has stopped.")?;
        let Sample { case, name, birth_date } = from_json(&response.body)?;
        let folder = Folder::new(Applicant::named(&name, birth_date), case, web::now());
        let (writer, ledger) = workbench.store.scratch(folder).await?;
        // The frames follow one case at a time.
        workbench.current.close();
        let case = OpenCase::start(&workbench.agencies, &workbench.team, writer, ledger)?;
        give_access(&case);
        Ok(Self { case })
    }
}

impl Drop for Rehearsal {
    fn drop(&mut self) {
        self.case.close();
    }
}

pub(super) async fn withdrawal(case: Option<&OpenCase>) -> Finding {
    let Some(case) = case else {
        return Finding::Skipped("Only the demonstration may withdraw a release for a test.");
    };
    let (setup, agencies) = (setup(), case.screener.transport().agencies());
    // The agency that gave the last answer is one that some outcome needed.
    let last = case
        .findings()
        .ledger()
        .crossings()
        .iter()
        .rfind(|crossing| crossing.attested().is_some())
        .map(|crossing| crossing.asked.agency.clone());
    let Some(agency) = last.and_then(|name| setup.agency(&name)) else {
        return Finding::Skipped("No agency has answered.");
    };
    let (name, title) = (&agency.schema.agency, &agency.schema.title.en);
    let tools = async || {
        agencies.every_tool().await.iter().filter(|(origin, _)| *origin == agency.origin).count()
    };

    let before = tools().await;
    if web::fetch::put(&format!("{REHEARSAL_PATH}/{}/{name}", case.id), &[])
        .await
        .is_none_or(|response| response.status != 204)
    {
        return Finding::Failed(format!("{title} could not publish the withdrawal."));
    }
    // This is the promise: by now the frame must have noticed, or it must look before it answers.
    web::Sleep::new(FRESH_MS.try_into().unwrap_or(u32::MAX)).await;
    case.screen().await;
    let (after, findings) = (tools().await, case.findings());
    let unsettled = findings
        .results()
        .iter()
        .filter(|result| result.reason() == Some(Reason::Withdrawn))
        .count();
    let answers = findings.answers().filter(|answer| answer.envelope().agency == *name).count();
    let seen = format!(
        "{title} went from {} to {after}, {} remained, and {} turned indeterminate.",
        counted(before, "tool"),
        counted(answers, "answer"),
        counted(unsettled, "program")
    );
    if before == 0 || after > 0 || answers > 0 {
        Finding::Failed(seen)
    } else if unsettled == 0 {
        Finding::Skipped("The tools and answers went, but the other agencies settle every program.")
    } else {
        Finding::Passed(seen)
    }
}
