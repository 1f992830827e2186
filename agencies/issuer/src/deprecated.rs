//! Released items that have been renamed or superseded. Each is re-exported at its old path.
//!
//! An enum or a trait is re-exported and not aliased, since callers could not import variants from
//! a type alias or implement it. The compiler does not warn of a deprecated re-export.

#[deprecated(note = "renamed to `Environment`")]
pub use crate::office::Environment as Outside;

#[deprecated(note = "renamed to `PublishScope`")]
pub use crate::office::PublishScope as Round;
use crate::office::{Environment, Office, PublishScope, ReleaseUpdate};

#[deprecated(note = "renamed to `ReleaseUpdate`")]
pub type Change<'a> = ReleaseUpdate<'a>;

impl<O: Environment> Office<O> {
    #[deprecated(note = "renamed to `environment`")]
    pub fn outside(&self) -> &O {
        self.environment()
    }

    #[deprecated(note = "renamed to `publish_due`")]
    pub async fn publish_round(&self, scope: PublishScope) {
        self.publish_due(scope).await;
    }
}
