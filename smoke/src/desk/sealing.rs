//! A broker's office with no workbench, to fill a desk's queue.

use anyhow::{Context, Result, ensure};
use attest::{
    inbox::{INBOX, WITHDRAWALS},
    inbox_key::{InboxKey, PublishedKeys},
    keys::{self, SigningKey},
    release::Contents,
    request::{CaseId, DEFAULT_DAYS, Request, RequestSecret, Terms},
    sealed::SealedRequest,
    submission::{Identity, Mark, Role, Signature, SignedForm, Submission},
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use screening::pack::Pack;

use crate::Sites;

const AGENCY: &str = "revenue";

/// Seals requests to Revenue.
pub struct SendingOffice<'a> {
    sites: &'a Sites,
    key: SigningKey,
    pack: Pack,
    published: PublishedKeys,
}

/// One household's request.
pub struct Signed {
    pub request: Request,
    pub sealed: SealedRequest,
    secret: RequestSecret,
    withdrawal: WithdrawalSecret,
}

impl<'a> SendingOffice<'a> {
    /// Revenue must have published its keys.
    pub async fn new(sites: &'a Sites, key: SigningKey) -> Result<Self> {
        let response = crate::http()?.get(sites.url(AGENCY, keys::PATH)).send().await?;
        let published = serde_json::from_slice(&response.bytes().await?)?;
        Ok(Self { sites, key, pack: sites.rules()?.pack().clone(), published })
    }

    /// A request for a household of `size`, with a drawn signature.
    pub fn sign(&self, name: &str, born: &str, size: u32) -> Result<Signed> {
        let (rng, now) = (&mut rand::rng(), attestry::now());
        let identity = Identity::new(name, born.parse()?);
        let (secret, key) = RequestSecret::generate(rng);
        let withdrawal = HouseholdSecret::generate(rng).for_agency(AGENCY, 0);
        let request = Request {
            key,
            case_id: CaseId::random(rng),
            agency: AGENCY.into(),
            pack: self.pack.id(),
            terms: Terms::for_household(size, "2026-12-25".parse()?),
            scope: self.pack.questions_of(AGENCY),
            expires: now.plus_days(DEFAULT_DAYS),
            check: key.identity_check(name, identity.birth_date),
        };
        let request = request.committed_to(&withdrawal);
        let strokes =
            vec![vec![(40, 150), (120, 40), (180, 160), (300, 70), (520, 130)], vec![(560, 150)]];
        let signatures = vec![Signature::new(Role::Applicant, name, Mark::Drawn(strokes))];
        let text = format!("Yo, {name}, doy mi permiso.\n<b>Nada más.</b>");
        let mut form = SignedForm::new(text, "es", signatures, now, "Casey Worker");
        form.english = Some(format!("I, {name}, give my permission.\nNothing more."));
        let submission = Submission::new(request.clone(), identity, form);
        let sealed = SealedRequest::seal(&submission, self.inbox_key()?, &self.key, rng)?;
        Ok(Signed { request, sealed, secret, withdrawal })
    }

    fn inbox_key(&self) -> Result<&InboxKey> {
        self.published.current_inbox().context("Revenue has published no inbox key")
    }

    /// Puts a request in Revenue's inbox.
    pub async fn send(&self, signed: &Signed) -> Result<()> {
        self.put(INBOX, signed, signed.sealed.as_bytes().to_vec()).await
    }

    /// Does what the household's own page would.
    pub async fn withdraw(&self, signed: &Signed) -> Result<()> {
        self.put(WITHDRAWALS, signed, signed.withdrawal.to_bytes()).await
    }

    async fn put(&self, folder: &str, signed: &Signed, body: Vec<u8>) -> Result<()> {
        let url = self.sites.url(AGENCY, &format!("{folder}{}", signed.request.locator()));
        let response = crate::http()?.put(url).body(body).send().await?;
        ensure!(response.status().is_success(), "{}", response.text().await?);
        Ok(())
    }

    /// The file that the host has stored for a request, verified and decrypted.
    pub fn released(&self, signed: &Signed) -> Result<Option<Contents>> {
        let locator = signed.request.locator();
        let Some(file) = self.sites.release(AGENCY, &locator)? else { return Ok(None) };
        Ok(Some(file.verify(&locator, &self.published.signing)?.open(&signed.secret)?))
    }
}

/// A name for each number, of which no two are alike.
pub fn invented_name(number: usize) -> String {
    const SYLLABLES: [&str; 16] = [
        "ba", "de", "fi", "go", "hu", "ka", "le", "mi", "no", "pu", "ra", "se", "ti", "vo", "wu",
        "za",
    ];
    let word = |initial: &str, digits: [usize; 3]| {
        let syllables = digits.map(|digit| SYLLABLES[(number >> (4 * digit)) % 16]);
        format!("{initial}{}", syllables.concat())
    };
    format!("{} {}", word("A", [0, 2, 4]), word("O", [1, 3, 5]))
}
