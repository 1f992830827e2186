//! A release form or a withdrawal notice, as its code or link tells of it.

use attest::{
    code::is_withdrawal_link,
    request::{Request, RequestError},
};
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

    /// Goes where the paper's own link leads.
    pub(crate) fn open(&self) {
        let link =
            if self.is_notice { self.request.withdrawal_link("") } else { self.request.link("") };
        route::go(link.trim_start_matches(['/', '#']));
    }
}
