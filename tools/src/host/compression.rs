//! Compresses a file, for a client that accepts that.

use std::io::{self, Write};

use axum::{
    body::Bytes,
    http::{HeaderMap, header},
};
use flate2::{Compression, write::GzEncoder};
use site::pages;

#[derive(Clone, Copy)]
pub(super) enum Coding {
    /// Brotli is too slow to run for a request, so it is only for the files that this command
    /// embeds, which were compressed in advance.
    Brotli(&'static [u8]),
    Gzip,
}

impl Coding {
    pub(super) fn choose(file: &[u8], request: &HeaderMap) -> Option<Self> {
        match pages::find(file) {
            Some(asset) if accepts(request, "br") => Some(Self::Brotli(asset.brotli)),
            _ => accepts(request, "gzip").then_some(Self::Gzip),
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Brotli(_) => "br",
            Self::Gzip => "gzip",
        }
    }

    pub(super) fn encode(self, file: &[u8]) -> io::Result<Bytes> {
        match self {
            Self::Brotli(compressed) => Ok(Bytes::from_static(compressed)),
            Self::Gzip => {
                let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
                encoder.write_all(file)?;
                Ok(encoder.finish()?.into())
            }
        }
    }
}

fn accepts(request: &HeaderMap, coding: &str) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|choice| {
        let (name, weight) = choice.split_once(';').unwrap_or((choice, ""));
        let refused = weight.split_once('=').is_some_and(|(_, it)| it.trim().parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(coding) && !refused
    })
}
