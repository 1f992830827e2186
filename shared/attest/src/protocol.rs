//! The messages between the workbench, an agency's frame and a desk window. Each is sent as JSON
//! text, to one named origin.

use serde::{Deserialize, Serialize};

pub use crate::ticket::Ticket;
use crate::{
    encoding::Hash,
    release::ReleaseFile,
    request::PackId,
    tool::Tool,
    watch::{Memory, Status},
};

/// The path of an agency's frame.
pub const FRAME_PATH: &str = "/frame/";
/// What a frame posts to its parent, with the port that carries everything after it. It is
/// addressed to the broker's origin, so no other page ever has a way to speak to the frame.
pub const CONNECT: &str = "attestry-connect-1";

/// The settings that a frame is built with.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FrameSite {
    pub agency: String,
    /// The agency's name, for the button that opens its desk.
    pub title: String,
    pub broker_origin: String,
    pub tools: Vec<Tool>,
    pub control_tool: Option<String>,
    /// The rule packs that this agency's desk can answer.
    pub packs: Vec<PackId>,
}

/// From the workbench to a frame. The frame's [`FromFrame::Reply`] carries the same `id`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToFrame {
    pub id: u32,
    pub command: Command,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Describe,
    /// Follow this release in place of any other, and offer its tools to callers with `token`:
    /// through WebMCP if `native`, and otherwise through [`Command::Call`].
    Pair {
        ticket: Box<Ticket>,
        token: String,
        native: bool,
    },
    /// Forget the release and remove the tools.
    Unpair,
    /// The paired release's status, checked again first if it is not fresh.
    Confirm,
    /// The status of any release, with no pairing, tool or answer.
    Peek(Box<Ticket>),
    /// The fallback transport's `getTools`.
    ListTools,
    /// The fallback transport's `executeTool`. The input is JSON text.
    Call {
        tool: String,
        input: String,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FromFrame {
    Reply {
        id: u32,
        response: Response,
    },
    /// The paired release has a new status, which [`Command::Confirm`] gives.
    Changed,
    /// In place of [`Self::Changed`], so that a withdrawal need not wait to be asked for.
    Withdrawn {
        /// The pairing that it concerns.
        token: String,
        memory: Memory,
    },
    /// The fallback transport's `toolchange`.
    ToolChange,
}

/// From a frame to the workbench, on the same port as [`FromFrame`]. A workbench ignores a message
/// that it cannot read, so a hint must be one that it can do without.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// Whether the host replies too late to confirm a release. The release is then
    /// [`crate::watch::ReleaseStatus::Unreachable`], as it is when the host does not reply at all.
    HostIsSlow(bool),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Description(Description),
    Status(Status),
    Tools(Vec<Tool>),
    /// What the tool returned, as JSON text.
    Output(String),
    /// There is nothing to give: no pairing, no such tool, or another agency's request.
    Nothing,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Description {
    pub packs: Vec<PackId>,
    /// The frame can register tools with WebMCP.
    pub native: bool,
    pub control_registered: bool,
    /// The paired calls since the frame loaded, to hold the broker's ledger against.
    pub calls: usize,
}

/// From a frame to the desk window that it opened, at every poll.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ToDesk {
    pub locator: Hash,
    /// The frame's clock, which the desk sends back.
    pub asked: i64,
}

/// From a desk window to the frame that opened it: in reply to [`ToDesk`], and at once when the
/// release changes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FromDesk {
    pub locator: Hash,
    /// The desk's latest file for the request, if it has one.
    pub file: Option<ReleaseFile>,
    /// As in the [`ToDesk`] that this answers, or the desk's clock if it answers none.
    pub asked: i64,
}
