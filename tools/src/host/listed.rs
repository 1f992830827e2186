//! Objects that can also be listed, and deleted one at a time.

use std::{io, time::SystemTime};

use attest::calendar::Timestamp;
use sync::host::Objects;

pub(super) trait ListedObjects: Objects + Send + Sync {
    /// The objects in `folder`, in no order.
    fn list(&self, folder: &str) -> io::Result<Vec<Listed>>;

    /// It is no error if there is no such object.
    fn delete(&self, name: &str) -> io::Result<()>;
}

pub(super) struct Listed {
    /// Without its folder.
    pub name: String,
    pub written: SystemTime,
}

impl Listed {
    pub(super) fn timestamp(&self) -> Timestamp {
        let since = self.written.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        Timestamp::from_unix(since.as_secs().try_into().unwrap_or(i64::MAX))
    }
}
