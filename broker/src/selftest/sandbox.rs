//! The invented household's case, apart from the user's. It is kept in databases of its own, under
//! a key that is only ever in memory, and it is given no agency's frame.

use std::{error::Error, rc::Rc};

use attest::{
    encoding::{random_bytes, to_base64},
    request::{CaseId, Terms},
};
use casework::{applicant::Applicant, folder::Folder};
use screening::{case::Case, site::BrokerSite};
use teamwork::TeamState;
use transport::Agencies;
use ui::{store::Locked, vault::Cost};
use web::lock::Lock;

use super::planted::{APPLICANT, BIRTH_DATE};
use crate::{
    setup::setup,
    state::OpenCase,
    storage::{CaseStore, case_store},
};

const NAME: &str = "attestry-selftest";

/// Dropping it erases its databases. What a closed tab leaves there nobody can decrypt, and the
/// next self-test erases it.
pub(super) struct Sandbox {
    /// It is open on `computer`.
    pub case: Rc<OpenCase>,
    pub computer: Computer,
    /// It starts with nothing.
    pub other_computer: Computer,
    /// Keeps another tab's self-test out of the databases.
    lock: Option<Lock>,
}

/// What one browser profile would hold.
#[derive(Clone)]
pub(super) struct Computer {
    pub cases: CaseStore,
    pub team: Rc<TeamState>,
    database: Locked,
}

impl Sandbox {
    pub(super) async fn open() -> Result<Self, Box<dyn Error>> {
        let lock = Lock::wait(NAME).await;
        let computer = Computer::empty(1).await?;
        let other_computer = Computer::empty(2).await?;

        let folder = invented_folder()?;
        let id = folder.case.id.clone();
        computer.cases.add(folder).await?;
        let (writer, ledger) = computer.cases.open(&id).await?;
        // The real frames follow one case at a time, and that may be the user's.
        let site = BrokerSite { agencies: Vec::new(), ..setup().site.clone() };
        let body = web::document().body().expect("a page has a body");
        let no_agencies = Agencies::mount(&site, &body);
        let case = OpenCase::start(&no_agencies, &computer.team, writer, ledger)?;
        Ok(Self { case, computer, other_computer, lock })
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.case.close();
        let databases = [&self.computer, &self.other_computer].map(|it| it.database.clone());
        let lock = self.lock.take();
        web::spawn(async move {
            for database in databases {
                database.erase().await.ok();
            }
            drop(lock);
        });
    }
}

impl Computer {
    async fn empty(number: u8) -> Result<Self, Box<dyn Error>> {
        let database = Locked::open(&format!("{NAME}-{number}")).await?;
        database.erase().await?;
        let passphrase = to_base64(&random_bytes::<32>(&mut web::rng()));
        let records = database.create_or_unlock(&passphrase, Cost::TRIVIAL).await?;
        let team = TeamState::new(records.clone());
        Ok(Self { cases: case_store(records, team.team.clone()), team, database })
    }
}

fn invented_folder() -> Result<Folder, Box<dyn Error>> {
    let book = setup().current().clone();
    let terms = Terms {
        screening_date: web::today().max(book.pack.valid_from),
        declared: book.pack.terms.iter().map(|term| (term.name.clone(), term.least)).collect(),
    };
    let case = Case::new(CaseId::random(&mut web::rng()), &book, terms)?;
    Ok(Folder::new(Applicant::named(APPLICANT, BIRTH_DATE.parse()?), case, web::now()))
}
