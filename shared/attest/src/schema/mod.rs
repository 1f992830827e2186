//! An agency as data: the columns of its extract and the predicates that it answers.

mod answer;
mod check;
mod gathered;
mod implication;
mod range;
mod records;

use serde::{Deserialize, Serialize};

pub use answer::Unanswerable;
pub use gathered::Gathered;
pub use implication::{Clause, Implication, Relation};
pub use range::{Exceeded, Range};
pub use records::{ADULTS_TERM, Records};

use crate::{
    collections::VecMap,
    expression::Expression,
    question::{Argument, Question},
    text::{Language, Text, dollars},
    tool::{self, Tool},
};

/// The format of a schema in which each row is a record.
pub const FORMAT: u32 = 1;
/// The format that adds the `[records]` table.
pub const RECORDS_FORMAT: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "records::Written")]
pub struct Schema {
    pub format: u32,
    /// The agency's id, such as `revenue`.
    pub agency: String,
    pub title: Text,
    pub identity: IdentityColumns,
    pub columns: Vec<Column>,
    pub predicates: Vec<Predicate>,
    pub checks: Vec<RecordCheck>,
    pub implications: Vec<Implication>,
    /// The name of a tool that the frame registers but does not expose, for the boundary probe.
    pub control_tool: Option<String>,
}

/// The columns by which staff find a record.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IdentityColumns {
    pub id: String,
    /// Joined with spaces, these give the person's name.
    pub name: Vec<String>,
    pub birth_date: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Column {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: ColumnType,
    pub label: String,
    /// Other spellings of the header.
    #[serde(default)]
    pub aliases: Vec<String>,
    /// An empty cell means "there is none" and not "unknown".
    #[serde(default)]
    pub optional: bool,
    /// For a choice: each allowed value, with its other spellings.
    #[serde(default)]
    pub choices: VecMap<String, Vec<String>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColumnType {
    /// A word, kept as written.
    Text,
    /// Dollars and cents, negative for a loss.
    Amount,
    /// A number that is not negative and may have a fraction, such as hours.
    Number,
    /// A whole number that is not negative.
    Whole,
    Flag,
    Date,
    /// One of the column's `choices`.
    Choice,
    /// A state or territory of the United States, read as its postal code.
    UsState,
    /// A list of dates.
    Dates,
    /// A list of whole numbers.
    Wholes,
}

/// Something that is true of every sound record. Where it is false, the cells that it reads
/// contradict each other and nothing is answered from them. A check can also state what one
/// column may plausibly hold: see [`RecordCheck::range`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordCheck {
    pub holds: Expression,
    /// What to tell staff when it does not hold.
    pub otherwise: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Predicate {
    pub name: String,
    /// The tool's description.
    pub description: String,
    /// The question in plain words, with a `{placeholder}` for each parameter.
    pub question: Text,
    #[serde(default)]
    pub parameters: Vec<Parameter>,
    /// Gives the answer, unless one of `cases` does.
    #[serde(default)]
    pub expression: Option<Expression>,
    #[serde(default)]
    pub cases: Vec<PredicateCase>,
    /// Unless this holds, the record cannot answer the question.
    #[serde(default)]
    pub only_if: Option<RecordCheck>,
    /// A yes is a fact about the household in itself, and not only a bound on one.
    #[serde(default)]
    pub fact: bool,
}

/// An expression for some arguments only, so that each question reads just the cells it needs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PredicateCase {
    pub when: VecMap<String, Argument>,
    pub expression: Expression,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameter {
    pub name: String,
    pub description: String,
    /// The allowed values. Without any, every whole number is allowed.
    #[serde(default)]
    pub values: Vec<Argument>,
    /// How a value reads inside the question, where it is not the value itself.
    #[serde(default)]
    pub wording: VecMap<String, Text>,
    /// The value is an amount of dollars.
    #[serde(default)]
    pub dollars: bool,
    #[serde(default)]
    pub relation: Option<Relation>,
    /// The quantity that this parameter is an upper limit on, such as "Annual income".
    #[serde(default)]
    pub limits: Option<Text>,
}

impl Schema {
    pub fn column(&self, name: &str) -> Option<&Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    /// The predicate that answers `question`, if its arguments are allowed.
    pub fn predicate(&self, question: &Question) -> Option<&Predicate> {
        self.rule(question).map(|(predicate, _)| predicate)
    }

    fn rule(&self, question: &Question) -> Option<(&Predicate, &Expression)> {
        let predicate =
            self.predicates.iter().find(|predicate| predicate.name == question.predicate)?;
        let given = || predicate.parameters.iter().zip(&question.arguments);
        let allowed = predicate.parameters.len() == question.arguments.len()
            && given().all(|(parameter, argument)| tool::allows(&parameter.values, argument));
        let applies = |case: &&PredicateCase| {
            given().all(|(parameter, argument)| {
                case.when.get(&parameter.name).is_none_or(|wanted| wanted == argument)
            })
        };
        let expression = predicate
            .cases
            .iter()
            .find(applies)
            .map(|case| &case.expression)
            .or(predicate.expression.as_ref())?;
        allowed.then_some((predicate, expression))
    }

    /// The question in plain words.
    pub fn wording(&self, question: &Question, language: Language) -> String {
        let Some(predicate) = self.predicate(question) else { return question.to_string() };
        let template = predicate.question.get(language).to_owned();
        predicate.parameters.iter().zip(&question.arguments).fold(
            template,
            |text, (parameter, argument)| {
                text.replace(
                    &format!("{{{}}}", parameter.name),
                    &parameter.word(argument, language),
                )
            },
        )
    }

    /// The columns that answering `question` reads, all of which stay at the agency.
    pub fn fields(&self, question: &Question) -> Vec<&Column> {
        let Some((predicate, expression)) = self.rule(question) else { return Vec::new() };
        let condition = predicate.only_if.as_ref();
        let is_read = |Column { name, .. }: &&Column| {
            expression.reads(name) || condition.is_some_and(|check| check.holds.reads(name))
        };
        self.columns.iter().filter(is_read).collect()
    }

    /// The names whose values reach `function` in any predicate.
    fn names_given_to(&self, function: &str) -> Vec<&str> {
        let expressions = self.predicates.iter().flat_map(|predicate| {
            let cases = predicate.cases.iter().map(|case| &case.expression);
            let condition = predicate.only_if.iter().map(|check| &check.holds);
            predicate.expression.iter().chain(cases).chain(condition)
        });
        expressions.flat_map(|it| it.names_given_to(function)).collect()
    }

    pub fn tools(&self) -> Vec<Tool> {
        self.predicates.iter().map(Predicate::tool).collect()
    }
}

impl Predicate {
    pub fn tool(&self) -> Tool {
        let input = |parameter: &Parameter| tool::Input {
            name: parameter.name.clone(),
            description: parameter.description.clone(),
            values: parameter.values.clone(),
        };
        Tool {
            predicate: self.name.clone(),
            description: self.description.clone(),
            inputs: self.parameters.iter().map(input).collect(),
        }
    }
}

impl Parameter {
    /// How `argument` reads in a sentence.
    pub fn word(&self, argument: &Argument, language: Language) -> String {
        match (self.wording.get(&argument.to_string()), argument) {
            (Some(text), _) => text.get(language).to_owned(),
            (None, Argument::Whole(amount)) if self.dollars => dollars(*amount),
            (None, _) => argument.to_string(),
        }
    }
}
