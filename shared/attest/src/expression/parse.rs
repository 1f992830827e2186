//! Text to [`Node`], by precedence climbing.

use super::{ANY_WHERE, DIVIDE, Node, Operator, ROWS, SUM_WHERE};
use crate::record::Value;

/// Operands in one expression. The limit keeps the recursion over a tree within the stack.
const MOST_OPERANDS: usize = 200;

/// Longer spellings come before their prefixes. A higher number binds tighter.
const OPERATORS: [(&str, Operator, u8); 11] = [
    ("or", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    ("<", Operator::Less, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    ("+", Operator::Plus, 4),
    ("-", Operator::Minus, 4),
    ("*", Operator::Times, PRODUCT),
];
const COMPARISON: u8 = 3;
const PRODUCT: u8 = 5;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, but found {found}")]
pub struct SyntaxError {
    expected: String,
    found: String,
}

pub(super) fn parse(source: &str) -> Result<Node, SyntaxError> {
    let mut parser = Parser { rest: source.trim_start(), operands: 0 };
    let node = parser.expression(0)?;
    if parser.rest.is_empty() { Ok(node) } else { Err(parser.error("an operator")) }
}

struct Parser<'a> {
    /// What is still to read. It never starts with white space.
    rest: &'a str,
    operands: usize,
}

impl<'a> Parser<'a> {
    fn expression(&mut self, loosest: u8) -> Result<Node, SyntaxError> {
        let mut left = self.operand()?;
        loop {
            if PRODUCT >= loosest && self.eat(DIVIDE) {
                left = Node::Call(DIVIDE.to_owned(), vec![left, self.expression(PRODUCT + 1)?]);
            } else if let Some(&(_, operator, binding)) =
                OPERATORS.iter().find(|(token, _, binding)| *binding >= loosest && self.eat(token))
            {
                left = Node::Binary(left.into(), operator, self.expression(binding + 1)?.into());
            } else {
                return Ok(left);
            }
        }
    }

    fn operand(&mut self) -> Result<Node, SyntaxError> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return Err(self.error("a shorter expression"));
        }
        if self.eat("not") {
            return Ok(Node::Not(self.expression(COMPARISON)?.into()));
        }
        if self.eat("(") {
            return self.expression_then(")");
        }
        if self.eat("'") {
            let word = self.take(|c| c != '\'');
            self.expect("'")?;
            return Ok(Node::Literal(Value::Word(word.to_owned())));
        }
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        if unsigned.starts_with(|c: char| c.is_ascii_digit()) {
            let error = self.error("a number with at most six decimal places");
            let sign = if self.eat("-") { "-" } else { "" };
            let digits = self.take(|c| c.is_ascii_digit() || c == '.');
            let number = format!("{sign}{digits}").parse().map_err(|_| error)?;
            return Ok(Node::Literal(Value::Number(number)));
        }
        let name = self.name()?;
        if self.eat("(") { self.call(name) } else { Ok(Node::Name(name)) }
    }

    fn call(&mut self, name: String) -> Result<Node, SyntaxError> {
        if name == "any" {
            let item = self.name()?;
            if item == ROWS && self.eat("where") {
                return Ok(Node::Call(ANY_WHERE.to_owned(), vec![self.expression_then(")")?]));
            }
            self.expect("in")?;
            let list = self.expression_then(",")?.into();
            return Ok(Node::Any { item, list, test: self.expression_then(")")?.into() });
        }
        let mut arguments = Vec::new();
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                return Err(self.error("a comma or a closing bracket"));
            }
            let argument = self.expression(0)?;
            if arguments.is_empty() && self.eat("where") {
                return self.filtered(&name, argument);
            }
            arguments.push(argument);
        }
        Ok(Node::Call(name, arguments))
    }

    /// The rest of a call whose first argument is followed by `where`.
    fn filtered(&mut self, function: &str, argument: Node) -> Result<Node, SyntaxError> {
        let amount = match (function, &argument) {
            ("sum", _) => argument,
            ("count", Node::Name(name)) if name == ROWS => Node::Literal(Value::Number(1.into())),
            _ => return Err(self.error("sum(amount where …) or count(rows where …)")),
        };
        Ok(Node::Call(SUM_WHERE.to_owned(), vec![amount, self.expression_then(")")?]))
    }

    fn expression_then(&mut self, token: &str) -> Result<Node, SyntaxError> {
        let node = self.expression(0)?;
        self.expect(token)?;
        Ok(node)
    }

    fn name(&mut self) -> Result<String, SyntaxError> {
        match self.take(in_name) {
            "" => Err(self.error("a name, a number or a 'word'")),
            name => Ok(name.to_owned()),
        }
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken
    }

    fn eat(&mut self, token: &str) -> bool {
        let ends_there = |rest: &&str| !(token.ends_with(in_name) && rest.starts_with(in_name));
        let rest = self.rest.strip_prefix(token).filter(ends_there);
        rest.map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), SyntaxError> {
        if self.eat(token) { Ok(()) } else { Err(self.error(&format!("\"{token}\""))) }
    }

    fn error(&self, expected: &str) -> SyntaxError {
        let found = match self.rest {
            "" => "the end".to_owned(),
            rest => format!("\"{}\"", rest.chars().take(24).collect::<String>()),
        };
        SyntaxError { expected: expected.to_owned(), found }
    }
}

fn in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '$'
}
