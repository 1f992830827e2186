//! A place in a document as an address: `case/<id>/documents/<number>/<page>/<top>`.

use casework::place::{Passage, Place};
use yew::prelude::*;

use crate::{route::Tab, state::OpenCase};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    /// The document's number.
    pub document: usize,
    /// Counted from 1.
    pub page: usize,
    /// How far down the page to scroll, in ten-thousandths of its height.
    pub top: Option<u16>,
}

impl Spot {
    pub(super) fn page(document: usize, page: usize) -> Self {
        Self { document, page, top: None }
    }

    pub(super) fn parse(route: &str) -> Option<Self> {
        let mut parts = route.split('/').skip(3);
        let document = parts.next()?.parse().ok()?;
        let page = parts.next().map_or(Some(1), |page| page.parse().ok())?;
        Some(Self { document, page, top: parts.next().and_then(|top| top.parse().ok()) })
    }

    pub(super) fn route(self, case: &OpenCase) -> String {
        let top = self.top.map(|top| format!("/{top}")).unwrap_or_default();
        format!("{}/{}/{}{top}", Tab::Documents.route(&case.id), self.document, self.page)
    }

    pub(super) fn href(self, case: &OpenCase) -> String {
        format!("#/{}", self.route(case))
    }
}

/// "Document 2 (pay stub), page 1", as a link to the passage while the document exists.
pub(super) fn link(case: &OpenCase, passage: &Passage) -> Html {
    let (locker, Place { document, page, .. }) = (case.locker(), passage.place);
    let text = locker.cite(passage.place);
    let Some(document) = locker.document(document) else { return html!({ text }) };
    let spot =
        Spot { document: document.number, page, top: passage.areas.first().map(|it| it.top) };
    html!(<a href={spot.href(case)}>{text}</a>)
}

pub(crate) fn page_link(case: &OpenCase, place: Place) -> Html {
    link(case, &Passage::new(place, Vec::new()))
}

/// The address of the first page of the document with this number.
pub(crate) fn document_href(case: &OpenCase, number: usize) -> String {
    Spot::page(number, 1).href(case)
}
