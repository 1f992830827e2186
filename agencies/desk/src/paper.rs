//! A release form or a withdrawal notice, read from its code or link.

use attest::{
    calendar::Timestamp,
    code::is_withdrawal_link,
    request::{Request, RequestError},
};
use issuer::queue::{Source, Waiting};
use ui::route;

pub(crate) struct Paper {
    pub request: Request,
    is_notice: bool,
}

impl Paper {
    pub(crate) fn read(link_or_code: &str) -> Result<Self, RequestError> {
        let request = Request::from_code(link_or_code)?;
        Ok(Self { request, is_notice: is_withdrawal_link(link_or_code) })
    }

    pub(crate) fn waiting(self, source: Source, received: Timestamp) -> Waiting {
        Waiting::on_paper(self.request, self.is_notice, source, received)
    }

    /// Opens the page that the link printed on it would open.
    pub(crate) fn open(&self) {
        let link =
            if self.is_notice { self.request.withdrawal_link("") } else { self.request.link("") };
        route::go(link.trim_start_matches(['/', '#']));
    }
}
