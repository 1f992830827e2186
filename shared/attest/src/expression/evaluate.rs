//! Three-valued evaluation: a [`Value::Blank`] operand leaves the result blank unless the other
//! operand settles it.
//!
//! Nothing is short-circuited, so evaluating once against specimen values finds every fault.

use std::cmp::Ordering;

use super::{Expression, Node, Operator};
use crate::{decimal::Decimal, record::Value};

/// Why an expression has no value. Each is a mistake in a schema or a rule pack.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("\"{0}\" is not declared")]
    UnknownName(String),
    #[error("there is no function \"{0}\" that takes these arguments")]
    UnknownCall(String),
    #[error("{0}")]
    Misuse(&'static str),
    #[error("\"{0}\" is defined in terms of itself")]
    Cycle(String),
}

/// What the names and the further functions in an expression stand for.
pub trait Scope {
    fn value(&self, name: &str) -> Result<Value, Fault>;
    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault>;
}

impl Expression {
    pub fn evaluate(&self, scope: &dyn Scope) -> Result<Value, Fault> {
        self.root.evaluate(scope)
    }

    /// Yes, no, or `None` if a blank leaves it open.
    pub fn holds(&self, scope: &dyn Scope) -> Result<Option<bool>, Fault> {
        truth(&self.evaluate(scope)?)
    }
}

impl Node {
    pub fn evaluate(&self, scope: &dyn Scope) -> Result<Value, Fault> {
        match self {
            Self::Literal(value) => Ok(value.clone()),
            Self::Name(name) => scope.value(name),
            Self::Not(inner) => {
                Ok(truth(&inner.evaluate(scope)?)?.map_or(Value::Blank, |yes| Value::Flag(!yes)))
            }
            Self::Binary(left, operator, right) => {
                operator.apply(&left.evaluate(scope)?, &right.evaluate(scope)?)
            }
            Self::Call(name, arguments) => {
                let arguments = arguments
                    .iter()
                    .map(|node| node.evaluate(scope))
                    .collect::<Result<Vec<_>, _>>()?;
                built_in(name, &arguments).map_or_else(|| scope.call(name, &arguments), Ok)
            }
            Self::Any { item, list, test } => {
                let Value::List(values) = list.evaluate(scope)? else {
                    return Err(Fault::Misuse("any(item in list, test) needs a list"));
                };
                values.iter().try_fold(Value::Flag(false), |so_far, value| {
                    Operator::Or
                        .apply(&so_far, &test.evaluate(&Bound { item, value, outer: scope })?)
                })
            }
        }
    }
}

impl Operator {
    fn apply(self, left: &Value, right: &Value) -> Result<Value, Fault> {
        match self {
            Self::Or => logic(true, left, right),
            Self::And => logic(false, left, right),
            _ if *left == Value::Blank || *right == Value::Blank => Ok(Value::Blank),
            Self::Equal => compare(left, right, Ordering::is_eq),
            Self::Unequal => compare(left, right, Ordering::is_ne),
            Self::Less => compare(left, right, Ordering::is_lt),
            Self::AtMost => compare(left, right, Ordering::is_le),
            Self::Greater => compare(left, right, Ordering::is_gt),
            Self::AtLeast => compare(left, right, Ordering::is_ge),
            Self::Plus => calculate(left, right, Decimal::checked_add),
            Self::Minus => calculate(left, right, Decimal::checked_sub),
            Self::Times => calculate(left, right, Decimal::checked_mul),
        }
    }
}

fn truth(value: &Value) -> Result<Option<bool>, Fault> {
    match value {
        Value::Flag(yes) => Ok(Some(*yes)),
        Value::Blank => Ok(None),
        _ => Err(Fault::Misuse("a yes or no is needed here")),
    }
}

/// `or` when one yes is `decisive`, `and` when one no is.
fn logic(decisive: bool, left: &Value, right: &Value) -> Result<Value, Fault> {
    Ok(match [truth(left)?, truth(right)?] {
        both if both.contains(&Some(decisive)) => Value::Flag(decisive),
        both if both.contains(&None) => Value::Blank,
        _ => Value::Flag(!decisive),
    })
}

fn compare(left: &Value, right: &Value, wanted: fn(Ordering) -> bool) -> Result<Value, Fault> {
    Ok(Value::Flag(wanted(match (left, right) {
        (Value::Number(left), Value::Number(right)) => left.cmp(right),
        (Value::Day(left), Value::Day(right)) => left.cmp(right),
        (Value::Word(left), Value::Word(right)) => left.cmp(right),
        _ => return Err(Fault::Misuse("only two numbers, two dates or two words can be compared")),
    })))
}

fn calculate(
    left: &Value,
    right: &Value,
    operation: fn(Decimal, Decimal) -> Option<Decimal>,
) -> Result<Value, Fault> {
    let (Value::Number(left), Value::Number(right)) = (left, right) else {
        return Err(Fault::Misuse("arithmetic needs two numbers"));
    };
    operation(*left, *right)
        .map(Value::Number)
        .ok_or(Fault::Misuse("the result is too large, or needs more than six decimal places"))
}

fn built_in(name: &str, arguments: &[Value]) -> Option<Value> {
    Some(match (name, arguments) {
        ("blank", [value]) => Value::Flag(*value == Value::Blank),
        ("count", [Value::List(values)]) => Value::Number(i64::try_from(values.len()).ok()?.into()),
        ("item", [Value::List(values), Value::Number(position)]) => {
            let index = position
                .whole()
                .and_then(|position| usize::try_from(position).ok()?.checked_sub(1));
            index.and_then(|index| values.get(index)).cloned().unwrap_or(Value::Blank)
        }
        ("if", [Value::Flag(yes), then, otherwise]) => if *yes { then } else { otherwise }.clone(),
        ("floor", [Value::Number(number)]) => Value::Number(number.floor()?),
        ("ceil", [Value::Number(number)]) => Value::Number(number.ceil()?),
        ("min", [Value::Number(left), Value::Number(right)]) => Value::Number(*left.min(right)),
        ("max", [Value::Number(left), Value::Number(right)]) => Value::Number(*left.max(right)),
        ("item" | "floor" | "ceil" | "min" | "max", _) | ("if", [Value::Blank, _, _])
            if arguments.contains(&Value::Blank) =>
        {
            Value::Blank
        }
        _ => return None,
    })
}

/// The scope inside `any(item in list, …)`.
struct Bound<'a> {
    item: &'a str,
    value: &'a Value,
    outer: &'a dyn Scope,
}

impl Scope for Bound<'_> {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        if name == self.item { Ok(self.value.clone()) } else { self.outer.value(name) }
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        self.outer.call(name, arguments)
    }
}
