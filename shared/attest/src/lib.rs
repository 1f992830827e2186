//! What an agency and the broker must agree on, with no browser, clock or I/O.
//!
//! The broker makes a [`request::Request`]. The agency's desk answers the questions of its
//! [`schema::Schema`] from a [`record::Record`] and seals them in a [`release::ReleaseFile`]. The
//! agency's frame follows that file with a [`watch::Watch`] and hands out one
//! [`envelope::Envelope`] per question, which the broker turns into an [`envelope::Verified`].
//!
//! A request goes on paper, or as a [`sealed::SealedRequest`] to the agency's [`inbox`]. The
//! household can end it with a [`withdrawal`] secret.

#[macro_use]
pub mod encoding;

pub mod calendar;
pub mod code;
pub mod collections;
pub mod decimal;
mod deprecated;
pub mod encryption;
pub mod envelope;
pub mod expression;
pub mod household;
pub mod identity;
pub mod inbox;
pub mod inbox_key;
pub mod inference;
pub mod keys;
pub mod problem;
pub mod protocol;
pub mod question;
pub mod record;
pub mod release;
pub mod request;
pub mod schema;
pub mod sealed;
pub mod submission;
pub mod text;
mod ticket;
pub mod token;
pub mod tool;
mod version;
pub mod watch;
pub mod withdrawal;

pub use deprecated::short;
