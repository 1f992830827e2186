//! What is marked on each page, and whether it is removed or kept.
//!
//! Marks are never stored. They are worked out from the pages and a person's [`Choices`], so the
//! same choices always give the same marks.

mod choices;
mod marker;
mod page;
mod preview;

pub use self::{
    choices::{Cause, Choices, MarkId},
    marker::Marker,
    page::{Mark, MarkedPage, ScannedPage},
};
