//! What several answers reveal together: the band that a quantity lies in.

use crate::{
    expression::{ANY_WHERE, Node, Operator},
    question::{Argument, Question},
    schema::{Parameter, Predicate, Schema},
    text::{Language, Text},
};

/// The range that answers leave for a quantity such as annual income.
#[derive(Debug, Clone, PartialEq)]
pub struct Band<'a> {
    threshold: Threshold<'a>,
    /// The question without its limit. Answers with the same subject bound the same quantity.
    subject: Question,
    /// The lower bound. For "at most" questions, the largest limit that got a no.
    pub above: Option<i64>,
    /// The upper bound. For "at most" questions, the smallest limit that got a yes.
    pub at_most: Option<i64>,
}

/// How a predicate compares a quantity with one of its parameters.
#[derive(Debug, Clone, PartialEq)]
struct Threshold<'a> {
    position: usize,
    parameter: &'a Parameter,
    quantity: Text,
    /// A yes means `quantity <operator> limit`.
    operator: Operator,
}

impl Band<'_> {
    /// What is bounded, such as "Annual income".
    pub fn quantity(&self, language: Language) -> &str {
        self.threshold.quantity.get(language)
    }

    /// A bound as people write it, such as "$43,280".
    pub fn bound(&self, value: i64, language: Language) -> String {
        self.threshold.parameter.word(&Argument::Whole(value), language)
    }

    /// "Annual income: more than $43,280 and at most $70,073"
    pub fn describe(&self, language: Language) -> String {
        let includes_lower = matches!(self.threshold.operator, Operator::AtLeast | Operator::Less);
        let (lower, and, upper) = match (language, includes_lower) {
            (Language::En, false) => ("more than", " and ", "at most"),
            (Language::En, true) => ("at least", " and ", "less than"),
            (Language::Es, false) => ("más de", " y ", "como máximo"),
            (Language::Es, true) => ("al menos", " y ", "menos de"),
        };
        let phrase = |(words, value): (&str, Option<i64>)| {
            Some(format!("{words} {}", self.bound(value?, language)))
        };
        let bounds: Vec<_> =
            [(lower, self.above), (upper, self.at_most)].into_iter().filter_map(phrase).collect();
        format!("{}: {}", self.quantity(language), bounds.join(and))
    }

    /// The limit that `question` asks about, if it is a question about this band's quantity.
    pub fn limit_in(&self, question: &Question) -> Option<i64> {
        let (subject, limit) = split(question, self.threshold.position)?;
        (subject == self.subject).then_some(limit)
    }

    /// Whether `other` bounds the same quantity.
    pub fn has_quantity_of(&self, other: &Self) -> bool {
        self.subject == other.subject
    }

    /// The range that both bands leave. It may be empty.
    fn intersection(&self, other: &Self) -> Self {
        let above = self.above.max(other.above);
        let at_most = self.at_most.into_iter().chain(other.at_most).min();
        Self { above, at_most, ..self.clone() }
    }

    fn is_empty(&self) -> bool {
        self.above.zip(self.at_most).is_some_and(|(lower, upper)| lower >= upper)
    }
}

/// One band for each quantity that `answers` bound, among those that the schema names with
/// `limits`. Questions that differ in another argument, such as the tax year, are about different
/// quantities.
pub fn bands<'a, 'q>(
    schema: &'a Schema,
    answers: impl IntoIterator<Item = (&'q Question, bool)>,
) -> Vec<Band<'a>> {
    let mut bands = all_bands(schema, answers);
    bands.retain(|band| band.threshold.parameter.limits.is_some());
    bands
}

/// Like [`bands`], for every quantity that a predicate compares with a parameter, in either
/// direction: "at least" questions too.
pub fn all_bands<'a, 'q>(
    schema: &'a Schema,
    answers: impl IntoIterator<Item = (&'q Question, bool)>,
) -> Vec<Band<'a>> {
    let mut bands: Vec<Band> = Vec::new();
    for new in answers.into_iter().filter_map(|(question, yes)| band_of(schema, question, yes)) {
        match bands.iter_mut().find(|band| band.has_quantity_of(&new)) {
            Some(band) => *band = band.intersection(&new),
            None => bands.push(new),
        }
    }
    bands
}

/// What the answers under several releases, oldest first, reveal together. A later release narrows
/// a quantity's band. If it contradicts the band, the record has changed, and the quantity gets a
/// further band.
pub fn bands_across_releases<'a>(
    schema: &'a Schema,
    releases: &[Vec<(&Question, bool)>],
) -> Vec<Band<'a>> {
    let mut bands: Vec<Band> = Vec::new();
    for new in releases.iter().flat_map(|answers| all_bands(schema, answers.iter().copied())) {
        match bands.iter().rposition(|band| band.has_quantity_of(&new)) {
            Some(last) if bands[last].intersection(&new).is_empty() => bands.insert(last + 1, new),
            Some(last) => bands[last] = bands[last].intersection(&new),
            None => bands.push(new),
        }
    }
    bands
}

/// The band that one answer leaves.
fn band_of<'a>(schema: &'a Schema, question: &Question, yes: bool) -> Option<Band<'a>> {
    let predicate = schema.predicate(question)?;
    let threshold = named_limit(predicate).or_else(|| comparison(schema, predicate))?;
    let (subject, limit) = split(question, threshold.position)?;
    let is_upper = yes == matches!(threshold.operator, Operator::AtMost | Operator::Less);
    let above = (!is_upper).then_some(limit);
    let at_most = is_upper.then_some(limit);
    Some(Band { threshold, subject, above, at_most })
}

/// `question` without its argument at `position`, and that argument if it is a number.
fn split(question: &Question, position: usize) -> Option<(Question, i64)> {
    let &Argument::Whole(limit) = question.arguments.get(position)? else { return None };
    let mut subject = question.clone();
    subject.arguments.remove(position);
    Some((subject, limit))
}

/// The upper limit that the schema declares with `limits`.
fn named_limit(predicate: &Predicate) -> Option<Threshold<'_>> {
    predicate.parameters.iter().enumerate().find_map(|(position, parameter)| {
        let quantity = parameter.limits.clone()?;
        Some(Threshold { position, parameter, quantity, operator: Operator::AtMost })
    })
}

/// The threshold of a predicate whose expression is one comparison with a parameter, such as
/// `monthly_pay >= $amount` or `any(born in birth_dates, age(born) < $age)`.
fn comparison<'a>(schema: &Schema, predicate: &'a Predicate) -> Option<Threshold<'a>> {
    let expression = predicate.expression.as_ref().filter(|_| predicate.cases.is_empty())?;
    let (test, of_any_item) = match expression.root() {
        Node::Any { test, .. } => (&**test, true),
        Node::Call(function, test) if function == ANY_WHERE => (test.first()?, true),
        root => (root, false),
    };
    let Node::Binary(left, operator, right) = test else { return None };
    let mirrored = match operator {
        Operator::Less => Operator::Greater,
        Operator::AtMost => Operator::AtLeast,
        Operator::Greater => Operator::Less,
        Operator::AtLeast => Operator::AtMost,
        _ => return None,
    };
    let position_of = |node: &Node| {
        let Node::Name(name) = node else { return None };
        let name = name.strip_prefix('$')?;
        predicate.parameters.iter().position(|parameter| parameter.name == name)
    };
    let (measured, operator, position) = match position_of(right) {
        Some(position) => (&**left, *operator, position),
        None => (&**right, mirrored, position_of(left)?),
    };
    let parameter = &predicate.parameters[position];
    // Values that read as words, such as "pregnant", are not points on a scale.
    if !parameter.wording.is_empty() {
        return None;
    }
    let is_upper = matches!(operator, Operator::AtMost | Operator::Less);
    let is_age = matches!(measured, Node::Call(function, _) if function == "age");
    let names = expression.names();
    let columns = schema.columns.iter().filter(|column| names.contains(column.name.as_str()));
    let labels = columns.map(|column| column.label.as_str()).collect::<Vec<_>>().join(", ");
    let [en, es] = match (is_age, of_any_item) {
        (true, false) => ["Age", "Edad"],
        (true, true) if is_upper => ["Youngest person's age", "Edad de la persona más joven"],
        (true, true) => ["Oldest person's age", "Edad de la persona mayor"],
        (false, false) if matches!(measured, Node::Name(_)) => ["{}", "{}"],
        (false, _) => ["A figure worked out from {}", "Una cifra calculada a partir de {}"],
    };
    let quantity = Text::from_fn(|language| match language {
        Language::En => en.replace("{}", &labels),
        Language::Es => es.replace("{}", &labels),
    });
    Some(Threshold { position, parameter, quantity, operator })
}
