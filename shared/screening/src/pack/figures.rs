//! Works out a question's arguments from the figures in force on the screening date.

use std::cell::Cell;

use attest::{
    expression::{Expression, Fault, Node, Scope},
    question::{Argument, Question},
    record::Value,
    request::Terms,
};

use super::{Limit, Pack};

/// Limits that each use the one before it twice take twice as long with every line.
const MOST_USES: usize = 1000;
const DEEPEST: usize = 32;
const TOO_INVOLVED: Fault = Fault::Misuse(
    "working it out uses limits more than 1,000 times, or more than 32 inside each other. Use \
     fewer limits within limits",
);

pub(crate) fn pose(pack: &Pack, terms: &Terms, ask: &Expression) -> Result<Question, Fault> {
    let uses = Cell::new(0);
    let scope = Figures { pack, terms, uses: &uses, inside: None };
    let Node::Call(predicate, arguments) = chosen(ask.root(), &scope)? else {
        return Err(Fault::Misuse(
            "a question is a predicate with its arguments, such as child_under(5)",
        ));
    };
    let argument = |node: &Node| {
        match node.evaluate(&scope)? {
            Value::Word(word) => Some(Argument::Word(word)),
            Value::Number(number) => number.whole().map(Argument::Whole),
            _ => None,
        }
        .ok_or(Fault::Misuse(
            "an argument must be a 'word' or a whole number; round it with floor or ceil",
        ))
    };
    Ok(Question {
        predicate: predicate.clone(),
        arguments: arguments.iter().map(argument).collect::<Result<_, _>>()?,
    })
}

/// The branch of `if(condition, this, that)` that applies, or else `node` itself.
fn chosen<'a>(node: &'a Node, scope: &Figures) -> Result<&'a Node, Fault> {
    match node {
        Node::Call(name, arguments) if name == "if" && arguments.len() == 3 => {
            match arguments[0].evaluate(scope)? {
                Value::Flag(holds) => chosen(&arguments[if holds { 1 } else { 2 }], scope),
                _ => Err(Fault::Misuse("the first argument of if must be true or false")),
            }
        }
        _ => Ok(node),
    }
}

pub(crate) fn whole(pack: &Pack, terms: &Terms, expression: &Expression) -> Result<i64, Fault> {
    evaluate_whole(pack, terms, expression)?
        .ok_or(Fault::Misuse("this must be a whole number; round it with floor or ceil"))
}

/// `None` if `expression` comes to anything but a whole number.
fn evaluate_whole(
    pack: &Pack,
    terms: &Terms,
    expression: &Expression,
) -> Result<Option<i64>, Fault> {
    match expression.evaluate(&Figures { pack, terms, uses: &Cell::new(0), inside: None })? {
        Value::Number(number) => Ok(number.whole()),
        _ => Ok(None),
    }
}

/// Every name that `expressions` use, directly or through limits.
pub(crate) fn used_by<'a>(
    pack: &'a Pack,
    expressions: impl Iterator<Item = &'a Expression>,
) -> Vec<&'a str> {
    let mut pending: Vec<&Node> = expressions.map(Expression::root).collect();
    let mut used = Vec::new();
    while let Some(node) = pending.pop() {
        let name = match node {
            Node::Name(name) => name,
            Node::Call(name, arguments) => {
                pending.extend(arguments);
                name
            }
            Node::Not(inner) => {
                pending.push(inner);
                continue;
            }
            Node::Binary(left, _, right) => {
                pending.extend([&**left, &**right]);
                continue;
            }
            _ => continue,
        };
        if !used.contains(&name.as_str()) {
            used.push(name.as_str());
            let limit = pack.limits.iter().find(|limit| limit.name == *name);
            pending.extend(limit.map(|limit| limit.expression.root()));
        }
    }
    used
}

pub(crate) fn percent(pack: &Pack, terms: &Terms, prior: &Expression) -> Result<u8, Fault> {
    evaluate_whole(pack, terms, prior)?
        .and_then(|whole| u8::try_from(whole).ok())
        .filter(|percent| (1..=99).contains(percent))
        .ok_or(Fault::Misuse("a prior must be a whole percentage from 1 to 99"))
}

/// Evaluates one limit with each parameter at 1, to find its mistakes.
pub(crate) fn try_out(pack: &Pack, terms: &Terms, limit: &Limit) -> Result<Value, Fault> {
    Figures { pack, terms, uses: &Cell::new(0), inside: None }
        .call(&limit.name, &vec![Value::Number(1.into()); limit.parameters.len()])
}

struct Figures<'a> {
    pack: &'a Pack,
    terms: &'a Terms,
    /// How many times a limit has been worked out so far.
    uses: &'a Cell<usize>,
    inside: Option<Call<'a>>,
}

/// A limit that is being worked out.
struct Call<'a> {
    limit: &'a Limit,
    arguments: &'a [Value],
    caller: Option<&'a Call<'a>>,
}

impl Scope for Figures<'_> {
    fn value(&self, name: &str) -> Result<Value, Fault> {
        if let Some(call) = &self.inside
            && let Some(position) =
                call.limit.parameters.iter().position(|parameter| parameter == name)
        {
            return Ok(call.arguments[position].clone());
        }
        if let Some(&declared) = self.terms.declared.get(name) {
            return Ok(Value::Number(i64::from(declared).into()));
        }
        if let Some(figure) = self.pack.figures.iter().find(|figure| figure.name == name) {
            let in_force =
                figure.values.iter().rfind(|value| value.from <= self.terms.screening_date);
            return in_force
                .map(|dated| Value::Number(dated.value))
                .ok_or(Fault::Misuse("a figure has no value on the screening date"));
        }
        if self.pack.limits.iter().any(|limit| limit.name == name) {
            return self.call(name, &[]);
        }
        Err(Fault::UnknownName(name.to_owned()))
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Result<Value, Fault> {
        let fits = |limit: &&Limit| limit.name == name && limit.parameters.len() == arguments.len();
        let limit = self
            .pack
            .limits
            .iter()
            .find(fits)
            .ok_or_else(|| Fault::UnknownCall(name.to_owned()))?;
        let caller = self.inside.as_ref();
        let callers = || std::iter::successors(caller, |call| call.caller);
        if callers().any(|call| call.limit.name == name) {
            return Err(Fault::Cycle(name.to_owned()));
        }
        self.uses.set(self.uses.get() + 1);
        if self.uses.get() > MOST_USES || callers().count() >= DEEPEST {
            return Err(TOO_INVOLVED);
        }
        limit
            .expression
            .evaluate(&Figures { inside: Some(Call { limit, arguments, caller }), ..*self })
    }
}
