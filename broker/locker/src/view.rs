//! The assistant's side of sharing documents.

use std::{cell::RefCell, rc::Rc};

use attest::encoding::Hash;
use casework::{
    documents::{Challenge, CitedAnswer, DisclosureCounts, Document},
    history::{Ending, Occurrence},
    place::Place,
};
use futures_util::lock::Mutex;
use screening::{findings::NamedQuestion, ledger::Actor};

use crate::{
    gate::{Denied, PageGate, PageRequest},
    index::{Hit, Index},
    released::ReleasedPage,
};

const MOST_CHALLENGES: usize = 20;

/// The number and reading of each document in an index.
type Indexed = Vec<(usize, Hash)>;

/// All that tools can do with a case's documents. It has no way to release a page or to accept an
/// answer. Documents go by their number, since a file's hash would confirm a guess at its contents.
pub struct AssistantView {
    gate: Rc<PageGate>,
    index: RefCell<Option<(Indexed, Rc<Index>)>>,
    /// Held from checking the open proposals and challenges until a new one is stored.
    proposing: Mutex<()>,
}

impl AssistantView {
    /// The view through `gate`.
    pub fn new(gate: Rc<PageGate>) -> Self {
        Self { gate, index: RefCell::default(), proposing: Mutex::new(()) }
    }

    /// Whether the case has any.
    pub fn has_documents(&self) -> bool {
        !self.gate.case.locker().documents.is_empty()
    }

    /// The ledger's figures on documents, if the case has ever had one or exported a packet.
    pub fn disclosures(&self) -> Option<DisclosureCounts> {
        let counts = self.gate.case.disclosures();
        (self.gate.case.locker().ever_added > 0 || counts.packets > 0).then_some(counts)
    }

    /// Whether any page may be read.
    pub fn has_released_pages(&self) -> bool {
        !self.gate.released().is_empty()
    }

    /// The documents, once the ledger says that they were listed.
    pub async fn list(&self) -> Result<Vec<Document>, Denied> {
        self.gate.case.record(Actor::Assistant, Occurrence::DocumentsListed).await?;
        Ok(self.gate.case.locker().documents.clone())
    }

    /// The pages that fit `query`, the best first, once the ledger has the query.
    pub async fn locate(&self, query: &str) -> Result<Vec<Hit>, Denied> {
        let searched = Occurrence::DocumentsSearched { query: query.to_owned() };
        self.gate.case.record(Actor::Assistant, searched).await?;
        Ok(self.index().await?.search(query))
    }

    /// A page of the document with this number.
    pub fn place(&self, document: usize, page: usize) -> Result<Place, Denied> {
        let document = *self.gate.case.locker().numbered(document).ok_or(Denied::NoSuchDocument)?;
        document.place(page).ok_or(Denied::NoSuchPage(document.pages))
    }

    /// The page at `place`, while a person's release of it lasts.
    pub fn released(&self, place: Place) -> Result<Rc<ReleasedPage>, Denied> {
        self.gate.released().into_iter().find(|it| it.place() == place).ok_or(Denied::NotReleased)
    }

    /// Asks the caseworker for a page, and waits for the decision.
    pub async fn request(
        &self,
        request: PageRequest,
        is_cancelled: impl Fn() -> bool + 'static,
    ) -> Result<Ending, Denied> {
        if self.released(request.place).is_ok() {
            return Ok(Ending::Approved);
        }
        self.gate.ask(request, Box::new(is_cancelled)).await
    }

    /// Offers the caseworker an answer that `quote`, on `page`, is said to show.
    pub async fn propose(
        &self,
        question: NamedQuestion,
        answer: bool,
        page: &ReleasedPage,
        quote: &str,
    ) -> Result<(), Denied> {
        let cited = CitedAnswer::new(question, answer, page.find(quote).ok_or(Denied::NotQuoted)?);
        let _proposing = self.proposing.lock().await;
        let locker = self.gate.case.locker();
        let is_rival =
            |it: &&CitedAnswer| it.agency == cited.agency && it.question == cited.question;
        match locker.proposals.iter().find(is_rival) {
            Some(waiting) if *waiting == cited => Ok(()),
            Some(_) => Err(Denied::AlreadyProposed),
            None => self.gate.case.propose(cited.as_proposal()).await,
        }
    }

    /// Puts a doubt to the caseworker. It may cite only pages that are released.
    pub async fn challenge(&self, challenge: &Challenge) -> Result<(), Denied> {
        for &place in &challenge.cites {
            self.released(place)?;
        }
        let _proposing = self.proposing.lock().await;
        let locker = self.gate.case.locker();
        if locker.challenges.contains(challenge) {
            return Ok(());
        }
        if locker.challenges.len() >= MOST_CHALLENGES {
            return Err(Denied::TooManyChallenges);
        }
        self.gate.case.propose(challenge.opened()).await
    }

    /// Ends every release, and any wait.
    pub fn stand_down(&self) {
        self.gate.close();
    }

    /// Ends the wait of a request whose call has been cancelled.
    pub fn dismiss_cancelled(&self) {
        self.gate.dismiss_cancelled();
    }

    async fn index(&self) -> Result<Rc<Index>, Denied> {
        let documents = self.gate.case.locker().documents.clone();
        let indexed: Indexed = documents.iter().map(|it| (it.number, it.reading)).collect();
        if let Some((_, index)) = self.index.borrow().as_ref().filter(|(it, _)| *it == indexed) {
            return Ok(index.clone());
        }
        let mut screened = Vec::new();
        for document in documents {
            screened.push((document, self.gate.case.screened(document).await?));
        }
        let index = Rc::new(Index::new(&screened));
        self.index.replace(Some((indexed, index.clone())));
        Ok(index)
    }
}
