//! Which texts of a pack, its schemas and the office can reach a household.

use attest::{expression::Node, schema::Schema, text::Text};
use screening::{
    guidance::Guidance,
    rules::Rulebook,
    sentences::{self as standard, Sentence},
};

use crate::{message::Message, office::FormAdditions};

/// The standard sentences that are printed. The others are for staff and assistants.
const PRINTED: &[Sentence] = &[
    standard::RECEIVES,
    standard::INVALID_ANSWER,
    standard::WITHDRAWN,
    standard::EXPIRED,
    standard::UNREACHABLE,
    standard::NOT_REQUESTED,
    standard::AWAITING_RELEASE,
    standard::DECLINED,
    standard::NO_RECORD,
    standard::NOT_RELEASED,
    standard::NOT_ON_RECORD,
    standard::SIZE_MISMATCH,
    standard::NEEDS_FULL_REVIEW,
    standard::INCOME_OVER,
    standard::INCOME_UNDER,
    standard::INCOME_IN_YEAR,
    standard::INCOME_IN_EITHER_YEAR,
    standard::INCOME_ON_RECORD,
    standard::INCOME_STATED,
    standard::A_MONTH,
    standard::A_YEAR,
    standard::RECORD_SAYS_YES,
    standard::RECORD_SAYS_NO,
    standard::STATED_YES,
    standard::STATED_NO,
    standard::COULD_CHANGE_IF,
    standard::OR_IF,
    standard::INCOME_IS_LOWER,
    standard::INCOME_IS_HIGHER,
    standard::FACTS_CHANGE,
    standard::WORTH_ABOUT,
    standard::WORTH_UP_TO,
    standard::WORTH_BETWEEN,
    standard::OUT_OF_DATE,
];

/// Texts, each with a name that says where it comes from.
#[derive(Default)]
pub(super) struct Needed(pub(super) Vec<(String, Text)>);

impl Needed {
    fn add(&mut self, name: &[&str], text: &Text) {
        if self.0.iter().all(|(_, earlier)| earlier.en != text.en) {
            self.0.push((name.join("-"), text.clone()));
        }
    }

    fn add_parts<const N: usize>(&mut self, name: &str, parts: [(&str, Option<&Text>); N]) {
        for (part, text) in parts {
            if let Some(text) = text {
                self.add(&[name, part], text);
            }
        }
    }

    pub(super) fn add_book(&mut self, book: &Rulebook) {
        let pack = &book.pack;
        self.add_sentences(book.guidance());
        self.add_parts("pack", [("title", Some(&pack.title)), ("purpose", Some(&pack.purpose))]);
        for term in &pack.terms {
            self.add(&[&term.name, "label"], &term.label);
        }
        for program in &pack.programs {
            let guide = book.guidance().program(&program.name);
            let parts = [
                ("title", Some(&program.title)),
                ("gives", Some(&program.gives)),
                ("apply", Some(&program.apply)),
                ("bring", Some(&program.bring)),
                ("condition", program.condition.as_ref()),
                ("season", guide.and_then(|it| Some(&it.season.as_ref()?.text))),
                ("time_to_apply", guide.and_then(|it| Some(&it.time_to_apply.as_ref()?.text))),
                ("wait", guide.and_then(|it| Some(&it.wait.as_ref()?.text))),
            ];
            self.add_parts(&program.name, parts);
            for requirement in &program.requirements {
                let name = format!("{}-{}", program.name, requirement.name);
                self.add_parts(&name, [("review", requirement.review.as_ref())]);
            }
        }
        for own in &book.guidance().questions {
            self.add(&[&own.name, "question"], &own.question);
            self.add(&[&own.name, "unless"], &own.unless);
            for effect in &own.effects {
                let name = format!("{}-{}", own.name, effect.program);
                self.add_parts(&name, [("review", effect.review.as_ref())]);
            }
        }
        for schema in &book.schemas {
            self.add_schema(schema, book);
        }
    }

    fn add_sentences(&mut self, guidance: &Guidance) {
        for sentence in PRINTED {
            let standard = Text { en: sentence.en.to_owned(), es: sentence.es.to_owned() };
            let text = guidance.sentences.get(sentence.name).unwrap_or(&standard);
            self.add(&["sentence", sentence.name], text);
        }
        for id in Message::ALL.iter().map(|message| message.id()) {
            self.add_parts("sentence", [(id, guidance.sentences.get(id))]);
        }
    }

    /// A schema may serve other packs too, so only the predicates that this one asks are needed.
    fn add_schema(&mut self, schema: &Schema, book: &Rulebook) {
        let agency = schema.agency.as_str();
        self.add(&[agency, "title"], &schema.title);
        let theirs = || book.pack.questions.iter().filter(|question| question.agency == agency);
        for predicate in &schema.predicates {
            if !theirs().any(|question| calls(question.ask.root(), &predicate.name)) {
                continue;
            }
            self.add(&[agency, &predicate.name], &predicate.question);
            for parameter in &predicate.parameters {
                for (value, text) in parameter.wording.iter() {
                    self.add(&[agency, &predicate.name, &parameter.name, value], text);
                }
            }
        }
    }

    pub(super) fn add_form(&mut self, form: &FormAdditions) {
        for (number, clause) in (1..).zip(&form.clauses) {
            self.add(&[&format!("clause-{number}")], &clause.text);
        }
        for (number, identifier) in (1..).zip(&form.identifiers) {
            self.add(&[&format!("identifier-{number}")], &identifier.label);
        }
    }
}

/// A question can choose between predicates with `if`, so the call may be inside another.
fn calls(node: &Node, predicate: &str) -> bool {
    let Node::Call(name, arguments) = node else { return false };
    name == predicate || arguments.iter().any(|argument| calls(argument, predicate))
}
