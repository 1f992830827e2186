//! Asks whether a release has changed, without downloading it again.
//!
//! Both checks are computed from the file that is held, and never copied from a response. A static
//! host makes its `ETag` from a file's size and the second in which it was written. Every release
//! has the same size, so a withdrawal in the same second as its grant would be "not modified".

use attest::encoding::Hash;

use crate::{Header, Response};

/// A release's header and HPKE's encapsulated key. The key is random in every file, whereas the
/// header alone is the same in two files that colleagues make at once.
const PREFIX: usize = 144;

/// The file that the host last served.
#[derive(Debug, Clone)]
pub struct HeldFile(pub(crate) Vec<u8>);

impl HeldFile {
    /// Holds the bytes of a release.
    pub fn new(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// The headers of a conditional read. `attestry host` answers the first, a static host the
    /// second, and a host that knows neither sends the whole file.
    pub fn headers(&self) -> Vec<Header> {
        vec![
            ("If-None-Match", format!("\"{}\"", Hash::of(&self.0))),
            ("Range", format!("bytes=0-{}", PREFIX - 1)),
        ]
    }

    /// Whether the response to a read with [`Self::headers`] shows that the host has this file.
    pub fn is_confirmed_by(&self, response: &Response) -> bool {
        match response.status {
            304 => true,
            206 => self.0.get(..PREFIX) == Some(&response.body),
            _ => false,
        }
    }
}
