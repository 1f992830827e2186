//! Forms that are signed on screen, and their way to the agencies.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
};

use attest::{
    encoding::{Hash, to_json},
    inbox::{Failure, Features, NotOffered, Offer, Progress},
    inbox_key::{InboxSecret, PublishedKeys},
    keys::SigningKey,
    request::Request,
    sealed::SealedRequest,
    submission::{Mark, Role, Submission},
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use casework::{
    applicant::OtherAdult,
    folder::{Folder, Holder},
    narrative,
    paperless::{
        Courier, Delivery, Form, Hosts, Milestone, OfficeKeys, RequestingOffice, Signer, Signing,
        SigningMistake, Way, adopt,
    },
    settings::Settings,
    transfer::{self, KIND},
};
use futures_executor::block_on;
use screening::site::{Agency, Contact};
use vault::{Cost, Vault, stream::Sealer};
use wording::{Wording, files::Library, office::FormAdditions};

use crate::{
    after, book,
    device::{AGENCIES, Device, PASSPHRASE},
    draft, folder, rng, size, today,
};

fn office_keys() -> OfficeKeys {
    OfficeKeys::default().successor(&mut rng(40))
}

/// The three agencies' hosts, with desks that open whatever arrives.
#[derive(Default)]
struct Inboxes {
    is_down: Cell<bool>,
    is_static: Cell<bool>,
    requests: RefCell<BTreeMap<Hash, Submission>>,
    secrets: RefCell<Vec<WithdrawalSecret>>,
}

fn agency_key() -> SigningKey {
    SigningKey::generate(1, &mut rng(41))
}

fn offer(has_inbox: bool) -> Offer {
    Offer::new(
        Features::current(has_inbox),
        PublishedKeys::of(&agency_key()),
        office_keys().public(),
    )
}

impl Hosts for Inboxes {
    async fn offer(&self, _: &str) -> Option<Offer> {
        (!self.is_down.get()).then(|| offer(!self.is_static.get()))
    }

    async fn send(&self, agency: &str, request: &SealedRequest) -> Result<Progress, Failure> {
        let signed = request.verify(agency, &office_keys().public(), after(0)).unwrap();
        let submission = signed.open(&[InboxSecret::of(&agency_key())]).unwrap();
        self.requests.borrow_mut().insert(request.locator(), submission);
        Ok(Progress::Waiting)
    }

    async fn withdraw(&self, _: &str, at: &Hash, secret: &WithdrawalSecret) -> Result<(), Failure> {
        assert!(secret.fits(at));
        self.secrets.borrow_mut().push(secret.clone());
        Ok(())
    }
}

impl Inboxes {
    fn has_ended(&self, request: &Request) -> bool {
        self.secrets.borrow().iter().any(|secret| secret.fits(&request.locator()))
    }
}

fn signed_by(signers: &[Signer]) -> Signing {
    let mut signing = Signing::default();
    signing.marks = signers.iter().map(|&it| (it, Mark::Typed(format!("{it:?}")))).collect();
    signing
}

/// The form for `agency` in Spanish, after `change`, with the signatures of `signing`.
fn sign_form(
    folder: &Folder,
    agency: &str,
    signing: &Signing,
    change: fn(&mut Form),
) -> Result<Submission, SigningMistake> {
    let (book, additions) = (book(), FormAdditions::default());
    let library = Library::built_in().unwrap();
    let catalogs = ["es", "en"]
        .map(|tag| library.catalog(&tag.parse().unwrap(), &[&book], &additions).unwrap());
    let schema = book.schema(agency).unwrap().clone();
    let agency = Agency { origin: String::new(), contact: Contact::default(), schema };
    let office = RequestingOffice {
        name: "Harbor".into(),
        contact: "Harbor · Dana".into(),
        additions: &additions,
        today: today(),
        local_day: |time| time.day(),
    };
    let mut form = Form::new(folder, &agency, &office).unwrap();
    change(&mut form);
    form.sign(signing, catalogs.each_ref().map(|it| Wording::new(it, &book)), "Dana", after(0))
}

impl Device {
    fn sign(&self, agency: &str, seed: u64) {
        let (writer, signing) = (self.writer(), signed_by(&[Signer::Applicant]));
        let mut submission = sign_form(&self.folder(), agency, &signing, |_| ()).unwrap();
        block_on(writer.give_secret(&HouseholdSecret::generate(&mut rng(seed)))).unwrap();
        submission.request = writer.paperless(|it| it.withdrawable(submission.request)).unwrap();
        block_on(writer.change(&|folder| adopt(&mut folder.case, &submission.request))).unwrap();
        block_on(writer.keep_signed(vec![submission])).unwrap();
    }

    /// One round of sending, as the workbench makes it.
    fn send(&self, hosts: &Inboxes) -> Delivery {
        let outgoing = block_on(self.store.outgoing(&self.id)).unwrap();
        let keys = office_keys();
        let delivery = block_on(Courier::new(hosts, &keys).deliver(&outgoing, &mut rng(5)));
        block_on(self.store.record_steps(&self.id, &delivery.steps)).unwrap();
        delivery
    }

    fn has_outgoing(&self) -> bool {
        block_on(self.store.with_outgoing()).unwrap().contains(&self.id)
    }

    fn request(&self, agency: &str) -> Request {
        self.folder().case.requests[agency].ticket.request.clone()
    }

    /// What the handout that is printed now would show `agency`.
    fn handout_secret(&self, agency: &str) -> Option<WithdrawalSecret> {
        let spare = HouseholdSecret::generate(&mut rng(99));
        let link = self.writer().paperless(|it| it.link("es", &spare))?;
        link.secret_for(link.asked.iter().find(|asked| asked.agency == agency)?)
    }
}

fn with_luis() -> Folder {
    let mut folder = folder();
    let luis = OtherAdult { name: "Luis Muñoz".into(), birth_date: "1983-05-02".parse().unwrap() };
    folder.set_other_adult(Some(luis), after(0));
    folder
}

#[test]
fn the_signed_form_has_every_question_in_the_language_shown_and_in_english() {
    let signed = sign_form(&folder(), "health", &signed_by(&[Signer::Applicant]), |_| ()).unwrap();
    let (spanish, english) = (&signed.form.text, signed.form.english.as_ref().unwrap());
    assert!(spanish.contains("27 de marzo de 1985") && spanish.contains("No tengo que firmar"));
    assert!(english.contains("Whose record: Nguyễn O'Brien\nBirth date: March 27, 1985\n"));
    let questions = book().pack.requested(&signed.request).unwrap();
    assert!(!questions.is_empty());
    for (number, question) in (1..).zip(questions) {
        let wording = book().wording("health", &question, attest::text::Language::En);
        assert!(english.contains(&format!("\n{number}. {wording}\n")), "{wording}");
    }
}

#[test]
fn an_adult_who_has_not_signed_is_not_asked_about() {
    let (alone, both) = ([Signer::Applicant], [Signer::Applicant, Signer::OtherAdult]);
    let sign = |signers: &[Signer], change| {
        sign_form(&with_luis(), "revenue", &signed_by(signers), change)
    };
    assert_eq!(sign(&alone, |_| ()), Err(SigningMistake::Missing));
    assert_eq!(sign(&both, |_| ()).unwrap().identity.other_adult.unwrap().name, "Luis Muñoz");
    let without = sign(&alone, |form: &mut Form| form.omit_other_adult()).unwrap();
    assert!(!to_json(&without).contains("Luis"));
}

#[test]
fn a_request_in_the_other_adults_name_needs_their_signature_and_names_only_their_record() {
    let mut folder = with_luis();
    folder.request(&book(), "revenue", Holder::OtherAdult, after(0), &mut rng(7)).unwrap();
    let sign = |signers: &[Signer]| {
        sign_form(&folder, "revenue", &signed_by(signers), |form: &mut Form| {
            form.omit_other_adult();
        })
    };
    assert_eq!(sign(&[Signer::Applicant]), Err(SigningMistake::Missing));
    let signed = sign(&[Signer::Applicant, Signer::OtherAdult]).unwrap();
    assert_eq!((&signed.identity.name[..], &signed.identity.other_adult), ("Luis Muñoz", &None));
    let holder = &signed.form.signatures[0];
    assert_eq!((holder.role, &holder.name[..]), (Role::Applicant, "Luis Muñoz"));
    office_keys().seal(&signed, &offer(true), &mut rng(1)).unwrap();
}

#[test]
fn a_stray_dot_or_an_endless_scribble_is_no_signature() {
    let check = |mark| {
        let mut signing = Signing::default();
        signing.marks.insert(Signer::Applicant, mark);
        signing.mark(Signer::Applicant).map(drop)
    };
    assert_eq!(check(Mark::Drawn(vec![vec![(1, 1)]])), Err(SigningMistake::Missing));
    assert_eq!(check(Mark::Typed("  ".into())), Err(SigningMistake::Missing));
    assert_eq!(check(Mark::Drawn(vec![vec![(599, 199); 1000]])), Ok(()));
    assert_eq!(check(Mark::Drawn(vec![vec![(599, 199); 9000]])), Err(SigningMistake::TooLong));
}

#[test]
fn a_send_that_fails_is_kept_until_it_succeeds() {
    let ((dana, _), hosts) = (Device::pair(), Inboxes::default());
    dana.sign("health", 1);
    assert!(!dana.writer().paperless(|it| it.needs_signature("health", after(0))));
    assert!(dana.writer().paperless(|it| it.needs_signature("revenue", after(0))));
    hosts.is_down.set(true);
    assert!(dana.send(&hosts).setbacks[0].1.is_passing());
    hosts.is_down.set(false);
    hosts.is_static.set(true);
    assert!(dana.send(&hosts).setbacks[0].1.is_static_host());
    assert!(dana.has_outgoing() && dana.folder().sent("health").is_none());

    hosts.is_static.set(false);
    assert_eq!(dana.send(&hosts).setbacks, []);
    assert_eq!(
        hosts.requests.borrow().keys().collect::<Vec<_>>(),
        [&dana.request("health").locator()]
    );
    assert!(!dana.has_outgoing() && dana.folder().sent("health").is_some());
    assert!(dana.writer().paperless(|it| it.reached("health", Milestone::Sent)).is_some());
}

#[test]
fn two_colleagues_who_send_the_same_request_have_no_conflict() {
    let ((dana, lee), hosts) = (Device::pair(), Inboxes::default());
    dana.sign("health", 1);
    lee.import(&dana.export());
    assert!(lee.has_outgoing());
    lee.clock.set(after(1));
    for device in [&dana, &lee] {
        assert_eq!(device.send(&hosts).steps.len(), 1);
    }
    dana.import(&lee.export());
    assert_eq!((dana.conflicts(), hosts.requests.borrow().len()), (Vec::new(), 1));
    let copy = dana.copy();
    let told = format!("{:?}", narrative::happenings(copy.history(), &copy.ledger(), &book()));
    assert!(told.contains("signed on screen by 1 adult") && told.contains("sent to the agency"));
    assert!(!told.contains("newer version"), "{told}");
}

#[test]
fn the_first_handout_also_ends_a_correction_and_a_renewal() {
    let ((dana, _), hosts) = (Device::pair(), Inboxes::default());
    dana.sign("revenue", 1);
    dana.send(&hosts);
    let (first, handout) = (dana.request("revenue"), dana.handout_secret("revenue").unwrap());
    assert_eq!(dana.handout_secret("health"), None);

    let intake = draft(&[(size(), "4")]).read(&book().pack, today()).unwrap();
    dana.change(|folder| {
        _ = folder.revise(intake.clone(), &book(), after(1), &mut rng(8)).unwrap();
    });
    dana.send(&hosts);
    let corrected = hosts.requests.borrow()[&dana.request("revenue").locator()].clone();
    assert_eq!(corrected.corrects, Some(first.locator()));
    assert!(handout.fits(&corrected.request.locator()));

    dana.change(|folder| folder.renew(&book(), today(), after(2), &mut rng(9)).unwrap());
    assert!(handout.fits(&dana.request("revenue").locator()));
    assert!(dana.writer().paperless(|it| it.needs_signature("revenue", after(2))));
    assert!(!dana.has_outgoing());
}

#[test]
fn a_withdrawal_here_reaches_the_host_and_spares_a_later_request() {
    let ((dana, _), hosts) = (Device::pair(), Inboxes::default());
    dana.sign("health", 1);
    let first = dana.request("health");
    dana.withdraw("health");
    let ask = |folder: &mut Folder| {
        folder.request(&book(), "health", Holder::Applicant, after(1), &mut rng(8)).unwrap();
    };
    dana.change(ask);
    dana.sign("health", 2);
    dana.send(&hosts);
    assert!(hosts.has_ended(&first) && !hosts.has_ended(&dana.request("health")));
    assert!(!hosts.requests.borrow().contains_key(&first.locator()));
    assert!(!dana.has_outgoing());
}

#[test]
fn deleting_a_case_stops_its_requests_and_not_its_withdrawals() {
    let ((dana, _), hosts) = (Device::pair(), Inboxes::default());
    for agency in AGENCIES {
        dana.sign(agency, 1);
    }
    let withdrawn = dana.request("health");
    dana.withdraw("health");
    block_on(dana.store.delete(&dana.id)).unwrap();
    assert!(!format!("{:?}", dana.dump()).contains("Brien"));
    dana.send(&hosts);
    assert!(hosts.has_ended(&withdrawn) && hosts.requests.borrow().is_empty());
    assert!(!dana.has_outgoing());
}

#[test]
fn the_offices_keys_merge_by_union_and_a_replaced_one_stays_replaced() {
    let (first, theirs) = (office_keys(), OfficeKeys::default().successor(&mut rng(42)));
    let union = |parts: [&OfficeKeys; 3]| {
        let device = Device::new("Sam");
        for part in parts {
            assert!(block_on(device.store.merge_office_keys(part)).unwrap());
            assert!(!block_on(device.store.merge_office_keys(part)).unwrap());
        }
        block_on(device.store.office_keys()).unwrap()
    };
    let second = first.successor(&mut rng(43));
    let keys = union([&first, &theirs, &second]);
    assert_eq!(to_json(&keys), to_json(&union([&second, &theirs, &first])));
    assert_eq!((keys.public().keys.len(), keys.public().compromised.len()), (2, 1));
    assert_eq!(Way::of(&offer(true), &first), Ok(Way::Inbox));
    assert_eq!(Way::of(&offer(false), &first), Ok(Way::File));
    assert_eq!(Way::of(&offer(true), &keys), Err(NotOffered::OfficeUnknown));
    assert_eq!(Way::of(&Offer::default(), &first), Err(NotOffered::PaperOnly));
}

fn backup(device: &Device) -> Vec<u8> {
    let vault = Vault::create(PASSPHRASE, Cost::TRIVIAL, &mut rng(1)).unwrap();
    let mut file = Sealer::new(&vault, KIND, Vec::new(), &mut rng(2)).unwrap();
    let (ids, settings) = (std::slice::from_ref(&device.id), Some(Settings::default()));
    block_on(transfer::export(&device.store, ids, settings, &mut file)).unwrap();
    file.finish().unwrap()
}

#[test]
fn a_backup_has_the_offices_key_and_a_case_for_a_colleague_does_not() {
    let (dana, lee) = Device::pair();
    block_on(dana.store.merge_office_keys(&office_keys())).unwrap();
    lee.import(&dana.export());
    assert!(block_on(lee.store.office_keys()).unwrap().is_empty());
    lee.import(&backup(&dana));
    assert_eq!(block_on(lee.store.office_keys()).unwrap(), office_keys());
}

#[test]
fn the_first_format_of_keys_and_signed_forms_still_opens() {
    let (device, hosts) = (Device::new("Sam"), Inboxes::default());
    device.import(include_bytes!("../samples/paperless-1.attestry"));
    assert_eq!(block_on(device.store.office_keys()).unwrap(), office_keys());
    assert!(device.writer().paperless(|it| it.reached("health", Milestone::Sent)).is_some());
    device.send(&hosts);
    assert!(hosts.has_ended(&device.request("housing")));
    let sent = hosts.requests.borrow()[&device.request("revenue").locator()].clone();
    assert_eq!(sent.form.signatures[0].mark, Mark::Typed("Applicant".into()));
}
