//! What a release form says, in one language. Paper and the screen only lay it out.

use std::{collections::BTreeMap, slice};

use attest::{
    calendar::{Day, Timestamp},
    request::{Request, Terms},
    schema::ADULTS_TERM,
    text::{Text, dollars},
};
use screening::{
    pack::Pack,
    site::{Agency, Contact},
};
use wording::{Message, Wording, fill, office::FormAdditions};

use crate::{
    applicant::OtherAdult,
    folder::{Folder, Holder, allows_corrections},
};

/// The office that asks.
#[derive(Debug, Clone)]
pub struct RequestingOffice<'a> {
    /// What the site calls it.
    pub name: String,
    /// Its name, the ways to reach it, and the caseworker.
    pub contact: String,
    /// What its counsel has added to the form.
    pub additions: &'a FormAdditions,
    /// Today, on the caseworker's calendar.
    pub today: Day,
    /// The day of a time, on that calendar.
    pub local_day: fn(Timestamp) -> Day,
}

/// The form for a case's request to one agency.
#[derive(Debug, Clone)]
pub struct Form<'a> {
    pub(super) folder: &'a Folder,
    agency: &'a Agency,
    office: &'a RequestingOffice<'a>,
    request: &'a Request,
    pub(super) other_adult: Option<&'a OtherAdult>,
    /// What was typed where paper has a line to write on, by [`Fact::blank`].
    written: BTreeMap<usize, String>,
}

/// All that a form says above its signatures.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormText {
    /// It names the agency.
    pub title: String,
    /// Who asks whom, and about whom.
    pub facts: Vec<Fact>,
    /// The heading over the permission.
    pub questions_heading: String,
    /// The sentence that the household signs.
    pub permission: String,
    /// Exactly those that the agency will answer.
    pub questions: Vec<String>,
    /// The heading over the terms.
    pub terms_heading: String,
    /// The standard ones, and then the office's.
    pub terms: Vec<String>,
    /// Names the programs whose figures are out of date.
    pub warning: Option<String>,
    /// That the form is a template, and that a model translated it, where that is so.
    pub small_print: Vec<String>,
}

/// One row at the top of a form.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fact {
    /// What the row is.
    pub label: String,
    /// It is empty if there is only a date, or nothing has been written.
    pub value: String,
    /// It follows the value.
    pub date: Option<String>,
    /// It identifies a person.
    pub is_private: bool,
    /// If the household fills it in, its number for [`Form::write`].
    pub blank: Option<usize>,
}

impl<'a> Form<'a> {
    /// `None` if the case has no request to `agency`.
    pub fn new(
        folder: &'a Folder,
        agency: &'a Agency,
        office: &'a RequestingOffice<'a>,
    ) -> Option<Self> {
        let name = &agency.schema.agency;
        let request = &folder.case.requests.get(name)?.ticket.request;
        let other_adult = folder.other_adult_on_form(name);
        Some(Self { folder, agency, office, request, other_adult, written: BTreeMap::new() })
    }

    /// What is asked.
    pub fn request(&self) -> &'a Request {
        self.request
    }

    /// Fills in a [blank](Fact::blank).
    pub fn write(&mut self, blank: usize, text: &str) {
        self.written.insert(blank, text.to_owned());
    }

    /// Whether the form names another adult although the request can do without their record.
    pub fn can_omit_other_adult(&self) -> bool {
        self.other_adult.is_some() && !self.is_in_other_name() && self.adults().is_none()
    }

    /// Asks for the applicant's record alone, if [that can be done](Self::can_omit_other_adult).
    pub fn omit_other_adult(&mut self) {
        if self.can_omit_other_adult() {
            self.other_adult = None;
        }
    }

    pub(super) fn is_in_other_name(&self) -> bool {
        self.folder.holder(&self.request.agency) == Holder::OtherAdult
    }

    /// How many adults there are, if the agency has a record for each.
    pub(super) fn adults(&self) -> Option<u32> {
        let is_per_adult = self.agency.schema.records().is_some_and(|it| it.one_record_per_adult);
        self.request.terms.declared.get(ADULTS_TERM).copied().filter(|_| is_per_adult)
    }

    /// `template` with the parties filled in, and `time` as its date.
    pub fn fill(&self, template: &str, words: Wording, time: Timestamp) -> String {
        let values = [
            ("agency", words.text(&self.agency.schema.title)),
            ("office", &self.office.name),
            ("date", &words.date((self.office.local_day)(time))),
            ("origin", &self.agency.origin),
        ];
        fill(template, &values)
    }

    /// The form in the language of `words`. Every language has the same rows and items.
    pub fn text(&self, words: Wording) -> FormText {
        let Request { agency, expires, .. } = self.request;
        let (pack, additions) = (&words.book.pack, self.office.additions);
        let say = |message| self.fill(words.get(message), words, *expires);
        // These are worked out from the request as the desk will, so they are what is released.
        let questions = pack.requested(self.request).unwrap_or_default();

        let mut terms =
            vec![words.labelled(words.get(Message::Purpose), words.text(&pack.purpose))];
        terms.extend(allows_corrections(pack).then(|| say(Message::Corrections)));
        terms.extend([Message::Expiry, Message::HowToWithdraw, Message::MayRefuse].map(say));
        let clauses = additions.clauses.iter().filter(|clause| clause.applies_to(agency));
        terms.extend(clauses.map(|clause| self.fill(words.text(&clause.text), words, *expires)));

        let small_print = [
            (!additions.reviewed).then_some(Message::FormTemplate),
            words.catalog.is_model_translated().then_some(Message::ModelTranslated),
        ];
        FormText {
            title: say(Message::FormTitle),
            facts: self.facts(words),
            questions_heading: say(Message::QuestionsHeading),
            permission: say(Message::Permission),
            questions: questions.iter().map(|question| words.question(agency, question)).collect(),
            terms_heading: say(Message::TermsHeading),
            terms,
            warning: self.warning(words),
            small_print: small_print.into_iter().flatten().map(say).collect(),
        }
    }

    fn facts(&self, words: Wording) -> Vec<Fact> {
        let Request { agency, terms, case_id, .. } = self.request;
        let fact =
            |label: &str, value: String| Fact { label: label.into(), value, ..Fact::default() };
        let mut facts = self.people(words);
        let identifiers = self.office.additions.identifiers.iter().enumerate();
        for (number, identifier) in identifiers.filter(|(_, it)| it.agency == *agency) {
            let value = identifier.value.as_ref().or(self.written.get(&number));
            facts.push(Fact {
                blank: identifier.value.is_none().then_some(number),
                ..fact(words.text(&identifier.label), value.cloned().unwrap_or_default())
            });
        }
        let numbers = declared(&words.book.pack, terms);
        facts.extend(numbers.map(|(label, value)| fact(words.text(label), value)));

        let contact = &self.agency.contact;
        let title = words.text(&self.agency.schema.title);
        let asked = if contact.name.is_empty() { title } else { &contact.name };
        facts.extend([
            Fact {
                date: Some(words.date(terms.screening_date)),
                ..fact(words.get(Message::ScreeningDate), String::new())
            },
            fact(words.get(Message::WhoIsAsked), line(&[asked, &ways_to_reach(contact)])),
            fact(words.get(Message::WhoAsks), self.office.contact.clone()),
            fact(words.get(Message::CaseNumber), case_id.to_string()),
        ]);
        facts
    }

    fn people(&self, words: Wording) -> Vec<Fact> {
        let applicant = &self.folder.applicant;
        let rows = match self.other_adult.filter(|_| self.is_in_other_name()) {
            Some(holder) => vec![
                (Message::WhoseRecord, holder.name.as_str(), None),
                (Message::BirthDate, "", Some(holder.birth_date)),
                (Message::Address, &applicant.address, None),
                (Message::Applicant, &applicant.name, Some(applicant.birth_date)),
            ],
            None => vec![
                (Message::WhoseRecord, applicant.name.as_str(), None),
                (Message::BirthDate, "", Some(applicant.birth_date)),
                (Message::OtherSurnames, &applicant.other_surnames, None),
                (Message::Address, &applicant.address, None),
                (
                    Message::OtherAdult,
                    self.other_adult.map_or("", |other| &other.name),
                    self.other_adult.map(|other| other.birth_date),
                ),
            ],
        };
        let fact = |(label, value, date): (Message, &str, Option<Day>)| Fact {
            label: words.get(label).to_owned(),
            value: value.to_owned(),
            date: date.map(|date| words.date(date)),
            is_private: true,
            blank: None,
        };
        rows.into_iter().map(fact).filter(|it| !it.value.is_empty() || it.date.is_some()).collect()
    }

    /// About those of the case's programs that this request has a question for.
    fn warning(&self, words: Wording) -> Option<String> {
        let Request { agency, scope, terms, .. } = self.request;
        let mut programs = self.folder.case.programs.clone();
        programs
            .retain(|name| words.book.pack.scope(agency, slice::from_ref(name)).0 & scope.0 != 0);
        words.out_of_date(
            &words.book.warnings(&programs, terms.screening_date.max(self.office.today)),
        )
    }
}

impl FormText {
    /// A line for each row or item. Each heading but the title comes after an empty line.
    pub fn plain(&self, words: Wording) -> String {
        let row = |Fact { label, value, date, .. }: &Fact| {
            let parts = [value.as_str(), date.as_deref().unwrap_or_default()];
            let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
            words.labelled(label, &parts.join(", "))
        };
        let mut lines = vec![self.title.clone()];
        lines.extend(self.facts.iter().map(row));
        lines.extend([String::new(), self.questions_heading.clone(), self.permission.clone()]);
        lines.extend((1..).zip(&self.questions).map(|(number, it)| format!("{number}. {it}")));
        lines.extend([String::new(), self.terms_heading.clone()]);
        lines.extend(self.terms.iter().chain(&self.warning).map(|term| format!("• {term}")));
        lines.extend_from_slice(&self.small_print);
        let one_line = |text: &String| text.split_whitespace().collect::<Vec<_>>().join(" ");
        lines.iter().map(one_line).collect::<Vec<_>>().join("\n")
    }
}

/// Each declared number with its label.
pub fn declared<'a>(pack: &'a Pack, terms: &'a Terms) -> impl Iterator<Item = (&'a Text, String)> {
    pack.terms.iter().filter_map(|term| {
        let value = *terms.declared.get(&term.name)?;
        Some((&term.label, if term.dollars { dollars(value.into()) } else { value.to_string() }))
    })
}

/// The address, phone and email, on one line.
pub fn ways_to_reach(contact: &Contact) -> String {
    line(&[&contact.address, &contact.phone, &contact.email])
}

/// The parts that are not empty, on one line.
pub fn line(parts: &[&str]) -> String {
    parts.iter().copied().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · ")
}
