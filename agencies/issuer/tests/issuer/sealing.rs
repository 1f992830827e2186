//! What the queue's tests share: an office that seals requests, and the inbox that holds them.

use std::cell::RefCell;

use attest::{
    encoding::Hash,
    inbox::{Arrival, Failure, Listing, Withdrawal},
    keys::{KeySet, SigningKey},
    request::{Request, RequestSecret},
    sealed::{SealError, SealedRequest},
    submission::{Adult, Identity, Mark, Role, Signature, SignedForm, Submission},
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use futures_executor::block_on;
use issuer::{
    extract::Extract,
    office::{Granted, Inbox},
    queue::{Matches, Proposal, Triage, Verdict},
};

use crate::world::{Clerk, day, now, pack, read, request_for, rng, schema};

pub(crate) const HEADER: &str = "record_id,filer_name,filer_birth_date,tax_year,\
    annual_gross_income,total_assets,filer_weekly_hours,filer_full_time_student";

/// Revenue's extract, with a row for each "ID,name,birth date" and any "income".
pub(crate) fn revenue(people: &[&str]) -> Extract {
    let row = |person: &&str| {
        let cells: Vec<_> = person.split(',').collect();
        let income = cells.get(3).unwrap_or(&"45123");
        format!("{},2025,{income},9000,40,no,,\n", cells[..3].join(","))
    };
    let rows: String = people.iter().map(row).collect();
    read("revenue", format!("{HEADER},spouse_weekly_hours,spouse_full_time_student\n{rows}"))
}

/// One household's signed request, with its secrets.
pub(crate) struct Signed {
    pub submission: Submission,
    pub ticket: (Request, RequestSecret),
    pub withdrawal: WithdrawalSecret,
}

impl Signed {
    pub(crate) fn by(name: &str, born: &str) -> Self {
        Self::of(request_for("revenue", 2, "2026-12-25"), name, born)
    }

    pub(crate) fn of((request, secret): (Request, RequestSecret), name: &str, born: &str) -> Self {
        let withdrawal = HouseholdSecret::generate(&mut rng()).for_agency(&request.agency, 0);
        let check = request.key.identity_check(name, day(born));
        let request = Request { check, ..request }.committed_to(&withdrawal);
        let signature =
            Signature::new(Role::Applicant, name, Mark::Drawn(vec![vec![(1, 2), (30, 40)]]));
        let form = SignedForm::new("I agree.".into(), "en", vec![signature], now(), "Casey");
        let submission = Submission::new(request.clone(), Identity::new(name, day(born)), form);
        Self { submission, ticket: (request, secret), withdrawal }
    }

    pub(crate) fn and(mut self, name: &str, born: &str) -> Self {
        self.submission.identity.other_adult = Some(Adult::new(name, day(born)));
        let signature = Signature::new(Role::OtherAdult, name, Mark::Typed(name.into()));
        self.submission.form.signatures.push(signature);
        self
    }

    pub(crate) fn request(&self) -> &Request {
        &self.ticket.0
    }
}

/// The broker's office, and the agency's inbox.
pub(crate) struct Broker {
    pub key: SigningKey,
    pub waiting: RefCell<Vec<SealedRequest>>,
    pub withdrawn: RefCell<Vec<Withdrawal>>,
}

impl Broker {
    pub(crate) fn new() -> Self {
        let key = SigningKey::generate(1, &mut rng());
        Self { key, waiting: RefCell::default(), withdrawn: RefCell::default() }
    }

    pub(crate) fn seal(&self, signed: &Signed, to: &Clerk) -> SealedRequest {
        let keys = to.0.keys_to_publish();
        let inbox = keys.current_inbox().expect("a desk with a key has an inbox key");
        SealedRequest::seal(&signed.submission, inbox, &self.key, &mut rng()).expect("a sound form")
    }

    /// Puts requests in the inbox, a second apart, and has `clerk` fetch them.
    pub(crate) fn send<'a>(&self, all: impl IntoIterator<Item = &'a Signed>, clerk: &Clerk) {
        self.waiting.borrow_mut().extend(all.into_iter().map(|signed| self.seal(signed, clerk)));
        clerk.check(self);
    }
}

impl Inbox for Broker {
    async fn list(&self) -> Result<Listing, Failure> {
        let mut listing = Listing::default();
        for (sealed, second) in self.waiting.borrow().iter().zip(0..) {
            listing.waiting.push(Arrival::new(sealed.locator(), now().plus_seconds(second)));
        }
        listing.withdrawn.clone_from(&self.withdrawn.borrow());
        Ok(listing)
    }

    async fn broker_keys(&self) -> Result<KeySet, Failure> {
        Ok(KeySet::of(&self.key))
    }

    async fn fetch(&self, locators: &[Hash]) -> Result<Vec<SealedRequest>, Failure> {
        let waiting = self.waiting.borrow();
        Ok(waiting.iter().filter(|it| locators.contains(&it.locator())).cloned().collect())
    }

    async fn clear(&self, locators: &[Hash]) -> Result<(), Failure> {
        self.waiting.borrow_mut().retain(|it| !locators.contains(&it.locator()));
        Ok(())
    }
}

impl Clerk {
    pub(crate) fn check(&self, broker: &Broker) {
        block_on(self.0.check_inbox(broker, "revenue")).expect("an inbox that answers");
    }

    pub(crate) fn take_file(
        &self,
        requests: Vec<Result<SealedRequest, SealError>>,
        agency: &str,
        broker: &Broker,
    ) -> Vec<Result<(), SealError>> {
        let keys = KeySet::of(&broker.key);
        block_on(self.0.take_file("file", requests, agency, &keys)).expect("room to store them")
    }

    pub(crate) fn verdicts(&self, extract: &Extract) -> Vec<(Hash, Verdict)> {
        let (schema, packs) = (schema("revenue"), [pack()]);
        let (register, queue) = (self.0.register(), self.0.queue());
        let records = (extract, day("2026-12-01"), &mut Matches::default());
        Triage::new(&schema, &packs, &register, &queue, now()).verdicts(Some(records))
    }

    pub(crate) fn proposals(&self, extract: &Extract) -> Vec<Proposal> {
        let ready = |(_, verdict)| if let Verdict::Ready(it) = verdict { Some(*it) } else { None };
        self.verdicts(extract).into_iter().filter_map(ready).collect()
    }

    pub(crate) fn grant_together(&self, proposals: &[Proposal]) -> Granted {
        block_on(self.0.grant_together(proposals, &schema("revenue"), "Ana", &|_| ()))
    }

    pub(crate) fn waiting(&self) -> usize {
        self.0.queue().open(&self.0.register()).len()
    }
}
