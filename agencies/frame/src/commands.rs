//! What the frame does for each of the workbench's commands.

use std::rc::Rc;

use attest::protocol::{Command, Description, FromFrame, Response, Ticket, ToFrame};
use polling::Poller;
use web::fetch::Browser;

use crate::{Frame, pairing::Pairing};

impl Frame {
    pub(crate) fn receive(&'static self, ToFrame { id, command }: ToFrame) {
        web::spawn(async move {
            let response = self.obey(command).await.unwrap_or(Response::Nothing);
            self.tell(&FromFrame::Reply { id, response });
        });
    }

    async fn obey(&'static self, command: Command) -> Option<Response> {
        match command {
            Command::Describe => Some(Response::Description(Description {
                packs: self.site.packs.clone(),
                native: self.tools.has_webmcp(),
                control_registered: self.tools.has_control(),
                calls: self.calls.get(),
            })),
            Command::Pair { ticket, token, native } => {
                self.pair(self.poller(*ticket).map(|poller| Pairing::new(poller, token, native)));
                self.confirm().await.map(Response::Status)
            }
            Command::Unpair => {
                self.pair(None);
                None
            }
            Command::Confirm => self.confirm().await.map(Response::Status),
            Command::Peek(ticket) => {
                let poller = self.poller(*ticket)?;
                poller.poll().await;
                let status = poller.watch().borrow().status(web::moment());
                Some(Response::Status(status))
            }
            Command::ListTools => {
                Some(Response::Tools(self.offered_by_message().into_iter().cloned().collect()))
            }
            Command::Call { tool, input } => {
                let tool =
                    self.offered_by_message().into_iter().find(|offered| offered.name() == tool)?;
                Some(Response::Output(self.answer(tool, &input).await))
            }
        }
    }

    fn poller(&self, ticket: Ticket) -> Option<Rc<Poller<Browser>>> {
        (ticket.request.agency == self.site.agency).then(|| Poller::new(&self.host, ticket))
    }
}
