//! The checks on requests without paper. The invented household's requests are sealed under a key
//! that is made for the test, which no agency has agreed to.

use std::{error::Error, rc::Rc, slice};

use attest::{
    inbox::Failure,
    inbox_key::InboxSecret,
    keys::{KeySet, SigningKey},
    sealed::{SealError, SealedRequest},
    submission::{Identity, Mark, Role, Signature, SignedForm, Submission},
    text::counted,
};
use casework::folder::Holder;
use futures_util::future::join_all;
use screening::site::Agency;
use ui::later::{Job, NotLoaded};
use wasm_split_helpers::wasm_split;

use super::{
    planted::{self, CASEWORKER, VALUES},
    report::{Check, Finding},
};
use crate::{setup::setup, state::OpenCase};

const SEALED: &str = "A sealed request holds no name";
const NO_INBOX: Finding = Finding::Skipped("This agency has no inbox.");

/// One check of the sealing, and one for each agency.
pub(super) async fn check(case: &Rc<OpenCase>) -> Vec<Check> {
    let checks = async { start(case.clone()).await?.await }.await;
    checks.unwrap_or_else(|error| vec![Check::new(SEALED, Finding::stopped(error))])
}

#[allow(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]
#[wasm_split(paperwork, fallible)]
fn start(case: Rc<OpenCase>) -> Result<Job<Vec<Check>>, NotLoaded> {
    Ok(Box::pin(async move { checks(&case).await }))
}

async fn checks(case: &OpenCase) -> Result<Vec<Check>, Box<dyn Error>> {
    let (setup, key) = (setup(), SigningKey::generate(1, &mut web::rng()));
    let needed = case.folder().case.agencies(&case.book);
    let agencies: Vec<_> = needed.into_iter().filter_map(|name| setup.agency(name)).collect();
    let sealed = agencies.iter().map(|agency| seal(case, &agency.schema.agency, &key));
    let sealed = sealed.collect::<Result<Vec<_>, _>>()?;

    let leak = sealed.iter().find_map(|it| planted::find(&[VALUES, &[CASEWORKER]], it.as_bytes()));
    let sealing = Finding::unless(
        leak.map(|value| format!("A host could read “{value}” in it.")),
        format!(
            "{} opened whole with the right key. Sealed, none shows a name or the birth date.",
            counted(sealed.len(), "invented request")
        ),
    );
    let inboxes = agencies.iter().zip(&sealed).map(async |(agency, request)| {
        let title = &agency.schema.title.en;
        let claim = format!("{title}'s inbox refuses a request that the office did not sign");
        Check::new(&claim, send(agency, request).await)
    });
    Ok([vec![Check::new(SEALED, sealing)], join_all(inboxes).await].concat())
}

/// A signed form for `agency`. `key` stands for both the office's and the agency's.
fn seal(case: &OpenCase, agency: &str, key: &SigningKey) -> Result<SealedRequest, Box<dyn Error>> {
    let (mut folder, now) = (case.folder().clone(), web::now());
    folder.request(&case.book, agency, Holder::Applicant, now, &mut web::rng())?;
    let request = folder.case.requests.remove(agency).ok_or("no request was made.")?.ticket.request;
    let name = &case.applicant.name;
    let signature = Signature::new(Role::Applicant, name, Mark::Typed(name.clone()));
    let form = SignedForm::new("A self-test.".into(), "en", vec![signature], now, CASEWORKER);
    let submission = Submission::new(request, Identity::new(name, case.applicant.birth_date), form);

    let secret = InboxSecret::of(key);
    let sealed = SealedRequest::seal(&submission, secret.public(), key, &mut web::rng())?;
    // Finding no name in it means something only if the name is there.
    let opened = sealed.verify(agency, &KeySet::of(key), now)?.open(slice::from_ref(&secret))?;
    if opened == submission { Ok(sealed) } else { Err(SealError::Damaged.into()) }
}

async fn send(agency: &Agency, request: &SealedRequest) -> Finding {
    if web::inbox::offer(&agency.origin).await.is_some_and(|offer| !offer.has_inbox()) {
        return NO_INBOX;
    }
    match web::inbox::send(&agency.origin, request).await {
        Ok(_) => Finding::Failed("Its host took a request that a stranger signed.".into()),
        Err(Failure::Refused(reason)) if reason.contains(&SealError::OtherBroker.to_string()) => {
            Finding::Passed(reason)
        }
        Err(Failure::NoUploads) => NO_INBOX,
        Err(_) => Finding::Skipped("Its host could not be reached, or gave another reason."),
    }
}
