//! Three-valued evaluation: a [`Value::Blank`] operand leaves the result blank unless the other
//! operand settles it.
//!
//! Nothing is short-circuited, so evaluating once against specimen values finds every fault.

use std::cmp::Ordering;

use num_traits::{CheckedAdd, CheckedMul, CheckedSub};

use super::{
    ANY_WHERE, DIVIDE, Expression, Node, Operator, SUM_WHERE,
    exact::{self, Exact},
};
use crate::{
    decimal::{Decimal, Fraction},
    record::Value,
};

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

    /// How many rows there are, if the scope is a record that is gathered from rows.
    fn row_count(&self) -> Option<usize> {
        None
    }

    /// What a name stands for in one of those rows, counted from 0.
    fn value_in_row(&self, name: &str, _row: usize) -> Result<Value, Fault> {
        self.value(name)
    }
}

impl Expression {
    pub fn evaluate(&self, scope: &dyn Scope) -> Result<Value, Fault> {
        self.root.evaluate(scope)
    }

    /// Yes, no, or `None` if a blank leaves it open.
    pub fn holds(&self, scope: &dyn Scope) -> Result<Option<bool>, Fault> {
        self.root.exact(scope)?.truth()
    }
}

impl Node {
    pub fn evaluate(&self, scope: &dyn Scope) -> Result<Value, Fault> {
        self.exact(scope)?.into_value()
    }

    fn exact(&self, scope: &dyn Scope) -> Result<Exact, Fault> {
        match self {
            Self::Literal(value) => Ok(Exact::Plain(value.clone())),
            Self::Name(name) => scope.value(name).map(Exact::Plain),
            Self::Not(inner) => Ok(Exact::flag(inner.exact(scope)?.truth()?.map(|yes| !yes))),
            Self::Binary(left, operator, right) => {
                operator.apply(&left.exact(scope)?, &right.exact(scope)?)
            }
            Self::Call(name, arguments) => call(name, arguments, scope),
            Self::Any { item, list, test } => {
                let Value::List(values) = list.evaluate(scope)? else {
                    return Err(Fault::Misuse("any(item in list, test) needs a list"));
                };
                values.iter().try_fold(Exact::flag(Some(false)), |so_far, value| {
                    Operator::Or.apply(&so_far, &test.exact(&Bound { item, value, outer: scope })?)
                })
            }
        }
    }
}

fn call(name: &str, arguments: &[Node], scope: &dyn Scope) -> Result<Exact, Fault> {
    // A pack may have a limit named `sum` or `latest`, and has no rows.
    let has_rows = scope.row_count().is_some();
    match (name, arguments) {
        (DIVIDE, [left, right]) => left.exact(scope)?.divided_by(&right.exact(scope)?),
        (SUM_WHERE, [amount, filter]) => sum(amount, filter, scope),
        ("sum", [amount]) if has_rows => sum(amount, &Node::Literal(Value::Flag(true)), scope),
        (ANY_WHERE, [test]) => rows(scope)?.try_fold(Exact::flag(Some(false)), |so_far, row| {
            Operator::Or.apply(&so_far, &test.exact(&row)?)
        }),
        ("earliest" | "latest", [Node::Name(column)]) if has_rows => {
            scope.value(&format!("{name}({column})")).map(Exact::Plain)
        }
        _ => {
            let arguments: Vec<_> =
                arguments.iter().map(|node| node.exact(scope)).collect::<Result<_, _>>()?;
            if arguments.iter().any(Exact::is_fraction)
                && let Some(result) = exact::built_in(name, &arguments)
            {
                return Ok(result);
            }
            let values: Vec<_> =
                arguments.into_iter().map(Exact::into_value).collect::<Result<_, _>>()?;
            built_in(name, &values).map_or_else(|| scope.call(name, &values), Ok).map(Exact::Plain)
        }
    }
}

/// A blank amount in a row that counts, or a blank filter, leaves the sum open and never lowers it.
fn sum(amount: &Node, filter: &Node, scope: &dyn Scope) -> Result<Exact, Fault> {
    rows(scope)?.try_fold(Exact::Plain(Value::Number(0.into())), |so_far, row| {
        let with_row = Operator::Plus.apply(&so_far, &amount.exact(&row)?)?;
        Ok(match filter.exact(&row)?.truth()? {
            Some(true) => with_row,
            Some(false) => so_far,
            None => Exact::BLANK,
        })
    })
}

fn rows(outer: &dyn Scope) -> Result<impl Iterator<Item = InRow<'_>>, Fault> {
    let count = outer.row_count().ok_or(Fault::Misuse(
        "only the predicates of a schema with a [records] table can sum, count or search rows",
    ))?;
    Ok((0..count).map(move |row| InRow { row, outer }))
}

impl Operator {
    fn apply(self, left: &Exact, right: &Exact) -> Result<Exact, Fault> {
        match self {
            Self::Or => logic(true, left, right),
            Self::And => logic(false, left, right),
            _ if *left == Exact::BLANK || *right == Exact::BLANK => Ok(Exact::BLANK),
            Self::Equal => compare(left, right, Ordering::is_eq),
            Self::Unequal => compare(left, right, Ordering::is_ne),
            Self::Less => compare(left, right, Ordering::is_lt),
            Self::AtMost => compare(left, right, Ordering::is_le),
            Self::Greater => compare(left, right, Ordering::is_gt),
            Self::AtLeast => compare(left, right, Ordering::is_ge),
            Self::Plus => calculate(left, right, Decimal::checked_add, Fraction::checked_add),
            Self::Minus => calculate(left, right, Decimal::checked_sub, Fraction::checked_sub),
            Self::Times => calculate(left, right, Decimal::checked_mul, Fraction::checked_mul),
        }
    }
}

/// `or` when one yes is `decisive`, `and` when one no is.
fn logic(decisive: bool, left: &Exact, right: &Exact) -> Result<Exact, Fault> {
    Ok(Exact::flag(match [left.truth()?, right.truth()?] {
        both if both.contains(&Some(decisive)) => Some(decisive),
        both if both.contains(&None) => None,
        _ => Some(!decisive),
    }))
}

fn compare(left: &Exact, right: &Exact, wanted: fn(Ordering) -> bool) -> Result<Exact, Fault> {
    use Exact::Plain;
    let order = match (left, right) {
        (Plain(Value::Number(left)), Plain(Value::Number(right))) => left.cmp(right),
        (Plain(Value::Day(left)), Plain(Value::Day(right))) => left.cmp(right),
        (Plain(Value::Word(left)), Plain(Value::Word(right))) => left.cmp(right),
        _ => match (left.fraction(), right.fraction()) {
            (Ok(left), Ok(right)) => left.cmp(&right),
            _ => {
                return Err(Fault::Misuse(
                    "only two numbers, two dates or two words can be compared",
                ));
            }
        },
    };
    Ok(Exact::flag(Some(wanted(order))))
}

fn calculate(
    left: &Exact,
    right: &Exact,
    on_decimals: fn(Decimal, Decimal) -> Option<Decimal>,
    on_fractions: fn(&Fraction, &Fraction) -> Option<Fraction>,
) -> Result<Exact, Fault> {
    let result = match (left, right) {
        (Exact::Plain(Value::Number(left)), Exact::Plain(Value::Number(right))) => {
            on_decimals(*left, *right).map(|number| Exact::Plain(Value::Number(number)))
        }
        _ => on_fractions(&left.fraction()?, &right.fraction()?).map(Exact::number),
    };
    result.ok_or(exact::INEXACT)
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

    fn row_count(&self) -> Option<usize> {
        self.outer.row_count()
    }

    fn value_in_row(&self, name: &str, row: usize) -> Result<Value, Fault> {
        if name == self.item { self.value(name) } else { self.outer.value_in_row(name, row) }
    }
}

/// The scope inside `sum`, `count` and `any` over rows, where a column stands for one row's cell.
struct InRow<'a> {
    row: usize,
    outer: &'a dyn Scope,
}

impl Scope for InRow<'_> {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        self.outer.value_in_row(name, self.row)
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        self.outer.call(name, arguments)
    }

    fn row_count(&self) -> Option<usize> {
        self.outer.row_count()
    }

    fn value_in_row(&self, name: &str, row: usize) -> Result<Value, Fault> {
        self.outer.value_in_row(name, row)
    }
}
