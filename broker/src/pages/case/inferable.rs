//! All that an agency's answers give away together, under every release of the case.

use attest::{
    inference::{Band, bands_across_releases},
    question::Question,
    schema::Schema,
    text::Language::En,
};
use screening::ledger::{Crossing, Ledger};
use yew::prelude::*;

use super::band;

/// Ended releases count too: nobody can be made to forget their answers.
pub(super) fn inferable(ledger: &Ledger, schema: &Schema, asked: &[&Crossing]) -> Html {
    let same_release = |a: &&Crossing, b: &&Crossing| a.asked.release == b.asked.release;
    let releases: Vec<_> = asked.chunk_by(same_release).map(answers).collect();
    let mut facts: Vec<&Question> = Vec::new();
    for &(question, yes) in releases.iter().flatten() {
        let is_fact = schema.predicate(question).is_some_and(|predicate| predicate.fact);
        if yes && is_fact && !facts.contains(&question) {
            facts.push(question);
        }
    }
    let questions = ledger.released(&schema.agency);
    let limits = |band: &Band| -> Vec<i64> {
        questions.iter().filter_map(|question| band.limit_in(question)).collect()
    };
    let bands = bands_across_releases(schema, &releases);
    html! {
        <>
            for (index, each) in bands.iter().enumerate() {
                if index > 0 && bands[index - 1].has_quantity_of(each) {
                    <p>{"A later release answered otherwise, so this has changed:"}</p>
                }
                {band::picture(each, &limits(each))}
            }
            if !facts.is_empty() {
                <p>{"A yes to each of these is a fact in itself:"}</p>
                <ul>for question in &facts { <li>{schema.wording(question, En)}</li> }</ul>
            }
            if bands.is_empty() && facts.is_empty() { <p>{"Nothing beyond the answers above."}</p> }
        </>
    }
}

fn answers<'a>(crossings: &[&Crossing<'a>]) -> Vec<(&'a Question, bool)> {
    crossings.iter().filter_map(|it| Some((&it.asked.question, it.attested()?))).collect()
}
