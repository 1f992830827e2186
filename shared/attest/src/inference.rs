//! What several answers reveal together: the band that a quantity lies in.

use crate::{
    question::{Argument, Question},
    schema::{Parameter, Schema},
    text::Language,
};

/// The range that answers leave for a quantity such as annual income.
#[derive(Debug, Clone, PartialEq)]
pub struct Band<'a> {
    parameter: &'a Parameter,
    /// The largest limit that got a no.
    pub above: Option<i64>,
    /// The smallest limit that got a yes.
    pub at_most: Option<i64>,
}

impl Band<'_> {
    /// What is bounded, such as "Annual income".
    pub fn quantity(&self, language: Language) -> &str {
        self.parameter.limits.as_ref().map_or("", |text| text.get(language))
    }

    /// A bound as people write it, such as "$43,280".
    pub fn bound(&self, value: i64, language: Language) -> String {
        self.parameter.word(&Argument::Whole(value), language)
    }

    /// "Annual income: more than $43,280 and at most $70,073"
    pub fn describe(&self, language: Language) -> String {
        let (above, and, at_most) = match language {
            Language::En => ("more than", " and ", "at most"),
            Language::Es => ("más de", " y ", "como máximo"),
        };
        let phrase = |(words, value): (&str, Option<i64>)| {
            Some(format!("{words} {}", self.bound(value?, language)))
        };
        let bounds: Vec<_> =
            [(above, self.above), (at_most, self.at_most)].into_iter().filter_map(phrase).collect();
        format!("{}: {}", self.quantity(language), bounds.join(and))
    }
}

/// One band for each quantity that `answers` bound. Questions that differ in another argument,
/// such as the tax year, are about different quantities.
pub fn bands<'a, 'q>(
    schema: &'a Schema,
    answers: impl IntoIterator<Item = (&'q Question, bool)>,
) -> Vec<Band<'a>> {
    let mut bands: Vec<(Question, Band)> = Vec::new();
    for (question, yes) in answers {
        let Some(predicate) = schema.predicate(question) else { continue };
        let Some(position) =
            predicate.parameters.iter().position(|parameter| parameter.limits.is_some())
        else {
            continue;
        };
        let mut subject = question.clone();
        let Argument::Whole(limit) = subject.arguments.remove(position) else { continue };
        let index = bands.iter().position(|(other, _)| *other == subject).unwrap_or_else(|| {
            bands.push((
                subject,
                Band { parameter: &predicate.parameters[position], above: None, at_most: None },
            ));
            bands.len() - 1
        });
        let band = &mut bands[index].1;
        if yes {
            band.at_most = Some(band.at_most.map_or(limit, |bound| bound.min(limit)));
        } else {
            band.above = band.above.max(Some(limit));
        }
    }
    bands.into_iter().map(|(_, band)| band).collect()
}
