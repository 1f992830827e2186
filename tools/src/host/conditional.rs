//! Conditional reads, so that asking for an unchanged file costs only headers.
//!
//! The only validator is the hash of the file, which is read from the disk for every request. A
//! date would not change with a withdrawal in the same second, and can go back with a restore.

use std::io;

use attest::encoding::Hash;
use axum::{
    body::Bytes,
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::{IntoResponse, Response},
};
use site::headers::FileKind;

use super::compression::Coding;

/// The file, or 304 if the client says that it has these very bytes.
pub(super) fn respond(route: FileKind, file: Bytes, request: &HeaderMap) -> io::Result<Response> {
    // A release is encrypted, so it would not shrink.
    let is_compressible = route != FileKind::Release;
    let coding = if is_compressible { Coding::choose(&file, request) } else { None };
    // A frame works out this same tag from the release that it holds.
    let tag = format!("\"{}\"", Hash::of(&file));

    let mut response = if client_has(&tag, request) {
        StatusCode::NOT_MODIFIED.into_response()
    } else {
        let kind = [(header::CONTENT_TYPE, route.content_type())];
        match coding {
            Some(coding) => {
                let encoding = [(header::CONTENT_ENCODING, coding.name())];
                (kind, encoding, coding.encode(&file)?).into_response()
            }
            None => (kind, file).into_response(),
        }
    };
    // A strong tag names exact bytes, and those of a compressed body are not the file's.
    let tag = if coding.is_some() { format!("W/{tag}") } else { tag };
    let headers = response.headers_mut();
    headers.insert(header::ETAG, HeaderValue::try_from(tag).expect("a hash is plain ASCII"));
    if is_compressible {
        headers.insert(header::VARY, HeaderValue::from_static("Accept-Encoding"));
    }
    Ok(response)
}

/// Whether `If-None-Match` lists `tag`, by the weak comparison of RFC 9110, 13.1.2.
fn client_has(tag: &str, request: &HeaderMap) -> bool {
    let lists = request.get_all(header::IF_NONE_MATCH).iter().filter_map(|it| it.to_str().ok());
    let mut listed = lists.flat_map(|list| list.split(',')).map(str::trim);
    listed.any(|it| it == "*" || it.strip_prefix("W/").unwrap_or(it) == tag)
}
