//! One language, as a page loads it.

use attest::{collections::VecMap, text::Text};
use serde::{Deserialize, Serialize};

use crate::{message::Message, tag::LanguageTag};

/// Every string that a site needs in one language. A site is built only with whole catalogs.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub(crate) tag: LanguageTag,
    /// By [`Message::id`].
    pub(crate) messages: VecMap<String, String>,
    /// The texts of packs, schemas and the office, by their English. So a text whose English has
    /// changed cannot keep its old translation.
    pub(crate) texts: VecMap<String, String>,
}

impl Catalog {
    /// The catalog's language.
    pub fn tag(&self) -> &LanguageTag {
        &self.tag
    }

    /// The message with its placeholders still in it, whatever a pack says.
    pub fn message(&self, message: Message) -> &str {
        self.messages.get(message.id()).map_or(message.id(), String::as_str)
    }

    /// The text in this language.
    pub fn text<'a>(&'a self, text: &'a Text) -> &'a str {
        let written = text.get(self.tag.written().unwrap_or_default());
        self.texts.get(&text.en).map_or(written, String::as_str)
    }

    /// Whether the papers must say that no person translated them.
    pub fn is_model_translated(&self) -> bool {
        self.message(Message::TranslatedBy) == "model"
    }
}
