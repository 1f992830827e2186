//! Finds the mistakes in a schema before a site is built from it.

use super::{
    Column, ColumnType, FORMAT, Parameter, Predicate, Range, Relation, Schema, answer::Row,
};
use crate::{
    calendar::Timestamp,
    expression::Expression,
    problem::{Place, Problem, Problems},
    question::Argument,
    record::{Record, Value},
    tool,
};

impl Schema {
    pub fn check(&self) -> Vec<Problem> {
        let (mut problems, top) = (Problems::default(), Place::default());
        if self.format != FORMAT {
            problems
                .add(top.key("format"), format!("This version of Attestry reads format {FORMAT}."));
        }
        problems.check_name(top.key("agency"), &self.agency, 24);
        problems.check_text(&top.key("title"), &self.title, &[]);
        self.check_columns(&mut problems);

        let specimen: Record =
            self.columns.iter().map(|column| (column.name.clone(), column.specimen())).collect();
        let predicates = || top.each("predicates", &self.predicates);
        problems.check_names(
            predicates().map(|(place, predicate)| (place, predicate.name.as_str())),
            tool::LONGEST_NAME - tool::PREFIX.len(),
        );
        for (place, predicate) in predicates() {
            predicate.check(&place, &specimen, &mut problems);
        }
        for (place, check) in top.each("checks", &self.checks) {
            try_out(&check.holds, place.key("holds"), &specimen, None, &mut problems);
            if let Some(range) = check.range().filter(Range::is_reversed) {
                problems.add(
                    place.key("holds"),
                    format!(
                        "No value of {} can be in this range. Give the least first, then the most.",
                        range.column()
                    ),
                );
            }
        }
        for (place, implication) in top.each("implications", &self.implications) {
            for question in implication.then_any.iter().chain([&implication.when]) {
                if self.predicate(question).is_none() {
                    problems.add(
                        place.clone(),
                        format!("No predicate of this schema answers {question}."),
                    );
                }
            }
        }
        if let Some(name) = &self.control_tool {
            problems.check_name(top.key("control_tool"), name, tool::LONGEST_NAME);
            if name.starts_with(tool::PREFIX) {
                problems.add(
                    top.key("control_tool"),
                    format!("Only predicates' tools start with {}.", tool::PREFIX),
                );
            }
        }
        problems.0
    }

    fn check_columns(&self, problems: &mut Problems) {
        let top = Place::default();
        let columns = || top.each("columns", &self.columns);
        problems.check_names(columns().map(|(place, column)| (place, column.name.as_str())), 64);
        for (place, column) in columns() {
            if (column.kind == ColumnType::Choice) == column.choices.is_empty() {
                problems.add(place, "A column has choices exactly when its type is \"choice\".");
            }
        }
        let identity = &self.identity;
        let names = identity.name.iter().map(|name| ("name", name, ColumnType::Text, "text"));
        let others = [
            ("id", &identity.id, ColumnType::Text, "text"),
            ("birth_date", &identity.birth_date, ColumnType::Date, "date"),
        ];
        for (key, name, kind, kind_name) in names.chain(others) {
            if self.column(name).is_none_or(|column| column.kind != kind) {
                problems.add(
                    top.key("identity").key(key),
                    format!("There is no {kind_name} column \"{name}\"."),
                );
            }
        }
    }
}

impl Predicate {
    fn check(&self, place: &Place, specimen: &Record, problems: &mut Problems) {
        check_description(place, &self.description, tool::LONGEST_DESCRIPTION, problems);
        let parameters = || place.each("parameters", &self.parameters);
        problems.check_names(
            parameters().map(|(place, parameter)| (place, parameter.name.as_str())),
            tool::LONGEST_NAME,
        );
        for (place, parameter) in parameters() {
            parameter.check(&place, problems);
        }
        let names: Vec<_> =
            self.parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        problems.check_text(&place.key("question"), &self.question, &names);

        let first =
            |parameter: &Parameter| parameter.values.first().cloned().unwrap_or(Argument::Whole(1));
        let arguments: Vec<_> = self.parameters.iter().map(first).collect();
        let asked = Some((self, &arguments[..]));
        match &self.expression {
            Some(expression) => {
                try_out(expression, place.key("expression"), specimen, asked, problems);
            }
            None if self.cases.is_empty() => {
                problems.add(place.clone(), "A predicate needs an expression, or cases.");
            }
            None => {}
        }
        for (place, case) in place.each("cases", &self.cases) {
            try_out(&case.expression, place.key("expression"), specimen, asked, problems);
            for (name, value) in &case.when {
                if !self.parameters.iter().any(|parameter| {
                    parameter.name == *name && tool::allows(&parameter.values, value)
                }) {
                    problems.add(
                        place.key("when"),
                        format!("No parameter \"{name}\" allows the value {value}."),
                    );
                }
            }
        }
        if let Some(check) = &self.only_if {
            try_out(&check.holds, place.key("only_if"), specimen, asked, problems);
        }
    }
}

impl Parameter {
    fn check(&self, place: &Place, problems: &mut Problems) {
        check_description(place, &self.description, tool::LONGEST_INPUT_DESCRIPTION, problems);
        if self.name == tool::PAIRING {
            problems.add(
                place.key("name"),
                "Every tool already has this parameter. Choose another name.",
            );
        }
        let mut words = 0;
        for value in &self.values {
            if let Argument::Word(word) = value {
                problems.check_name(place.key("values"), word, 40);
                words += 1;
            }
        }
        if words > 0 && words < self.values.len() {
            problems.add(place.key("values"), "The values must be all numbers or all words.");
        }
        if words > 0 && matches!(self.relation, Some(Relation::Rising | Relation::Falling)) {
            problems.add(place.key("relation"), "Only numbers can be rising or falling.");
        }
        if self.limits.is_some() && self.relation != Some(Relation::Rising) {
            problems.add(place.key("limits"), "An upper limit needs relation = \"rising\".");
        }
        for (value, text) in &self.wording {
            problems.check_text(&place.key("wording"), text, &[]);
            if !self.values.iter().any(|allowed| allowed.to_string() == *value) {
                problems
                    .add(place.key("wording"), format!("\"{value}\" is not one of the values."));
            }
        }
    }
}

impl Column {
    /// A value of this column's type, to try expressions on.
    fn specimen(&self) -> Value {
        let (number, day) = (Value::Number(1.into()), Value::Day(Timestamp::from_unix(0).day()));
        match self.kind {
            ColumnType::Text | ColumnType::Choice | ColumnType::UsState => {
                Value::Word(String::new())
            }
            ColumnType::Amount | ColumnType::Number | ColumnType::Whole => number,
            ColumnType::Flag => Value::Flag(true),
            ColumnType::Date => day,
            ColumnType::Dates => Value::List(vec![day]),
            ColumnType::Wholes => Value::List(vec![number]),
        }
    }
}

fn check_description(place: &Place, description: &str, longest: usize, problems: &mut Problems) {
    if !(1..=longest).contains(&description.chars().count()) {
        problems.add(
            place.key("description"),
            format!("Write a description of at most {longest} characters."),
        );
    }
}

fn try_out(
    expression: &Expression,
    place: Place,
    record: &Record,
    asked: Option<(&Predicate, &[Argument])>,
    problems: &mut Problems,
) {
    let scope = Row { record, screening_date: Timestamp::from_unix(0).day(), asked };
    if let Err(fault) = expression.holds(&scope) {
        problems.add(place, format!("In \"{expression}\", {fault}."));
    }
}
