//! How bytes and small values are written as text.

use std::{collections::BTreeMap, fmt, str::FromStr};

use base64ct::{Base64UrlUnpadded, Encoding};
use rand_core::CryptoRng;
use sha2::{Digest, Sha256};

/// Crockford's base 32, which has no letter that is easily taken for a digit.
pub(crate) const BASE32_ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

/// Serialises a type through its `Display` and `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        $crate::serde_as_text!($type, read with $crate::encoding::text);
    };
    ($type:ty, or_number) => {
        $crate::serde_as_text!($type, read with $crate::encoding::text_or_number);
    };
    ($type:ty, read with $read:path) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $read(from)
            }
        }
    };
}

/// Reads a string through `FromStr`.
pub fn text<'de, D: serde::Deserializer<'de>, T: FromStr<Err: fmt::Display>>(
    from: D,
) -> Result<T, D::Error> {
    <String as serde::Deserialize>::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

/// Reads text, or a plain number as the text that was typed for it, which is a float's shortest
/// spelling. It lets a rule pack's author leave out the quotes.
pub fn text_or_number<'de, D: serde::Deserializer<'de>, T: FromStr<Err: fmt::Display>>(
    from: D,
) -> Result<T, D::Error> {
    from.deserialize_any(AsText)?.parse().map_err(serde::de::Error::custom)
}

struct AsText;

impl serde::de::Visitor<'_> for AsText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("text or a number")
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }

    fn visit_bool<E>(self, yes: bool) -> Result<String, E> {
        Ok(yes.to_string())
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        Ok(to_json(&number))
    }
}

/// Text that is not the kind of value it should be.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{found}\" is not {expected}")]
pub struct Unreadable {
    found: String,
    expected: &'static str,
}

impl Unreadable {
    pub fn new(found: &str, expected: &'static str) -> Self {
        Self { found: found.chars().take(80).collect(), expected }
    }
}

/// Base64url without padding, as JOSE uses it.
pub fn to_base64(bytes: &[u8]) -> String {
    Base64UrlUnpadded::encode_string(bytes)
}

pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    Base64UrlUnpadded::decode_vec(text).ok()
}

/// JSON for one of this project's own types, none of which can fail to serialise.
pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every map key is a string")
}

/// Reads JSON. Unlike `serde_json`'s own errors, these do not quote the offending value, which may
/// be part of someone's record, so they are safe to show and to log.
pub fn from_json<T: serde::de::DeserializeOwned>(json: &[u8]) -> Result<T, serde_json::Error> {
    serde_json::from_slice(json).map_err(without_value)
}

/// Like [`from_json`], for JSON that must be an object. Serde would also read a struct from an
/// array of its fields' values.
pub(crate) fn from_json_object<T: serde::de::DeserializeOwned>(json: &[u8]) -> Option<T> {
    json.trim_ascii_start().starts_with(b"{").then(|| from_json(json).ok())?
}

/// Cuts a message that quotes a value down to what was expected, and where.
fn without_value(error: serde_json::Error) -> serde_json::Error {
    /// How each such message starts, and what follows the value. The last is [`Unreadable`]'s.
    const QUOTING: [(&str, &str); 4] = [
        ("invalid type", ", expected "),
        ("invalid value", ", expected "),
        ("unknown variant", ", expected "),
        ("\"", "\" is not "),
    ];
    let message = error.to_string();
    let Some((_, after_value)) = QUOTING.iter().find(|(start, _)| message.starts_with(start))
    else {
        return error;
    };
    let expected = message.rsplit_once(after_value).map_or("another value", |(_, rest)| rest);
    serde::de::Error::custom(format_args!("expected {expected}"))
}

/// `#[serde(deserialize_with = "attest::encoding::unique_keys")]`: refuses a map that repeats a key.
///
/// Serde refuses a repeated field of a struct, but lets the last entry of a map win. Another reader
/// may take the first, and so see something other than what was verified.
pub fn unique_keys<'de, D, M, V>(from: D) -> Result<M, D::Error>
where
    D: serde::Deserializer<'de>,
    M: FromIterator<(String, V)>,
    V: serde::Deserialize<'de>,
{
    let map: BTreeMap<String, V> =
        serde_with::rust::maps_duplicate_key_is_error::deserialize(from)?;
    Ok(map.into_iter().collect())
}

/// `#[serde(with = "attest::encoding::base64")]`: base64url in JSON, plain bytes in binary formats.
pub mod base64 {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn serialize<S: Serializer>(bytes: &impl AsRef<[u8]>, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            super::to_base64(bytes.as_ref()).serialize(to)
        } else {
            bytes.as_ref().serialize(to)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<Vec<u8>>>(
        from: D,
    ) -> Result<T, D::Error> {
        let bytes = if from.is_human_readable() {
            super::from_base64(&String::deserialize(from)?)
                .ok_or_else(|| Error::custom("not base64url"))?
        } else {
            Vec::deserialize(from)?
        };
        T::try_from(bytes).map_err(|_| Error::custom("the wrong number of bytes"))
    }
}

/// `#[serde(with = "encoding::hash_bytes")]`: a hash as its 32 bytes, for binary formats.
pub(crate) mod hash_bytes {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Hash;

    pub(crate) fn serialize<S: Serializer>(hash: &Hash, to: S) -> Result<S::Ok, S::Error> {
        hash.0.serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Hash, D::Error> {
        Deserialize::deserialize(from).map(Hash)
    }
}

pub fn random_bytes<const N: usize>(rng: &mut impl CryptoRng) -> [u8; N] {
    let mut bytes = [0; N];
    rng.fill_bytes(&mut bytes);
    bytes
}

/// A SHA-256 digest. Its text is lower-case hex, which is safe as a file name on any system.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash(pub [u8; 32]);

impl Hash {
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// The first `N` bytes.
    pub fn prefix<const N: usize>(&self) -> [u8; N] {
        std::array::from_fn(|index| self.0[index])
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&base16ct::lower::encode_string(&self.0))
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hash {
    type Err = Unreadable;

    fn from_str(text: &str) -> Result<Self, Unreadable> {
        let bytes = base16ct::lower::decode_vec(text).ok().and_then(|bytes| bytes.try_into().ok());
        bytes.map(Self).ok_or_else(|| Unreadable::new(text, "64 lower-case hex digits"))
    }
}

serde_as_text!(Hash);
