//! The detector's behaviour and the marks, on invented text.

mod addresses;
mod any_text;
mod known;
mod marks;
mod numbers;
mod people;
mod words;

use pagetext::Page;
use redaction::detect::{Detector, Kind};

/// The text of each finding of one kind.
fn found_by<'a>(detector: &Detector, kind: Kind, text: &'a str) -> Vec<&'a str> {
    let findings = detector.find(&Page::typed(text)).into_iter();
    findings.filter(|finding| finding.kind == kind).map(|finding| &text[finding.bytes]).collect()
}

/// Checks that each text has findings of this kind just where it has «marks».
#[track_caller]
fn assert_marked_by(detector: &Detector, kind: Kind, texts: &[&str]) {
    let mut wrong = Vec::new();
    for marked in texts {
        let expected: Vec<&str> = marked.split(['«', '»']).skip(1).step_by(2).collect();
        let text = marked.replace(['«', '»'], "");
        let found = found_by(detector, kind, &text);
        if found != expected {
            wrong.push(format!("{marked:?} gave {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn assert_marked(kind: Kind, texts: &[&str]) {
    assert_marked_by(&Detector::new(), kind, texts);
}
