//! Finds the mistakes in a schema before a site is built from it.

use super::{
    Column, ColumnType, FORMAT, Gathered, Parameter, Predicate, RECORDS_FORMAT, Range, Records,
    Relation, Schema, answer::Row,
};
use crate::{
    calendar::Timestamp,
    expression::{Expression, ROWS},
    problem::{Place, Problem, Problems},
    question::Argument,
    record::{Record, Value},
    tool,
};

impl Schema {
    pub fn check(&self) -> Vec<Problem> {
        let (mut problems, top) = (Problems::default(), Place::default());
        if !(FORMAT..=RECORDS_FORMAT).contains(&self.format) {
            problems.add(
                top.key("format"),
                format!("This version of Attestry reads format {FORMAT} or {RECORDS_FORMAT}."),
            );
        }
        problems.check_name(top.key("agency"), &self.agency, 24);
        problems.check_text(&top.key("title"), &self.title, &[]);
        self.check_columns(&mut problems);

        let row: Record =
            self.columns.iter().map(|column| (column.name.clone(), column.specimen())).collect();
        let screening_date = Timestamp::from_unix(0).day();
        let one_row = Row { record: &row, rows: None, screening_date, asked: None };
        let gathered = self.records().map(|records| {
            self.check_records(&records, &mut problems);
            self.gathered_specimen()
        });
        let specimen = match &gathered {
            Some(record) => Row { record, rows: Some(1), ..one_row },
            None => one_row,
        };
        let predicates = || top.each("predicates", &self.predicates);
        problems.check_names(
            predicates().map(|(place, predicate)| (place, predicate.name.as_str())),
            tool::LONGEST_NAME - tool::PREFIX.len(),
        );
        for (place, predicate) in predicates() {
            predicate.check(&place, specimen, &mut problems);
        }
        for (place, check) in top.each("checks", &self.checks) {
            if gathered.is_some() && check.declares_records() {
                continue;
            }
            try_out(&check.holds, place.key("holds"), one_row, &mut problems);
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

    fn check_records(&self, records: &Records, problems: &mut Problems) {
        let top = Place::default();
        let place = top.key("records");
        if self.format == FORMAT {
            let message = format!("A [records] table needs format = {RECORDS_FORMAT}.");
            problems.add(top.key("format"), message);
        }
        for name in records.one_row_per.iter().filter(|name| self.column(name).is_none()) {
            problems.add(place.key("one_row_per"), format!("There is no column \"{name}\"."));
        }
        if records.no_record_means.as_ref().is_some_and(|meaning| meaning.trim().is_empty()) {
            problems.add(place.key("no_record_means"), "Say what it means, in words for staff.");
        }
        for (place, _) in top.each("columns", &self.columns).filter(|(_, it)| it.name == ROWS) {
            problems.add(place, "\"rows\" stands for a record's rows. Rename the column.");
        }
    }

    /// A record of one row, to try predicates on.
    fn gathered_specimen(&self) -> Record {
        let (mut gathered, day) = (Gathered::new(self), Timestamp::from_unix(0).day());
        gathered.push(ROWS, Value::Blank);
        for column in &self.columns {
            gathered.push(&column.name, column.specimen());
            if column.kind == ColumnType::Date {
                gathered.set_span(&column.name, Some((day, day)));
            }
        }
        gathered.finish()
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
    fn check(&self, place: &Place, specimen: Row, problems: &mut Problems) {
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
        let scope = Row { asked: Some((self, &arguments[..])), ..specimen };
        match &self.expression {
            Some(expression) => {
                try_out(expression, place.key("expression"), scope, problems);
            }
            None if self.cases.is_empty() => {
                problems.add(place.clone(), "A predicate needs an expression, or cases.");
            }
            None => {}
        }
        for (place, case) in place.each("cases", &self.cases) {
            try_out(&case.expression, place.key("expression"), scope, problems);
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
            try_out(&check.holds, place.key("only_if"), scope, problems);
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

fn try_out(expression: &Expression, place: Place, scope: Row, problems: &mut Problems) {
    if let Err(fault) = expression.holds(&scope) {
        problems.add(place, format!("In \"{expression}\", {fault}."));
    }
}
