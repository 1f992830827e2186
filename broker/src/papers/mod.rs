//! What is printed: the release form, the notice of a withdrawal, and the household's handout.

mod form;
mod handout;

use attest::{
    request::Terms,
    text::{Text, dollars},
};
use casework::settings::Settings;
use screening::{pack::Pack, site::Contact};

pub(crate) use form::{PaperProps, ReleaseForm, WithdrawalNotice};
pub(crate) use handout::Handout;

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
