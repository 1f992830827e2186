//! The small language of agency predicates, income limits and program formulas.
//!
//! ```text
//! annual_gross_income <= $amount
//! any(born in member_birth_dates, age(born) >= 60) or count(ssi_members) > 0
//! sum(wages where quarters_since(quarter) == 1) / 3 <= $amount
//! floor(0.85 * median_income * share(household_size))
//! ```

mod evaluate;
mod exact;
mod parse;

use std::{fmt, str::FromStr};

pub use evaluate::{Fault, Scope};
pub use parse::SyntaxError;

use crate::{collections::VecSet, record::Value};

// [`Node`] is released and takes no further variant. Newer syntax is parsed as calls of these
// functions, whose names no author can write.
/// `left / right`
const DIVIDE: &str = "/";
/// `sum(amount where filter)`. Also `count(rows where filter)`, whose amount is 1.
const SUM_WHERE: &str = "sum where";
/// `any(rows where test)`
pub(crate) const ANY_WHERE: &str = "any where";

/// What an expression calls the rows of a record.
pub(crate) const ROWS: &str = "rows";

/// A parsed expression. It is stored as the text that its author wrote.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Expression {
    source: String,
    root: Node,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Node {
    /// A number, or a `'word'` in quotes.
    Literal(Value),
    /// A name. A parameter keeps its leading `$`.
    Name(String),
    Not(Box<Node>),
    Binary(Box<Node>, Operator, Box<Node>),
    Call(String, Vec<Node>),
    /// `any(item in list, test)`
    Any {
        item: String,
        list: Box<Node>,
        test: Box<Node>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Plus,
    Minus,
    Times,
}

impl Expression {
    pub fn root(&self) -> &Node {
        &self.root
    }

    /// The call `function(name, …)`.
    pub(crate) fn call_on_names(function: &str, names: &[String]) -> Self {
        Self {
            source: format!("{function}({})", names.join(", ")),
            root: Node::Call(function.to_owned(), names.iter().cloned().map(Node::Name).collect()),
        }
    }

    /// Every name that the expression reads from its scope.
    pub fn names(&self) -> VecSet<&str> {
        self.root.names()
    }

    /// Whether `name` is among [`Self::names`]. This allocates nothing.
    pub(crate) fn reads(&self, name: &str) -> bool {
        self.root.reads(name)
    }

    /// The names whose values reach `function`, directly or as the items of a list.
    pub(crate) fn names_given_to(&self, function: &str) -> Vec<&str> {
        self.root.names_given_to(function)
    }
}

impl Node {
    fn names_given_to(&self, function: &str) -> Vec<&str> {
        match self {
            Self::Literal(_) | Self::Name(_) => Vec::new(),
            Self::Not(inner) => inner.names_given_to(function),
            Self::Binary(left, _, right) => {
                [left.names_given_to(function), right.names_given_to(function)].concat()
            }
            Self::Call(name, _) if name == function => self.names().into_iter().collect(),
            Self::Call(_, arguments) => {
                arguments.iter().flat_map(|node| node.names_given_to(function)).collect()
            }
            Self::Any { item, list, test } => {
                let mut names = test.names_given_to(function);
                if names.contains(&item.as_str()) {
                    names.retain(|name| name != item);
                    names.extend(list.names());
                }
                names
            }
        }
    }

    fn reads(&self, wanted: &str) -> bool {
        match self {
            Self::Literal(_) => false,
            Self::Name(name) => name == wanted,
            Self::Not(inner) => inner.reads(wanted),
            Self::Binary(left, _, right) => left.reads(wanted) || right.reads(wanted),
            Self::Call(_, arguments) => arguments.iter().any(|node| node.reads(wanted)),
            Self::Any { item, list, test } => {
                list.reads(wanted) || (item != wanted && test.reads(wanted))
            }
        }
    }

    fn names(&self) -> VecSet<&str> {
        match self {
            Self::Literal(_) => VecSet::new(),
            Self::Name(name) => [name.as_str()].into_iter().collect(),
            Self::Not(inner) => inner.names(),
            Self::Binary(left, _, right) => left.names().into_iter().chain(right.names()).collect(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::names).collect(),
            Self::Any { item, list, test } => {
                test.names().into_iter().filter(|name| name != item).chain(list.names()).collect()
            }
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.source)
    }
}

impl FromStr for Expression {
    type Err = SyntaxError;

    fn from_str(source: &str) -> Result<Self, SyntaxError> {
        Ok(Self { source: source.to_owned(), root: parse::parse(source)? })
    }
}

serde_as_text!(Expression, or_number);
