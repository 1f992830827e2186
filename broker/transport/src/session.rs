//! One open case's use of the frames.

use std::rc::Rc;

use attest::{
    encoding::{random_bytes, to_base64},
    keys::KeySet,
    protocol::{Command, Response, Ticket},
    question::Question,
    watch::{ReleaseStatus, Status},
};
use polling::{Schedule, fetch_keys};
use screening::screener::Transport;
use web::{Sleep, fetch::Browser};

use crate::{
    Agencies,
    call_method::CallMethod,
    link::{Link, Paired},
};

/// Once another session has begun, every call fails, so a case that is closing can neither take a
/// frame back nor hear another household's answer.
pub struct Session {
    agencies: Rc<Agencies>,
    number: u64,
}

impl Agencies {
    /// The transport for one open case. It ends the session before it.
    pub fn session(self: &Rc<Self>) -> Session {
        self.end_session();
        Session { agencies: self.clone(), number: self.session.get() }
    }
}

impl Session {
    pub fn agencies(&self) -> &Rc<Agencies> {
        &self.agencies
    }

    pub(crate) fn end(&self) {
        if self.is_current() {
            self.agencies.end_session();
        }
    }

    fn is_current(&self) -> bool {
        self.agencies.session.get() == self.number
    }

    fn link(&self, agency: &str) -> Option<&Link> {
        self.agencies.link(agency).filter(|_| self.is_current())
    }

    async fn pair_or_confirm(&self, ticket: &Ticket) -> Option<Status> {
        let route = self.agencies.route_to(self.link(&ticket.request.agency)?).await?;
        let link = self.link(&ticket.request.agency)?;
        let is_this = |it: &&mut Paired| it.request == ticket.request && it.route == route;
        let paired =
            link.paired.borrow_mut().as_mut().filter(is_this).map(|it| it.withdrawn.take());
        if let Some(Some(memory)) = paired {
            return Some(Status { state: ReleaseStatus::Withdrawn, memory });
        }
        let command = if paired.is_some() {
            Command::Confirm
        } else {
            let token = to_base64(&random_bytes::<16>(&mut web::rng()));
            link.paired.replace(Some(Paired {
                request: ticket.request.clone(),
                token: token.clone(),
                route,
                withdrawn: None,
            }));
            Command::Pair {
                ticket: Box::new(ticket.clone()),
                token,
                native: route == CallMethod::WebMcp,
            }
        };
        match link.send(command).await? {
            Response::Status(status) if self.is_current() => Some(status),
            _ => None,
        }
    }

    /// Some browsers take a frame's tools and never show them to its parent.
    async fn hides_tools(&self, link: &Link) -> bool {
        for _ in 0..10 {
            if !self.agencies.calls(CallMethod::WebMcp).await.list(link).await.is_empty() {
                return false;
            }
            Sleep::new(100).await;
        }
        true
    }
}

impl Transport for Session {
    async fn status(&self, ticket: &Ticket) -> Option<Status> {
        let status = self.pair_or_confirm(ticket).await?;
        let link = self.link(&ticket.request.agency)?;
        let has_tools =
            matches!(&status.state, ReleaseStatus::Granted { questions } if !questions.is_empty());
        if !has_tools || link.route.get() != Some(CallMethod::WebMcp) || link.shows_tools.get() {
            return Some(status);
        }
        if !self.hides_tools(link).await {
            link.shows_tools.set(true);
        } else if self.pair_or_confirm(ticket).await? == status {
            link.route.set(Some(CallMethod::Messages));
        }
        self.pair_or_confirm(ticket).await
    }

    async fn unpair(&self, agency: &str) {
        self.link(agency).into_iter().for_each(Link::unpair);
    }

    async fn keys(&self, agency: &str) -> Option<KeySet> {
        fetch_keys(&Browser, &self.link(agency)?.origin, Schedule::default()).await?.value
    }

    async fn ask(&self, agency: &str, question: &Question) -> Option<String> {
        let link = self.link(agency)?;
        let Paired { token, route, .. } = link.paired.borrow().clone()?;
        let tool = link.schema.predicate(question)?.tool();
        self.agencies
            .calls(route)
            .await
            .call(link, &tool.name(), &tool.input(question, &token))
            .await
    }
}
