//! What is printed: the release form, the household's copy of one that it signed on screen, the
//! notice of a withdrawal, and the handout.

mod copy;
mod form;
mod handout;
mod language;

use std::rc::Rc;

use attest::withdrawal::HouseholdSecret;
pub(crate) use casework::paperless::declared;
use casework::{
    paperless::{RequestingOffice, line, ways_to_reach},
    qr,
    settings::Settings,
};
use wording::{Message, Wording};
use yew::prelude::*;

pub(crate) use copy::{SignedCopy, strokes};
pub(crate) use form::{PaperProps, ReleaseForm, WithdrawalNotice, form_on_screen};
pub(crate) use handout::Handout;
pub(crate) use language::{Download, language_of, use_catalog, use_language};

use crate::{
    labels::local_day,
    setup::{Setup, setup},
    state::OpenCase,
};

/// The office as forms name it. Its contact ends with the caseworker's.
pub(crate) fn office<'a>(setup: &'a Setup, settings: &Settings) -> RequestingOffice<'a> {
    let (site, contact) = (&setup.site, &setup.site.contact);
    let name = if contact.name.is_empty() { &site.origin } else { &contact.name };
    RequestingOffice {
        name: name.clone(),
        contact: line(&[name, &ways_to_reach(contact), &settings.caseworker, &settings.phone]),
        additions: &setup.wording.form,
        today: web::today(),
        local_day,
    }
}

/// Nothing if the link is too long for any QR code.
fn qr_code(link: &str, label: String) -> Html {
    let Some(qr::Picture { side, path }) = qr::draw(link) else { return Html::default() };
    html!(<svg class="qr" viewBox={format!("0 0 {side} {side}")} role="img" aria-label={label}><path d={path} /></svg>)
}

/// Stands in the link of a case that has no secret. It is kept, so that the QR code stays the same.
#[hook]
fn use_spare_secret() -> Rc<HouseholdSecret> {
    use_memo((), |()| HouseholdSecret::generate(&mut web::rng()))
}

/// `beside`, with the way to the household's own page if any request stands.
fn with_own_page(case: &OpenCase, words: Wording, spare: &HouseholdSecret, beside: Html) -> Html {
    let link = case.writer().paperless(|it| it.link(words.catalog.tag().as_str(), spare));
    let Some(link) = link.map(|link| link.url(&setup().site.origin)) else { return beside };
    html! {
        <div class="own-page">
            <div>
                {beside}
                <p>{words.get(Message::HouseholdScan)}</p>
                <p class="no-print"><a href={link.clone()} target="_blank" rel="noreferrer">{words.get(Message::HouseholdTitle)}</a></p>
            </div>
            {qr_code(&link, words.get(Message::HouseholdQrCode).to_owned())}
        </div>
    }
}
