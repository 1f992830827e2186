//! A host that is only in memory, for tests and benchmarks.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    io,
};

use super::{Objects, Policy, Positions, answer};
use crate::{MemberId, TeamKey, protocol::Link};

/// Serves any team, at any rate.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MemoryHost {
    /// All that it stores, by name.
    pub objects: RefCell<BTreeMap<String, Vec<u8>>>,
    /// No call gets a reply.
    pub is_down: Cell<bool>,
    /// The size of each call that it has answered, and of the reply.
    pub traffic: RefCell<Vec<(usize, usize)>>,
    positions: Positions,
}

impl Objects for MemoryHost {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.objects.borrow().get(name).cloned())
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<bool> {
        let mut objects = self.objects.borrow_mut();
        let is_new = !objects.contains_key(name);
        objects.entry(name.to_owned()).or_insert_with(|| bytes.to_vec());
        Ok(is_new)
    }

    fn delete_folder(&self, folder: &str) -> io::Result<()> {
        let prefix = format!("{folder}/");
        self.objects.borrow_mut().retain(|name, _| !name.starts_with(&prefix));
        Ok(())
    }
}

impl Policy for MemoryHost {
    fn serves(&self, _: TeamKey) -> bool {
        true
    }

    fn is_within_rate(&self, _: MemberId) -> bool {
        true
    }
}

impl Link for MemoryHost {
    async fn post(&self, call: &[u8]) -> Option<(u16, Vec<u8>)> {
        if self.is_down.get() {
            return None;
        }
        let (status, body) = match answer(call, self, self, &self.positions) {
            Ok(body) => (200, body),
            Err(refusal) => (refusal.status(), refusal.to_string().into_bytes()),
        };
        self.traffic.borrow_mut().push((call.len(), body.len()));
        Some((status, body))
    }
}
