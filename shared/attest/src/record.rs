//! One household's record in an agency's extract. Only a desk ever holds one.

use crate::{calendar::Day, collections::VecMap, decimal::Decimal, question::Argument};

/// A cell that has been read, or the result of an expression.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Value {
    /// An optional cell that is empty, or a result that such a cell leaves open.
    Blank,
    Flag(bool),
    Number(Decimal),
    Word(String),
    Day(Day),
    List(Vec<Value>),
}

impl From<&Argument> for Value {
    fn from(argument: &Argument) -> Self {
        match argument {
            Argument::Whole(number) => Self::Number((*number).into()),
            Argument::Word(word) => Self::Word(word.clone()),
        }
    }
}

/// Values by column name.
///
/// A cell that is unreadable, or empty in a column that is not optional, has no entry, and no
/// predicate that reads it can be answered. An empty optional cell is [`Value::Blank`], or an
/// empty [`Value::List`] in a column of lists.
///
/// A record of several rows is made by [`crate::schema::Gathered`].
pub type Record = VecMap<String, Value>;
