//! One sample household's invented documents, and a scripted walk through them.

use axum::{Router, body::Bytes, extract::Path, http::header::CONTENT_TYPE, routing::get};
use screening::site::Featured;
use serde_json::{Value, json};

/// A parent on SNAP whose income on record is out of date, among the built-in households.
const CASE: &str = "open-0018";
/// In the order of adding, which gives the ids that the walk uses.
const FILES: [(&str, &str); 3] = [
    ("pay-stub.pdf", include_str!("pay-stub.txt")),
    ("heating-bill.pdf", include_str!("heating-bill.txt")),
    ("letter.pdf", include_str!("letter.txt")),
];

/// `featured` are the scenario's own stories. Every other household has no documents.
pub(super) fn routes(featured: &[Featured]) -> Router {
    let is_featured = featured.iter().any(|it| it.case_id.as_str() == CASE);
    let list = async move |Path(case): Path<String>| {
        let walk: Value =
            serde_json::from_str(include_str!("walk.json")).expect("the walk is JSON");
        let list = if is_featured && case == CASE {
            json!({"files": FILES.map(|(name, _)| name), "walk": walk})
        } else {
            json!({"files": [], "walk": []})
        };
        ([(CONTENT_TYPE, "application/json")], list.to_string())
    };
    let routes = Router::new().route("/demo/documents/{case}", get(list));
    FILES.into_iter().fold(routes, |routes, (name, text)| {
        let pdf = Bytes::from(specimens::pdf(&[text]));
        let file = async || ([(CONTENT_TYPE, "application/pdf")], pdf);
        routes.route(&format!("/demo/documents/{CASE}/{name}"), get(file))
    })
}
