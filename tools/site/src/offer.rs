//! What an agency's site says that it can take, in a file that other origins may read.

use attest::inbox::Features;
use screening::site::Publishing;
use serde::{Deserialize, Serialize};

/// The file as it is built. It offers no inbox, because a static host serves it as it is.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct BuiltOffer {
    #[serde(flatten)]
    features: Features,
    publishing: Publishing,
}

impl BuiltOffer {
    pub(crate) fn new(publishing: Publishing) -> Self {
        Self { features: Features::current(false), publishing }
    }

    /// What `attestry host` serves in its place: an inbox too, unless the site takes no uploads.
    pub fn when_hosted(mut self) -> Features {
        self.features.inbox = self.publishing == Publishing::Put;
        self.features
    }
}
