//! Scores the detector on presidio-research's `synth_dataset_v2.json`. See docs/personal-data.md.
//!
//! `score FILE even` takes the sentences of the even-numbered templates, on which the rules were
//! developed, and lists each mistake. `score FILE odd` takes the others, and gives only figures.

use std::{env, fs, ops::Range};

use anyhow::{Context, Result, bail};
use pagetext::Page;
use redaction::detect::{Detector, Kind};
use serde::Deserialize;

/// Each kind that is scored, and the data set's name for it.
const KINDS: [(Kind, &str); 6] = [
    (Kind::Person, "PERSON"),
    (Kind::Address, "STREET_ADDRESS"),
    (Kind::Card, "CREDIT_CARD"),
    (Kind::Phone, "PHONE_NUMBER"),
    (Kind::Email, "EMAIL_ADDRESS"),
    (Kind::Ssn, "US_SSN"),
];

#[derive(Deserialize)]
struct Sentence {
    full_text: String,
    spans: Vec<Span>,
    template_id: u32,
}

/// A labelled value. Its positions count characters.
#[derive(Deserialize)]
struct Span {
    entity_type: String,
    start_position: usize,
    end_position: usize,
}

#[derive(Default)]
struct Score {
    labelled: u32,
    /// Labelled values that a finding of the same kind overlaps.
    found: u32,
    /// Labelled values whose every letter and digit is in a personal finding of any kind.
    covered: u32,
    findings: u32,
    /// Findings that overlap a labelled value of the same kind.
    right: u32,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (path, parity) = match &arguments[..] {
        [path, half] if half == "even" => (path, 0),
        [path, half] if half == "odd" => (path, 1),
        _ => bail!("Give the path of synth_dataset_v2.json, and then `even` or `odd`."),
    };
    let json = fs::read_to_string(path).with_context(|| format!("{path} cannot be read"))?;
    let mut sentences: Vec<Sentence> = serde_json::from_str(&json)?;
    sentences.retain(|sentence| sentence.template_id % 2 == parity);

    let mut scores = KINDS.map(|_| Score::default());
    let mut mistakes = Vec::new();
    for sentence in &sentences {
        score(sentence, &mut scores, &mut mistakes);
    }
    if parity == 0 {
        println!("{}", mistakes.join("\n"));
    }
    println!(
        "{} sentences\nkind     labelled  recall  covered  findings  precision",
        sentences.len()
    );
    let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole);
    for ((kind, _), Score { labelled, found, covered, findings, right }) in KINDS.iter().zip(scores)
    {
        println!(
            "{:8} {labelled:8} {:6.1}% {:7.1}% {findings:9} {:9.1}%",
            kind.name(),
            percent(found, labelled),
            percent(covered, labelled),
            percent(right, findings),
        );
    }
    Ok(())
}

fn score(sentence: &Sentence, scores: &mut [Score], mistakes: &mut Vec<String>) {
    let text = &sentence.full_text;
    let findings = Detector::new().find(&Page::typed(text));
    let byte = |position| text.char_indices().nth(position).map_or(text.len(), |(at, _)| at);
    let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    let is_removed = |at| findings.iter().any(|f| f.kind.is_personal() && f.bytes.contains(&at));
    for ((kind, label), score) in KINDS.iter().zip(scores) {
        let spans = sentence.spans.iter().filter(|span| span.entity_type == *label);
        let values: Vec<_> = spans.map(|s| byte(s.start_position)..byte(s.end_position)).collect();
        let of_kind = || findings.iter().filter(|finding| finding.kind == *kind);
        let mut note = |what: &str, bytes: &Range<usize>| {
            mistakes.push(format!(
                "{what} {}: {:?} in {text:?}",
                kind.name(),
                &text[bytes.clone()]
            ));
        };
        for value in &values {
            let is_found = of_kind().any(|finding| overlap(&finding.bytes, value));
            let mut letters =
                text[value.clone()].char_indices().filter(|(_, c)| c.is_alphanumeric());
            let is_covered = letters.all(|(at, _)| is_removed(value.start + at));
            score.labelled += 1;
            score.found += u32::from(is_found);
            score.covered += u32::from(is_covered);
            if !is_found || !is_covered {
                note(if is_found { "partial" } else { "missed" }, value);
            }
        }
        for finding in of_kind() {
            let is_right = values.iter().any(|value| overlap(&finding.bytes, value));
            score.findings += 1;
            score.right += u32::from(is_right);
            if !is_right {
                note("false", &finding.bytes);
            }
        }
    }
}
