//! Released items that have been renamed or superseded.

use crate::{
    ledger::Actor,
    screener::{Screener, Store, Transport},
};

impl<T: Transport, S: Store> Screener<T, S> {
    #[deprecated(note = "renamed to `cancel_screenings_of`")]
    pub fn forget_wishes_of(&self, actor: Actor) {
        self.cancel_screenings_of(actor);
    }
}
