//! Counts each caller's requests, minute by minute.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

pub(super) struct RateLimit<Caller> {
    per_minute: u32,
    /// When this minute began, and each caller's requests in it.
    minute: Mutex<(Instant, BTreeMap<Caller, u32>)>,
}

impl<Caller: Ord> RateLimit<Caller> {
    pub(super) fn per_minute(per_minute: u32) -> Self {
        Self { per_minute, minute: Mutex::new((Instant::now(), BTreeMap::new())) }
    }

    /// Counts a request, and says whether it is within the limit.
    pub(super) fn admit(&self, caller: Caller) -> bool {
        self.admit_at(caller, Instant::now())
    }

    fn admit_at(&self, caller: Caller, now: Instant) -> bool {
        let mut minute = self.minute.lock().unwrap_or_else(PoisonError::into_inner);
        if now.saturating_duration_since(minute.0) >= Duration::from_mins(1) {
            *minute = (now, BTreeMap::new());
        }
        let count = minute.1.entry(caller).or_default();
        *count = count.saturating_add(1);
        *count <= self.per_minute
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_caller_has_a_limit_of_its_own_that_ends_with_the_minute() {
        let (limit, now) = (RateLimit::per_minute(2), Instant::now());
        assert_eq!(
            ["a", "a", "a", "b"].map(|it| limit.admit_at(it, now)),
            [true, true, false, true]
        );
        assert!(limit.admit_at("a", now + Duration::from_secs(61)));
    }
}
