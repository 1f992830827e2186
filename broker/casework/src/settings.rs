//! What one browser remembers about its caseworker.

use attest::calendar::Timestamp;
use serde::{Deserialize, Serialize};

/// How old the last backup may be before the workbench says so.
pub const BACKUP_DAYS: i32 = 7;
/// How long the workbench stays unlocked without use.
pub const IDLE_MINUTES: u32 = 15;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Printed on forms and handouts, after the office's own contact.
    pub caseworker: String,
    pub phone: String,
    pub last_backup: Option<Timestamp>,
    /// When the first change was made that no backup has.
    pub unsaved_since: Option<Timestamp>,
}

impl Settings {
    /// The first backup is due a day after the first case, and then one a week while work goes on.
    pub fn is_backup_overdue(&self, now: Timestamp) -> bool {
        self.unsaved_since.is_some_and(|since| {
            now >= self.last_backup.map_or(since.plus_days(1), |last| last.plus_days(BACKUP_DAYS))
        })
    }
}
