//! The broker's tools for assistants, with no browser.
//!
//! They compose screenings and never forward an agency's tool. No tool takes a threshold, submits
//! an application, grants a release or returns a record, and this crate is never given the
//! applicant's name or birth date.
//!
//! A [`Surface`] offers the tools of one open case, and puts every call through the same guards.
//! A feature adds its own by implementing [`Tool`] for each, and passing a [`Family`] of them to
//! [`Surface::with_family`].

#![warn(missing_docs)]

mod activity;
mod approval;
mod arguments;
mod call;
mod cancellation;
mod case_switch;
mod deprecated;
mod facade;
mod failure;
mod families;
mod family;
mod reply;
mod schema;
mod suggestion;
mod surface;
mod tool;

pub use activity::Activity;
pub use approval::{Proposal, Verdict};
pub use call::Call;
pub use cancellation::Cancellation;
#[expect(deprecated, reason = "released names stay available")]
pub use deprecated::Change;
pub use facade::Facade;
pub use failure::{ErrorCode, Failure};
pub use families::case_review::{ReviewSource, review_tools};
pub use families::plan::{PlanSource, plan_tools};
pub use families::{DocumentTools, PacketTools};
pub use family::{Family, Toolbox};
pub use reply::{LONGEST_REPLY, access_off};
pub use schema::{AgencyName, Keyed, ProgramName};
pub use surface::{Surface, SurfaceChange};
pub use tool::{Definition, NoArguments, Tool};
