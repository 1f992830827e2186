//! The household's language, and its catalog, which is downloaded when it is first needed.

use std::rc::Rc;

use attest::collections::VecMap;
use casework::language;
use ui::{Notice, Progress, Tone, Watched, use_watched};
use wording::{Catalog, LanguageTag, office::Translation};
use yew::prelude::*;

use crate::{
    setup::setup,
    state::{OpenCase, use_case},
};

#[derive(Clone)]
enum Download {
    Pending,
    Done(Rc<Catalog>),
    Failed,
}

/// A catalog holds nothing private, so it outlasts a lock.
fn downloads() -> Watched<VecMap<LanguageTag, Download>> {
    thread_local!(static DOWNLOADS: Watched<VecMap<LanguageTag, Download>> = Watched::default());
    DOWNLOADS.with(Watched::clone)
}

fn set(tag: &LanguageTag, download: Download) {
    let mut all = downloads().get();
    all.insert(tag.clone(), download);
    downloads().replace(all);
}

fn download(translation: Translation) {
    web::spawn(async move {
        let earlier = downloads().borrow().get(&translation.tag).cloned();
        if matches!(earlier, Some(Download::Pending | Download::Done(_))) {
            return;
        }
        set(&translation.tag, Download::Pending);
        let catalog = web::fetch::json(&translation.path).await.map(Rc::new);
        set(&translation.tag, catalog.map_or(Download::Failed, Download::Done));
    });
}

/// The language that was chosen for the household.
pub(crate) fn language_of(case: &OpenCase) -> LanguageTag {
    language::of(case.findings().case(), &case.writer().history())
}

/// Follows the case, and gives its language's catalog. Until that is at hand it gives what to show
/// in place of a paper, so that nothing is ever printed half translated.
#[hook]
pub(crate) fn use_catalog(case: &OpenCase) -> Result<Rc<Catalog>, Html> {
    use_case(case);
    let (downloads, setup) = (use_watched(&downloads()), setup());
    let tag = language_of(case);
    if tag.is_english() {
        return Ok(setup.english.clone());
    }
    let is_offered = language::offered(&case.book).contains(&tag);
    let Some(translation) = setup.wording.translation(&tag).filter(|_| is_offered).cloned() else {
        let text = format!(
            "This case's language ({tag}) is not offered here under its rules. Choose another language."
        );
        return Err(html!(<Notice tone={Tone::Bad}>{text}</Notice>));
    };
    let name = translation.name_in_english.clone();
    match downloads.get(&tag) {
        Some(Download::Done(catalog)) => Ok(catalog.clone()),
        Some(Download::Failed) => Err(html! {
            <Notice tone={Tone::Bad}>
                <p>{format!("The wording in {name} did not load, so this cannot be shown or printed. Check the connection. If the site has been updated, reload the page.")}</p>
                <button onclick={move |_| download(translation.clone())}>{"Try again"}</button>
            </Notice>
        }),
        pending => {
            if pending.is_none() {
                download(translation);
            }
            Err(html!(<Progress label={format!("Loading {name}")} />))
        }
    }
}
