//! Parsed JSON, for serde to read types from.
//!
//! Reading a type straight from `serde_json` compiles a parser for that type, and a second reader
//! for a struct that is written as an array. Through this tree a page has one parser, and a struct
//! must be an object. Unlike `serde_json::Value`, the tree keeps a repeated key for serde to refuse.

use std::{borrow::Cow, fmt, slice};

use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeSeed, Error as _, Visitor},
    forward_to_deserialize_any,
};
use serde_json::Error;

pub(super) enum Tree<'a> {
    Null,
    Bool(bool),
    Unsigned(u64),
    Negative(i64),
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Self>),
    Object(Vec<[Self; 2]>),
}

impl<'a> Tree<'a> {
    pub(super) fn parse(json: &'a [u8]) -> Result<Self, Error> {
        serde_json::from_slice(json)
    }

    /// It never quotes the value, which may be someone's record.
    fn is_not(&self, expected: &str) -> Error {
        let found = match self {
            Self::Null => "null",
            Self::Bool(_) => "true or false",
            Self::Unsigned(_) | Self::Negative(_) | Self::Float(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Object(_) => "an object",
        };
        Error::custom(format_args!("expected {expected}, found {found}"))
    }

    fn text(&self) -> Result<&str, Error> {
        if let Self::Text(text) = self { Ok(text) } else { Err(self.is_not("text")) }
    }

    fn items(&self) -> Result<Items<'_>, Error> {
        if let Self::List(items) = self {
            Ok(Items(items.iter()))
        } else {
            Err(self.is_not("a list"))
        }
    }

    fn fields(&self) -> Result<Fields<'_>, Error> {
        match self {
            Self::Object(fields) => Ok(Fields { rest: fields.iter(), value: &Tree::Null }),
            _ => Err(self.is_not("an object")),
        }
    }

    /// A name alone, or an object with that name as its one key.
    fn variant(&self) -> Result<Variant<'_>, Error> {
        match self {
            Self::Text(_) => Ok(Variant(self, &Tree::Null)),
            Self::Object(fields) if fields.len() == 1 => Ok(Variant(&fields[0][0], &fields[0][1])),
            _ => Err(self.is_not("one of a set of choices")),
        }
    }
}

impl<'de> Deserialize<'de> for Tree<'de> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Builder)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Tree<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Tree<'de>, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, yes: bool) -> Result<Tree<'de>, E> {
        Ok(Tree::Bool(yes))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Tree<'de>, E> {
        Ok(Tree::Unsigned(number))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Tree<'de>, E> {
        Ok(Tree::Negative(number))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Tree<'de>, E> {
        Ok(Tree::Float(number))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Tree<'de>, E> {
        Ok(Tree::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Tree<'de>, E> {
        Ok(Tree::Text(text.to_owned().into()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, mut items: A) -> Result<Tree<'de>, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Tree::List)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut entries: A) -> Result<Tree<'de>, A::Error> {
        let mut fields = Vec::new();
        while let Some((key, value)) = entries.next_entry()? {
            fields.push([key, value]);
        }
        Ok(Tree::Object(fields))
    }
}

/// Each method calls only the one visit that its type can take, so the others are never compiled.
macro_rules! read {
    ($($($method:ident)+ => |$tree:ident, $visitor:ident| $body:expr;)+) => {$($(
        fn $method<V: Visitor<'de>>(self, $visitor: V) -> Result<V::Value, Error> {
            let $tree = self;
            $body
        }
    )+)+};
}

impl<'de> Deserializer<'de> for &Tree<'_> {
    type Error = Error;

    read! {
        deserialize_any => |tree, visitor| match *tree {
            Tree::Null => visitor.visit_unit(),
            Tree::Bool(yes) => visitor.visit_bool(yes),
            Tree::Unsigned(number) => visitor.visit_u64(number),
            Tree::Negative(number) => visitor.visit_i64(number),
            Tree::Float(number) => visitor.visit_f64(number),
            Tree::Text(ref text) => visitor.visit_str(text),
            Tree::List(_) => tree.deserialize_seq(visitor),
            Tree::Object(_) => tree.deserialize_map(visitor),
        };
        deserialize_bool => |tree, visitor| match *tree {
            Tree::Bool(yes) => visitor.visit_bool(yes),
            _ => Err(tree.is_not("true or false")),
        };
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => |tree, visitor| match *tree {
            Tree::Unsigned(number) => visitor.visit_u64(number),
            Tree::Negative(number) => visitor.visit_i64(number),
            _ => Err(tree.is_not("a whole number")),
        };
        deserialize_str deserialize_string deserialize_identifier => |tree, visitor| {
            visitor.visit_str(tree.text()?)
        };
        deserialize_option => |tree, visitor| match tree {
            Tree::Null => visitor.visit_none(),
            _ => visitor.visit_some(tree),
        };
        deserialize_seq => |tree, visitor| visitor.visit_seq(tree.items()?);
        deserialize_map => |tree, visitor| visitor.visit_map(tree.fields()?);
        deserialize_ignored_any => |_tree, visitor| visitor.visit_unit();
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        let items = self.items()?;
        if items.0.len() > len {
            return Err(self.is_not("a shorter list"));
        }
        visitor.visit_seq(items)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _name: &str,
        _fields: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _name: &str,
        _variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(self.variant()?)
    }

    forward_to_deserialize_any!(f32 f64 char bytes byte_buf unit unit_struct);
}

struct Items<'a>(slice::Iter<'a, Tree<'a>>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.0.next().map(|item| seed.deserialize(item)).transpose()
    }
}

struct Fields<'a> {
    rest: slice::Iter<'a, [Tree<'a>; 2]>,
    /// The value of the key that was given last.
    value: &'a Tree<'a>,
}

impl<'de> de::MapAccess<'de> for Fields<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some([key, value]) = self.rest.next() else { return Ok(None) };
        self.value = value;
        seed.deserialize(key).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self.value)
    }
}

/// A variant's name, and what it holds.
struct Variant<'a>(&'a Tree<'a>, &'a Tree<'a>);

impl<'de, 'a> de::EnumAccess<'de> for Variant<'a> {
    type Error = Error;
    type Variant = &'a Tree<'a>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), Error> {
        Ok((seed.deserialize(self.0)?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for &Tree<'_> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        if let Tree::Null = self { Ok(()) } else { Err(self.is_not("a name alone")) }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }
}
