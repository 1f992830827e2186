//! The cover and the brief, as paragraphs to be typeset.

use attest::text::counted;
use locker::brief::{Brief, Item};
use redaction::typeset::Style;

use crate::Basis;

/// `brief` has its quotations, unlike that of `basis`.
pub(crate) fn paragraphs(applicant: &str, basis: &Basis, brief: &Brief) -> Vec<(Style, String)> {
    let mut paragraphs = cover(applicant, basis);
    if basis.draft.with_brief {
        paragraphs.push((Style::Title, brief.title.clone()));
        for section in &brief.sections {
            paragraphs.push((Style::Heading, section.title.into()));
            if !section.summary.is_empty() {
                paragraphs.push((Style::Body, section.summary.clone()));
            }
            for Item { text, details, .. } in &section.items {
                paragraphs.push((Style::Item, text.clone()));
                paragraphs.extend(details.iter().map(|detail| (Style::Detail, detail.clone())));
            }
        }
    }
    paragraphs
}

fn cover(applicant: &str, Basis { draft, documents, brief }: &Basis) -> Vec<(Style, String)> {
    let mut cover = vec![
        (Style::Title, "Case packet".to_owned()),
        (Style::Body, format!("Applicant: {applicant}")),
        (Style::Body, format!("This copy is for {}.", draft.preset.recipient())),
        (Style::Body, brief.introduction.clone()),
        (Style::Heading, "Outcomes".into()),
    ];
    // What an outcome rests on tells of income and health, so that is for the brief alone.
    for Item { text, details, .. } in brief.outcomes() {
        cover.push((Style::Item, text.clone()));
        let provisional = details.iter().filter(|detail| detail.starts_with(Brief::PROVISIONAL));
        cover.extend(provisional.map(|detail| (Style::Detail, detail.clone())));
    }

    let mut parts = Vec::from_iter(draft.with_brief.then(|| "The case brief".to_owned()));
    parts.extend(
        documents.iter().map(|it| format!("{}, {}", it.title(), counted(it.pages, "page"))),
    );
    if draft.with_receipt {
        parts.push(
            "The receipt, attached as a file. Anyone can check it against the agencies' keys."
                .into(),
        );
    }
    if !parts.is_empty() {
        cover.push((Style::Heading, "In this packet".into()));
        cover.extend(parts.into_iter().map(|part| (Style::Item, part)));
    }
    cover.extend([
        (Style::Heading, "About the black boxes".into()),
        (Style::Body, "Each one marks something that was removed. Nothing lies under it.".into()),
    ]);
    cover
}
