//! Has one worker write the packet, and another verify it.

use std::{error::Error, rc::Rc};

use js_sys::Uint8Array;
use packet::{Contents, Made};
use redaction::{proof::Report, worker::RedactionRequest};

use super::state::PacketState;
use crate::{
    documents::{
        models,
        reader::{ReadError, Reader},
        readings,
    },
    state::OpenCase,
};

pub(super) async fn write(case: &OpenCase, contents: Rc<Contents>) -> Result<Made, Box<dyn Error>> {
    show_progress(case, "Making", 0, &contents);
    let mut worker = Reader::start().await.map_err(failed_at("The packet"))?;
    let mut unseen_words = 0;
    for (index, page) in contents.pages.iter().enumerate() {
        show_progress(case, "Making", index, &contents);
        let source = contents.source(index);
        let title = source.map_or("The cover".into(), |(document, _)| document.title());
        if let Some((document, _)) = source.filter(|(_, place)| place.page == 1) {
            let password = readings::load(case, document).await?.reading.password.clone();
            let file = readings::file(case, document).await?;
            worker.switch_to(&file, password).await.map_err(failed_at(&title))?;
        }
        let request = RedactionRequest::AddPage {
            page: page.redacted(),
            original: source.map(|(_, place)| place.page - 1),
            in_grey: contents.basis.draft.in_grey,
        };
        unseen_words += worker.redact::<usize>(&request, &[]).await.map_err(failed_at(&title))?.0;
    }
    let request = RedactionRequest::Finish { attachment: contents.attachment.clone() };
    let ((), file) = worker.redact(&request, &[]).await.map_err(failed_at("The packet"))?;
    Ok(Made::new(contents, Uint8Array::new(&file).to_vec(), unseen_words))
}

pub(super) async fn verify(case: &OpenCase, made: &Made) -> Result<Report, Box<dyn Error>> {
    let failed = failed_at("The packet");
    show_progress(case, "Verifying", 0, &made.contents);
    let mut worker = Reader::start().await.map_err(&failed)?;
    // Without the models, the report says that the pixels were not checked.
    if let Some(models) = models::download().await {
        worker.load_models(&models).await.map_err(&failed)?;
    }
    let request = RedactionRequest::StartVerifying(made.contents.expectations.clone());
    let file = Uint8Array::from(&made.bytes[..]).buffer();
    worker.redact::<()>(&request, &[file.into()]).await.map_err(&failed)?;
    for index in 0..made.contents.pages.len() {
        show_progress(case, "Verifying", index, &made.contents);
        worker.redact::<()>(&RedactionRequest::VerifyPage, &[]).await.map_err(&failed)?;
    }
    Ok(worker.redact(&RedactionRequest::FinishVerifying, &[]).await.map_err(&failed)?.0)
}

fn show_progress(case: &OpenCase, verb: &str, done: usize, contents: &Contents) {
    let pages = contents.pages.len();
    #[expect(clippy::cast_precision_loss, reason = "there are few pages")]
    let fraction = done as f64 / pages as f64;
    let label = format!("{verb} the packet, page {} of {pages}", done + 1);
    case.feature::<PacketState>().progress.set(Some((label, fraction)));
}

/// The reader's messages follow a file's name and a colon.
fn failed_at(title: &str) -> impl Fn(ReadError) -> String {
    move |error| format!("{title}: {error}")
}
