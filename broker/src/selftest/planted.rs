//! The invented household, whose values the checks look for where they must not be.

/// A one-page PDF with [`WORDS`], the applicant's name, [`SSN`] and a phone number.
pub(super) const LEASE: &[u8] = include_bytes!("lease.pdf");

pub(super) const APPLICANT: &str = "Zephyra Quillfeather";
pub(super) const BIRTH_DATE: &str = "1983-04-17";
pub(super) const SSN: &str = "219-09-9999";
pub(super) const CASEWORKER: &str = "Lindiwe";

/// The lease's ordinary words that no tool has a reason of its own to use.
pub(super) const WORDS: &[&str] = &["marmoset", "veranda"];
/// The household's personal data.
pub(super) const VALUES: &[&str] = &["Zephyra", "Quillfeather", BIRTH_DATE, SSN, "555-0199"];

/// The first of `planted` that is among `bytes`, in either letter case.
pub(super) fn find(planted: &[&[&'static str]], bytes: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    planted.concat().into_iter().find(|value| text.contains(&value.to_ascii_lowercase()))
}
