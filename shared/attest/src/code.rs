//! A request as people carry it: a typed code with a checksum, or a link that ends in that code.

use base32::Alphabet::Crockford;

use crate::{
    encoding::{BASE32_ALPHABET, Hash},
    request::{Request, RequestError},
};

const CHECKSUM: usize = 4;
const GROUP: usize = 5;
/// The desk's route for a request. It is in the fragment, which no server sees.
pub const ROUTE: &str = "#/request/";
/// Stands before the code in a withdrawal notice's link. A desk that predates the mark skips it as
/// it does any dash, and still finds the release.
const WITHDRAWAL_MARK: char = '-';

/// Whether a link came from a withdrawal notice, and not from a form.
pub fn is_withdrawal_link(link: &str) -> bool {
    link.rsplit_once(ROUTE).is_some_and(|(_, code)| code.starts_with(WITHDRAWAL_MARK))
}

impl Request {
    /// The code without separators.
    pub fn code(&self) -> String {
        let mut bytes = self.to_bytes();
        bytes.extend(Hash::of(&bytes).prefix::<CHECKSUM>());
        base32::encode(Crockford, &bytes)
    }

    /// The code in groups of five, for print.
    pub fn code_groups(&self) -> Vec<String> {
        self.code()
            .as_bytes()
            .chunks(GROUP)
            .map(|group| String::from_utf8_lossy(group).into_owned())
            .collect()
    }

    /// The link that opens this request at the desk on `origin`.
    pub fn link(&self, origin: &str) -> String {
        format!("{origin}/{ROUTE}{}", self.code())
    }

    /// The link on a withdrawal notice. The desk on `origin` then offers only to withdraw.
    pub fn withdrawal_link(&self, origin: &str) -> String {
        format!("{origin}/{ROUTE}{WITHDRAWAL_MARK}{}", self.code())
    }

    /// Reads a link or a typed code. Case, spaces, dashes and look-alike letters are forgiven.
    pub fn from_code(text: &str) -> Result<Self, RequestError> {
        let code = text.rsplit_once(ROUTE).map_or(text, |(_, code)| code);
        let symbols = code
            .chars()
            .filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '\u{2010}'..='\u{2015}'));
        let symbols = symbols.map(|typed| match typed.to_ascii_uppercase() {
            'O' => Ok('0'),
            'I' | 'L' => Ok('1'),
            symbol if BASE32_ALPHABET.contains(symbol) => Ok(symbol),
            _ => Err(RequestError::StrayCharacter(typed)),
        });
        let symbols: String = symbols.collect::<Result<_, _>>()?;
        if symbols.is_empty() {
            return Err(RequestError::Empty);
        }
        // The last symbol has spare bits, which decoding ignores.
        let bytes = base32::decode(Crockford, &symbols)
            .filter(|bytes| base32::encode(Crockford, bytes) == symbols)
            .ok_or(RequestError::Checksum)?;
        match bytes.split_last_chunk::<CHECKSUM>() {
            Some((request, checksum)) if Hash::of(request).prefix() == *checksum => {
                Self::from_bytes(request)
            }
            _ => Err(RequestError::Checksum),
        }
    }
}
