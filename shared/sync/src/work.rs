//! What a workbench or a desk gives a [`Team`](crate::Team) to share.

use attest::encoding::Hash;

/// A member's own copy of the items. Call [`outbox::changed`](crate::outbox::changed) with each
/// change to one, and merge each [`Arrival`](crate::Arrival). Errors are sentences for the member.
#[expect(async_fn_in_trait, reason = "a store never leaves its thread")]
pub trait Work {
    /// The name of every item. All are shared when the member starts or joins a team.
    async fn names(&self) -> Result<Vec<String>, String>;

    /// All of an item as it is now, or nothing if it is not here. Only what is new is sent.
    async fn contents(&self, name: &str) -> Result<Contents, String>;

    /// One of an item's files, if this computer has it.
    async fn file(&self, _name: &str, _hash: Hash) -> Result<Option<Vec<u8>>, String> {
        Ok(None)
    }

    /// Stores a colleague's file, after checking it against `hash`.
    async fn keep_file(&self, _name: &str, _hash: Hash, _bytes: &[u8]) -> Result<(), String> {
        Ok(())
    }
}

/// One item.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Contents {
    /// A fact must be the same bytes on every computer. They arrive in this order.
    pub facts: Vec<Vec<u8>>,
    /// The SHA-256 of each file that the item has had, and whether it has it still.
    pub files: Vec<(Hash, bool)>,
}
