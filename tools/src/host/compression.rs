//! Sends a file compressed, to a client that accepts that.

use std::io::{self, Write};

use axum::{
    body::Bytes,
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use flate2::{Compression, write::GzEncoder};
use site::pages;

/// Brotli is too slow to run for a request, so it is only for the files that this command embeds.
pub(super) fn respond(file: Bytes, request: &HeaderMap) -> io::Result<Response> {
    let vary = [(header::VARY, "Accept-Encoding")];
    let (coding, body) = match pages::find(&file) {
        Some(asset) if accepts(request, "br") => ("br", Bytes::from_static(asset.brotli)),
        _ if accepts(request, "gzip") => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&file)?;
            ("gzip", encoder.finish()?.into())
        }
        _ => return Ok((vary, file).into_response()),
    };
    Ok((vary, [(header::CONTENT_ENCODING, coding)], body).into_response())
}

fn accepts(request: &HeaderMap, coding: &str) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|it| it.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|choice| {
        let (name, weight) = choice.split_once(';').unwrap_or((choice, ""));
        let refused = weight.split_once('=').is_some_and(|(_, it)| it.trim().parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(coding) && !refused
    })
}
