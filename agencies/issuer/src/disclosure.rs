//! What a broker can work out from a grant, alone or with earlier ones on the same record.

use attest::{
    calendar::Day,
    inference::{Band, bands},
    question::{Argument, Question},
    release::Grant,
    schema::{Column, ColumnType, Relation, Schema},
    text::Language::En,
};

/// The answers of one grant, and the screening date that they hold on.
pub type Dated<'a> = (&'a Grant, Day);

/// The ranges that a grant puts quantities in: "Annual income: more than $43,280 and at most …".
pub fn ranges(schema: &Schema, grant: &Grant) -> Vec<String> {
    bands(schema, answers(grant)).iter().map(|band| band.describe(En)).collect()
}

/// The questions whose yes is a fact about the household in itself.
pub fn facts<'a>(schema: &'a Schema, grant: &'a Grant) -> impl Iterator<Item = &'a Question> {
    let is_fact = |question| schema.predicate(question).is_some_and(|predicate| predicate.fact);
    answers(grant).filter(move |&(question, yes)| yes && is_fact(question)).map(|(asked, _)| asked)
}

/// What `new` and `earlier` grants reveal together, and none of them alone.
pub fn combined(schema: &Schema, new: Dated, earlier: &[Dated]) -> Vec<String> {
    let grants = || earlier.iter().chain([&new]).map(|(grant, _)| *grant);
    let alone: Vec<_> = grants().flat_map(|grant| bands(schema, answers(grant))).collect();
    let together = bands(schema, grants().flat_map(answers));
    let narrower = together.iter().filter(|band| !alone.contains(band)).map(describe);
    let brackets = answers(new.0).filter_map(|asked| bracket(schema, asked, earlier));
    let birthdays = answers(new.0).filter_map(|asked| turn(schema, asked, new.1, earlier));
    narrower.chain(brackets).chain(birthdays).collect()
}

fn answers(grant: &Grant) -> impl Iterator<Item = (&Question, bool)> {
    grant.answers.iter().map(|(question, yes)| (question, *yes))
}

fn describe(band: &Band) -> String {
    match band.above.zip(band.at_most) {
        Some((above, at_most)) if above >= at_most => {
            format!("{} has changed between the releases.", band.quantity(En))
        }
        _ => format!("A narrower range. {}.", band.describe(En)),
    }
}

/// A schema names only the quantities that have upper limits. For any other open threshold, such
/// as pay of at least some amount, opposite answers at two values still close in on it.
fn bracket(
    schema: &Schema,
    (question, yes): (&Question, bool),
    earlier: &[Dated],
) -> Option<String> {
    let position = schema.predicate(question)?.parameters.iter().position(|parameter| {
        let is_threshold = matches!(parameter.relation, Some(Relation::Rising | Relation::Falling));
        is_threshold && parameter.limits.is_none() && parameter.values.is_empty()
    })?;
    let distance =
        |other: &Question| match (&question.arguments[position], other.arguments.get(position)?) {
            (Argument::Whole(ours), Argument::Whole(theirs)) if ours != theirs => {
                Some(ours.abs_diff(*theirs))
            }
            _ => None,
        };
    let opposite = earlier
        .iter()
        .flat_map(|(grant, _)| answers(grant))
        .filter(|(other, answer)| other.predicate == question.predicate && *answer != yes);
    let (_, other) = opposite.filter_map(|(other, _)| Some((distance(other)?, other))).min()?;
    let [yes, no] =
        if yes { [question, other] } else { [other, question] }.map(|it| schema.wording(it, En));
    Some(format!("A narrower range: yes to \"{yes}\" and no to \"{no}\""))
}

/// An answer about ages that differs between two screening dates puts a birthday between them.
fn turn(
    schema: &Schema,
    (question, yes): (&Question, bool),
    date: Day,
    earlier: &[Dated],
) -> Option<String> {
    let fields = schema.fields(question);
    let is_dated = |column: &Column| {
        matches!(column.kind, ColumnType::Date | ColumnType::Dates)
            && !schema.holds_quarters(column)
    };
    fields.into_iter().find(|column| is_dated(column))?;
    let opposite = earlier.iter().filter(|(grant, other)| {
        *other != date && answers(grant).any(|answer| answer == (question, !yes))
    });
    let distance = |other: &Day| other.start().unix().abs_diff(date.start().unix());
    let nearest = opposite.map(|(_, other)| *other).min_by_key(distance)?;
    Some(format!(
        "A birthday between {} and {}, because the answer to \"{}\" changes between those dates.",
        nearest.min(date),
        nearest.max(date),
        schema.wording(question, En)
    ))
}
