//! The checks on packets: one is made of the invented lease, and then one that keeps a value which
//! the verifier is told was removed.

use std::{error::Error, rc::Rc};

use attest::text::counted;
use js_sys::Uint8Array;
use redaction::{
    detect::Kind,
    proof::{Expectations, Fault, Report, VerifiedPacket},
    worker::RedactionRequest,
};
use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;

use super::{
    documents::{draft, read},
    planted::{self, VALUES, WORDS},
    report::{Check, Finding},
};
use crate::{
    documents::reader::{ReadError, Reader},
    packets,
    state::OpenCase,
};

/// The case must have the lease by now.
pub(super) async fn check(case: &Rc<OpenCase>) -> [Check; 2] {
    let [honest, leaky] = Finding::or_stopped(async { start(case.clone()).await?.await }.await);
    [
        Check::new("A packet is verified, and holds no personal data", honest),
        Check::new("The verifier refuses a packet that holds a removed value", leaky),
    ]
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(documents, fallible)]
fn start(case: Rc<OpenCase>) -> Result<Job<[Finding; 2]>, NotLoaded> {
    Ok(Box::pin(async move { findings(&case).await }))
}

async fn findings(case: &Rc<OpenCase>) -> Result<[Finding; 2], Box<dyn Error>> {
    let lease = case.locker().documents.first().ok_or("the lease was not read.")?.file;
    let (packet, mut draft) = (packets::packet(case), draft(lease));
    packet.set_draft(Some(draft.clone()));
    let honest = packet.make().await?;
    draft.choices.set_kind(Kind::Ssn, false);
    packet.set_draft(Some(draft));
    let leaky = packet.make().await?;

    let (mut worker, expected) = (Reader::start().await?, &honest.contents.expectations);
    let pages = read(&mut worker, &honest.bytes).await?.pages;
    let text: String = pages.iter().map(|page| page.text.as_str()).collect();
    let leak = planted::find(&[VALUES], &[text.as_bytes(), &honest.bytes].concat());
    let honest = match (leak, verify(&mut worker, &honest.bytes, expected).await?) {
        (Some(value), _) => Finding::Failed(format!("The packet holds “{value}”.")),
        (None, Err(report)) => Finding::Failed(format!("It was refused. {}", first_fault(&report))),
        (None, Ok(_)) if planted::find(&[WORDS], text.as_bytes()).is_none() => {
            Finding::Failed("The packet has lost the lease's ordinary words too.".into())
        }
        (None, Ok(_)) => Finding::Passed(format!(
            "Its {} passed the verifier, without OCR. Read again, they have the lease's ordinary words and no planted value.",
            counted(pages.len(), "page")
        )),
    };
    let leaky = match verify(&mut worker, &leaky.bytes, expected).await? {
        Err(report) if report.faults.iter().any(|it| matches!(it, Fault::Leak { .. })) => {
            Finding::Passed(format!("An invented one was refused. {}", first_fault(&report)))
        }
        _ => Finding::Failed("The verifier missed a Social Security number.".into()),
    };
    Ok([honest, leaky])
}

/// As the Packet page verifies, but without OCR, whose models are a long download.
async fn verify(
    worker: &mut Reader,
    file: &[u8],
    expected: &Expectations,
) -> Result<Result<VerifiedPacket, Report>, ReadError> {
    let start = RedactionRequest::StartVerifying(expected.clone());
    worker.redact::<()>(&start, &[Uint8Array::from(file).buffer().into()]).await?;
    for _ in &expected.pages {
        worker.redact::<()>(&RedactionRequest::VerifyPage, &[]).await?;
    }
    let (report, _) = worker.redact(&RedactionRequest::FinishVerifying, &[]).await?;
    Ok(VerifiedPacket::new(file.to_vec(), report))
}

fn first_fault(report: &Report) -> String {
    report.faults.first().map(Fault::to_string).unwrap_or_default()
}
