//! What is printed: the release form, the notice of a withdrawal, and the household's handout.

mod form;
mod handout;
mod language;

use attest::{
    request::Terms,
    text::{Text, dollars},
};
use casework::{qr, settings::Settings};
use screening::{pack::Pack, site::Contact};
use yew::prelude::*;

pub(crate) use form::{PaperProps, ReleaseForm, WithdrawalNotice};
pub(crate) use handout::Handout;
pub(crate) use language::{language_of, use_catalog};

use crate::setup::setup;

/// Each declared number with its label.
pub(crate) fn declared<'a>(
    pack: &'a Pack,
    terms: &'a Terms,
) -> impl Iterator<Item = (&'a Text, String)> {
    pack.terms.iter().filter_map(|term| {
        let value = *terms.declared.get(&term.name)?;
        Some((&term.label, if term.dollars { dollars(value.into()) } else { value.to_string() }))
    })
}

/// Nothing if the link is too long for any QR code.
fn qr_code(link: &str, label: String) -> Html {
    let Some(qr::Picture { side, path }) = qr::draw(link) else { return Html::default() };
    html!(<svg class="qr" viewBox={format!("0 0 {side} {side}")} role="img" aria-label={label}><path d={path} /></svg>)
}

/// What the site calls the caseworker's office.
fn office_name() -> String {
    let site = &setup().site;
    if site.contact.name.is_empty() { &site.origin } else { &site.contact.name }.clone()
}

/// The office, and then the caseworker.
fn office(settings: &Settings) -> String {
    line(&[
        &office_name(),
        &ways_to_reach(&setup().site.contact),
        &settings.caseworker,
        &settings.phone,
    ])
}

fn ways_to_reach(contact: &Contact) -> String {
    line(&[&contact.address, &contact.phone, &contact.email])
}

/// The parts that are not empty.
fn line(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
