//! The release that the frame is following, and the answers that it gives from it.

use std::{cell::RefCell, rc::Rc};

use attest::{
    encoding::from_json,
    envelope::{Envelope, Reply},
    protocol::FromFrame,
    tool::{Refusal, Tool},
    watch::{ReleaseStatus, Status, Watch},
};
use polling::Poller;
use web::fetch::Browser;

use crate::Frame;

pub(crate) struct Pairing {
    poller: Rc<Poller<Browser>>,
    /// Every call must carry this token. A debugging client can call unexposed tools, but lacks it.
    token: String,
    /// Whether the tools go through WebMCP.
    pub native: bool,
    announced: RefCell<Option<Status>>,
}

impl Pairing {
    pub(crate) fn new(poller: Rc<Poller<Browser>>, token: String, native: bool) -> Self {
        Self { poller, token, native, announced: RefCell::new(None) }
    }

    pub(crate) fn watch(&self) -> &RefCell<Watch> {
        self.poller.watch()
    }

    pub(crate) fn status(&self) -> Status {
        self.watch().borrow().status(web::moment())
    }

    pub(crate) fn is_fresh(&self) -> bool {
        self.watch().borrow().is_fresh(web::moment())
    }
}

impl Frame {
    pub(crate) fn pair(&self, pairing: Option<Pairing>) {
        self.desk.set_enabled(pairing.is_some());
        self.pairing.replace(pairing.map(Rc::new));
        self.withdraw_tools();
    }

    /// Reads the release on the timer.
    pub(crate) async fn poll(&'static self, pairing: &Rc<Pairing>) {
        self.check(pairing, pairing.poller.poll()).await;
    }

    /// Asks every source for the release: any desk window, and the host by `read_host`.
    async fn check(&'static self, pairing: &Rc<Pairing>, read_host: impl Future<Output = ()>) {
        self.desk.ask(pairing);
        read_host.await;
        self.desk.wait_for_confirmation(pairing).await;
        self.tell_of_slowness();
        self.announce(pairing).await;
    }

    /// Tells the workbench of any change, once the tools are in step with it. A withdrawal goes
    /// first, since the tools already refuse to answer.
    pub(crate) async fn announce(&'static self, pairing: &Rc<Pairing>) {
        if pairing.status().state == ReleaseStatus::Withdrawn {
            self.tell_of_change(pairing);
        }
        self.update_tools(pairing).await;
        self.tell_of_change(pairing);
    }

    fn tell_of_change(&self, pairing: &Rc<Pairing>) {
        let status = pairing.status();
        let before = pairing.announced.replace(Some(status.clone()));
        if self.is_current(pairing) && before.is_some_and(|before| before != status) {
            self.tell(&match status {
                Status { state: ReleaseStatus::Withdrawn, memory } => {
                    FromFrame::Withdrawn { token: pairing.token.clone(), memory }
                }
                _ => FromFrame::Changed,
            });
        }
    }

    pub(crate) fn is_current(&self, pairing: &Rc<Pairing>) -> bool {
        self.paired().is_some_and(|current| Rc::ptr_eq(&current, pairing))
    }

    /// The status, once the tools match it.
    pub(crate) async fn confirm(&'static self) -> Option<Status> {
        let pairing = self.paired()?;
        self.freshen(&pairing).await;
        self.update_tools(&pairing).await;
        self.is_current(&pairing).then(|| pairing.status())
    }

    /// Timers are throttled in a background tab, so the last poll may be long past.
    async fn freshen(&'static self, pairing: &Rc<Pairing>) {
        if !pairing.is_fresh() {
            self.check(pairing, pairing.poller.freshen()).await;
        }
    }

    /// Runs a tool: JSON in, JSON out.
    pub(crate) async fn answer(&'static self, tool: &Tool, input: &str) -> String {
        Reply::from(self.envelope(tool, input).await).to_json()
    }

    async fn envelope(&'static self, tool: &Tool, input: &str) -> Result<Envelope, Refusal> {
        let pairing = self.paired().ok_or(Refusal::NotPaired)?;
        let question =
            tool.question(&from_json(input.as_bytes()).unwrap_or_default(), &pairing.token)?;
        self.calls.set(self.calls.get() + 1);
        self.freshen(&pairing).await;
        if !self.is_current(&pairing) {
            return Err(Refusal::NotPaired);
        }
        pairing.watch().borrow().answer(&question, web::moment())
    }
}
