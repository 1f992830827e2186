//! Re-checks a receipt or a single ref. Keys and rules come from the verifier, never from the file.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use attest::{
    encoding::from_json,
    keys::KeySet,
    question::Question,
    request::{CaseId, PackId},
    token::{Attestation, Reference, TokenError},
};
use serde::Deserialize;

use super::{FORMAT, Receipt};
use crate::{
    logic::{Answers, Outcome},
    pack::{MOST_QUESTIONS, Pack, PackError},
    rules::{Rulebook, Rules},
};

/// What every verifier must say beside a pass.
pub const CAVEAT: &str = "This shows what was attested at the time. It cannot show a later \
    withdrawal, and only the signed forms tie a case to people. Whoever made it may have left out \
    other answers and outcomes.";

/// A receipt with a ref for every question that a pack can have is under half of this.
const LONGEST_BYTES: usize = 1_000_000;

/// Something that claims to be proof, and has not been checked.
#[derive(Debug, Clone, PartialEq)]
pub enum Evidence {
    Receipt(Receipt),
    Reference(Reference),
}

/// What has been proved. Only [`Evidence::verify`] makes one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Proved {
    /// `None` for a single ref.
    pub receipt: Option<Receipt>,
    /// One for each ref, in order.
    pub answers: Vec<Attestation>,
    /// The names of the pack's programs for which a receipt gives no outcome.
    pub left_out: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("This is neither a receipt nor a ref. Check that all of it was copied.")]
    Unrecognised,
    #[error("The receipt cannot be read: {0}.")]
    Damaged(String),
    #[error("The receipt is in format {0}, and this verifier reads format {FORMAT}. Upgrade it.")]
    Format(u32),
    #[error("The receipt was made under the rule pack {0}, which this verifier does not have.")]
    UnknownPack(PackId),
    #[error("The receipt's terms do not fit its rule pack. {0}")]
    Terms(#[from] PackError),
    #[error("The receipt has no outcome in it.")]
    Empty,
    #[error("The receipt gives an outcome for \"{0}\", which its rule pack does not have.")]
    UnknownProgram(String),
    /// Refs are numbered from 1.
    #[error("Ref {number} does not count: {flaw}.")]
    Reference { number: usize, flaw: Flaw },
    #[error("The receipt says that {program} is {claimed}, but its refs make it {proved}.")]
    Outcome { program: String, claimed: Outcome, proved: Outcome },
}

/// What is wrong with one ref.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error(transparent)]
    Token(#[from] TokenError),
    #[error("it is from \"{0}\", whose keys this verifier does not have")]
    UnknownAgency(String),
    #[error("it was signed for another case, {0}")]
    OtherCase(CaseId),
    #[error("it was signed for another rule pack, screening date or declared number")]
    OtherTerms,
    #[error("it is from another release than that agency's earlier refs")]
    OtherRelease,
    #[error("the rule pack does not put {0} to that agency")]
    OtherQuestion(Question),
}

impl Proved {
    /// A sentence for each of the receipt's programs that was screened with a figure that was
    /// already out of date. `books` are those that it was verified with.
    pub fn warnings(&self, books: &[Rc<Rulebook>]) -> Vec<String> {
        let Some((receipt, answer)) = self.receipt.as_ref().zip(self.answers.first()) else {
            return Vec::new();
        };
        let Some(book) = books.iter().find(|book| book.id == answer.claims.pack) else {
            return Vec::new();
        };
        let mut programs = book.pack.program_names();
        programs.retain(|program| receipt.outcomes.contains_key(program));
        let warnings = book.warnings(&programs, answer.claims.terms.screening_date);
        warnings.iter().map(|warning| warning.sentence(book).en).collect()
    }
}

impl Evidence {
    /// Reads a receipt's JSON, or a ref with or without its quotes and line breaks.
    pub fn read(text: &str) -> Result<Self, Failure> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        if text.len() > LONGEST_BYTES {
            return Err(Failure::Damaged("it is over 1 MB, and no receipt is that long".into()));
        }
        let text = text.trim_start_matches('\u{feff}').trim();
        if !text.starts_with('{') {
            let reference = Reference(text.trim_matches('"').split_whitespace().collect());
            reference.claimed_agency().map_err(|_| Failure::Unrecognised)?;
            return Ok(Self::Reference(reference));
        }
        let damaged = |error: serde_json::Error| Failure::Damaged(error.to_string());
        match from_json(text.as_bytes()).map_err(damaged)? {
            Versioned { format: FORMAT } => {
                from_json(text.as_bytes()).map(Self::Receipt).map_err(damaged)
            }
            Versioned { format } => Err(Failure::Format(format)),
        }
    }

    /// Whose keys [`Self::verify`] will need. The names are unchecked text from the file.
    pub fn agencies(&self) -> BTreeSet<String> {
        self.references().iter().filter_map(|reference| reference.claimed_agency().ok()).collect()
    }

    /// `keys` are by agency, and `books` are the versions of the rule pack that the verifier has.
    pub fn verify(
        self,
        books: &[Rc<Rulebook>],
        keys: &BTreeMap<String, KeySet>,
    ) -> Result<Proved, Failure> {
        let count = self.references().len();
        if count > MOST_QUESTIONS {
            return Err(Failure::Damaged(format!(
                "it has {count} refs, and no rule pack asks more than {MOST_QUESTIONS} questions"
            )));
        }
        let signed = self.references().iter().enumerate().map(|(index, reference)| {
            check_signature(reference, keys)
                .map_err(|flaw| Failure::Reference { number: index + 1, flaw })
        });
        let answers = signed.collect::<Result<Vec<_>, _>>()?;
        match self {
            Self::Reference(_) => Ok(Proved { receipt: None, answers, left_out: Vec::new() }),
            Self::Receipt(receipt) => {
                let mut left_out = receipt.check(books, &answers)?.program_names();
                left_out.retain(|program| !receipt.outcomes.contains_key(program));
                Ok(Proved { receipt: Some(receipt), answers, left_out })
            }
        }
    }

    fn references(&self) -> &[Reference] {
        match self {
            Self::Receipt(receipt) => &receipt.refs,
            Self::Reference(reference) => std::slice::from_ref(reference),
        }
    }
}

fn check_signature(
    reference: &Reference,
    keys: &BTreeMap<String, KeySet>,
) -> Result<Attestation, Flaw> {
    let agency = reference.claimed_agency()?;
    Ok(reference.verify(keys.get(&agency).ok_or(Flaw::UnknownAgency(agency))?)?)
}

impl Receipt {
    /// Gives the pack under which it holds.
    fn check<'a>(
        &self,
        books: &'a [Rc<Rulebook>],
        answers: &[Attestation],
    ) -> Result<&'a Pack, Failure> {
        let id = PackId::new(&self.pack.name, &self.pack.hash);
        let book = books.iter().find(|book| book.id == id && book.pack.hash() == self.pack.hash);
        let book = book.ok_or(Failure::UnknownPack(id))?;
        let rules = book.rules(&self.terms)?;
        let mut known = Answers::NONE;
        for (index, answer) in answers.iter().enumerate() {
            let number = index + 1;
            let admitted = self.admit(&rules, answer, &answers[..index]);
            let admitted = admitted.map_err(|flaw| Failure::Reference { number, flaw })?;
            if known.answered() & admitted.answered() != 0 {
                return Err(Failure::Damaged(format!("ref {number} repeats an earlier answer")));
            }
            known = known | admitted;
        }
        self.check_outcomes(&rules, rules.logic().absorb(Answers::NONE, known))?;
        Ok(&book.pack)
    }

    /// The answer as the rules know it, if it belongs in this receipt.
    fn admit(
        &self,
        rules: &Rules,
        answer: &Attestation,
        earlier: &[Attestation],
    ) -> Result<Answers, Flaw> {
        let claims = &answer.claims;
        // An agency may grant again with other answers, and the best of each must not be combined.
        let other_release =
            |other: &Attestation| other.claims.agency == claims.agency && other.claims != *claims;
        let known = rules.answer(&claims.agency, &answer.question, answer.attested);
        if claims.case_id != self.case_id {
            Err(Flaw::OtherCase(claims.case_id.clone()))
        } else if claims.pack != rules.book().id || claims.terms != self.terms {
            Err(Flaw::OtherTerms)
        } else if earlier.iter().any(other_release) {
            Err(Flaw::OtherRelease)
        } else if known == Answers::NONE {
            Err(Flaw::OtherQuestion(answer.question.clone()))
        } else {
            Ok(known)
        }
    }

    fn check_outcomes(&self, rules: &Rules, known: Answers) -> Result<(), Failure> {
        if self.outcomes.is_empty() {
            return Err(Failure::Empty);
        }
        self.outcomes.iter().try_for_each(|(program, &claimed)| {
            let index = rules
                .program_index(program)
                .ok_or_else(|| Failure::UnknownProgram(program.clone()))?;
            match rules.logic().outcome(index, known) {
                proved if proved == claimed => Ok(()),
                proved => Err(Failure::Outcome { program: program.clone(), claimed, proved }),
            }
        })
    }
}
