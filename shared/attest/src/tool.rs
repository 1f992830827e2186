//! A predicate as a tool: its name, its schemas, and the reading of its arguments.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::question::{Argument, Question};

pub const PREFIX: &str = "attest_";
/// The argument that carries the pairing token.
pub const PAIRING: &str = "pairing";

// What assistants' clients accept, in characters.
pub const LONGEST_NAME: usize = 30;
pub const LONGEST_DESCRIPTION: usize = 500;
pub const LONGEST_INPUT_DESCRIPTION: usize = 150;

/// All that a frame knows of a predicate.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tool {
    pub predicate: String,
    pub description: String,
    pub inputs: Vec<Input>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub description: String,
    /// The allowed values. Without any, every whole number is allowed.
    pub values: Vec<Argument>,
}

/// Why a tool gave no answer. It travels as `{"error":"<code>"}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    NotPaired,
    BadArguments,
    NotReleased,
    NotOnRecord,
    Withdrawn,
    Unconfirmed,
}

impl Refusal {
    /// Every refusal, as the output schemas list them.
    pub const ALL: [Self; 6] = [
        Self::NotPaired,
        Self::BadArguments,
        Self::NotReleased,
        Self::NotOnRecord,
        Self::Withdrawn,
        Self::Unconfirmed,
    ];
}

impl Tool {
    pub fn name(&self) -> String {
        format!("{PREFIX}{}", self.predicate)
    }

    /// The tool's name for people, such as "Attest: income at most".
    pub fn title(&self) -> String {
        format!("Attest: {}", self.predicate.replace('_', " "))
    }

    /// The JSON Schema of all that any such tool returns: an answer, or a [`Refusal`].
    pub fn output_schema() -> Value {
        let text = |description: &str| json!({"type": "string", "description": description});
        let answer = json!({
            "properties": {
                "attested": {"type": "boolean", "description": "The agency's yes or no."},
                "predicate": text("The question that was answered, with its arguments."),
                "agency": text("The agency that answered."),
                "ref": text("The agency's signature on this answer, as an SD-JWT."),
                "ts": text("When the answer was given, in UTC."),
            },
            "required": ["attested", "predicate", "agency", "ref", "ts"],
            "additionalProperties": false,
        });
        let refusal = json!({
            "properties": {"error": {"type": "string", "enum": Refusal::ALL}},
            "required": ["error"],
            "additionalProperties": false,
        });
        json!({"type": "object", "oneOf": [answer, refusal]})
    }

    /// The JSON Schema of the tool's input.
    pub fn input_schema(&self) -> Value {
        let mut properties: Map<_, _> =
            self.inputs.iter().map(|input| (input.name.clone(), input.schema())).collect();
        properties.insert(PAIRING.into(), json!({"type": "string", "description": "The token that the broker paired this frame with."}));
        let required: Vec<_> = properties.keys().collect();
        json!({"type": "object", "properties": properties, "required": required, "additionalProperties": false})
    }

    /// The input that asks `question`.
    pub fn input(&self, question: &Question, pairing: &str) -> Value {
        let arguments = self
            .inputs
            .iter()
            .zip(&question.arguments)
            .map(|(input, argument)| (input.name.clone(), json!(argument)));
        Value::Object(arguments.chain([(PAIRING.to_owned(), pairing.into())]).collect())
    }

    /// The question that `input` asks. Browsers do not check a call against the input schema.
    pub fn question(&self, input: &Value, pairing: &str) -> Result<Question, Refusal> {
        if input.get(PAIRING).and_then(Value::as_str) != Some(pairing) {
            return Err(Refusal::NotPaired);
        }
        let given = input
            .as_object()
            .filter(|given| given.len() == self.inputs.len() + 1)
            .ok_or(Refusal::BadArguments)?;
        let read = |input: &Input| {
            let argument = match given.get(&input.name)? {
                Value::String(word) => Argument::Word(word.clone()),
                other => Argument::Whole(other.as_i64()?),
            };
            allows(&input.values, &argument).then_some(argument)
        };
        let arguments =
            self.inputs.iter().map(read).collect::<Option<_>>().ok_or(Refusal::BadArguments)?;
        Ok(Question { predicate: self.predicate.clone(), arguments })
    }
}

impl Input {
    fn schema(&self) -> Value {
        let kind = if matches!(self.values.first(), Some(Argument::Word(_))) {
            "string"
        } else {
            "integer"
        };
        let mut schema = json!({"type": kind, "description": self.description});
        if !self.values.is_empty() {
            schema["enum"] = json!(self.values);
        }
        schema
    }
}

pub(crate) fn allows(values: &[Argument], argument: &Argument) -> bool {
    values.contains(argument) || (values.is_empty() && matches!(argument, Argument::Whole(_)))
}
