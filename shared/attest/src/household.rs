//! The link on a household's handout. It holds all that the household's page needs, and no name.

#![warn(missing_docs)]

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    calendar::{self, Timestamp},
    encoding::{self, Hash, from_base64, to_base64},
    request::Request,
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};

/// The workbench's route for a household's page. It is in the fragment, which no server sees.
pub const ROUTE: &str = "#/household/";

const FORMAT: u8 = 1;
const CHECKSUM: usize = 4;

/// Its text follows [`ROUTE`]: the base64url of the format's number, the fields and a checksum.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct HouseholdLink {
    secret: HouseholdSecret,
    /// The BCP 47 tag of the household's language.
    pub language: String,
    /// The requests that stood when the link was made.
    pub asked: Vec<Asked>,
}

/// One request, as a household's page knows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Asked {
    /// The agency's id.
    pub agency: String,
    /// The request's locator.
    #[serde(with = "encoding::hash_bytes")]
    pub locator: Hash,
    /// When the request ends by itself.
    #[serde(with = "calendar::unix")]
    pub expires: Timestamp,
}

/// Why a link cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// It was cut short or mistyped.
    #[error("This link is incomplete. Scan the code on your handout again.")]
    Damaged,
    /// A later version made it.
    #[error("This link is newer than this page. Reload the page, or call the office.")]
    Newer,
}

impl HouseholdLink {
    /// A link with no request yet.
    pub fn new(secret: HouseholdSecret, language: &str) -> Self {
        Self { secret, language: language.to_owned(), asked: Vec::new() }
    }

    /// Lists a request, of either format.
    pub fn add(&mut self, request: &Request) {
        self.asked.push(Asked {
            agency: request.agency.clone(),
            locator: request.locator(),
            expires: request.expires,
        });
    }

    /// What withdraws the request. If there is nothing, the household must call the agency.
    pub fn secret_for(&self, asked: &Asked) -> Option<WithdrawalSecret> {
        self.secret.for_locator(&asked.agency, &asked.locator)
    }

    /// The address of the page on the broker's `origin`.
    pub fn url(&self, origin: &str) -> String {
        format!("{origin}/{ROUTE}{self}")
    }
}

impl fmt::Display for HouseholdLink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut bytes = postcard::to_extend(self, vec![FORMAT]).map_err(|_| fmt::Error)?;
        bytes.extend(Hash::of(&bytes).prefix::<CHECKSUM>());
        f.write_str(&to_base64(&bytes))
    }
}

impl FromStr for HouseholdLink {
    type Err = LinkError;

    /// Reads a whole address, or just what follows [`ROUTE`].
    fn from_str(text: &str) -> Result<Self, LinkError> {
        let code = text.rsplit_once(ROUTE).map_or(text, |(_, code)| code);
        let bytes = from_base64(code.trim()).ok_or(LinkError::Damaged)?;
        let (body, _) = (bytes.split_last_chunk::<CHECKSUM>())
            .filter(|(body, checksum)| Hash::of(body).prefix() == **checksum)
            .ok_or(LinkError::Damaged)?;
        match body.split_first() {
            Some((&FORMAT, fields)) => postcard::from_bytes(fields).or(Err(LinkError::Damaged)),
            Some(_) => Err(LinkError::Newer),
            None => Err(LinkError::Damaged),
        }
    }
}
