//! The Documents page: the list, or one document in the viewer, under the search.

use std::rc::Rc;

use attest::encoding::Hash;
use ui::{Notice, Progress, Tone, route::use_route};
use yew::prelude::*;

use super::{
    adding::Adding,
    cards::Cards,
    list,
    readings::{self, use_readings},
    search::search,
    spot::Spot,
    viewer::Viewer,
};
use crate::{
    labels::in_pack_words,
    private::Confidential,
    route::Tab,
    state::{OpenCase, use_case, use_masked},
};

#[derive(Properties, PartialEq)]
pub(crate) struct PageProps {
    pub case: Rc<OpenCase>,
    /// Given the file of each document that is deleted.
    pub ondelete: Callback<Hash>,
}

#[component]
pub(crate) fn DocumentsPage(PageProps { case, ondelete }: &PageProps) -> Html {
    use_case(case);
    let (arrived, is_masked) = (use_readings(case), use_masked());
    let (spot, query, locker) = (Spot::parse(&use_route()), use_state(String::new), case.locker());
    let typed = query.setter();
    // An assistant can read the screen and type, so even the number of matches would be an oracle.
    let search = html! {
        if !locker.documents.is_empty() && !is_masked {
            <section class="card no-print">
                {search(case, &locker, &query, Callback::from(move |text| typed.set(text)))}
            </section>
        }
    };
    let body = match spot {
        Some(spot) => html! {
            <>
                <p class="no-print"><a href={Tab::Documents.href(&case.id)}>{"Back to the list"}</a></p>
                {viewer(case, spot, &query)}
            </>
        },
        None => html! {
            <>
                <Cards case={case.clone()} {arrived} />
                <section class="card" aria-labelledby="documents">
                    <h2 id="documents">{in_pack_words("The household's documents")}</h2>
                    <Adding case={case.clone()} />
                    {list::documents(case, &locker, ondelete)}
                </section>
            </>
        },
    };
    html!(<>{search}{body}</>)
}

fn viewer(case: &Rc<OpenCase>, spot: Spot, query: &str) -> Html {
    let locker = case.locker();
    let Some(&document) = locker.numbered(spot.document).filter(|it| it.place(spot.page).is_some())
    else {
        return html!(<Notice>{"The case has no such page. The document may have been deleted."}</Notice>);
    };
    match readings::loaded(case, &document) {
        None => html!(<Progress label="Opening the document" />),
        Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>),
        Some(Ok(loaded)) => html! {
            <Confidential>
                <Viewer key={document.number} case={case.clone()} {document} {loaded} {spot} query={query.to_owned()} />
            </Confidential>
        },
    }
}
