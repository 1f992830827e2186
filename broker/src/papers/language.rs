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
pub(crate) enum Download {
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

/// The catalog of any language, which starts to load. One that the site lacks has failed.
#[hook]
pub(crate) fn use_language(tag: &LanguageTag) -> Download {
    let (downloads, setup) = (use_watched(&downloads()), setup());
    if tag.is_english() {
        return Download::Done(setup.english.clone());
    }
    let Some(translation) = setup.wording.translation(tag) else { return Download::Failed };
    downloads.get(tag).cloned().unwrap_or_else(|| {
        download(translation.clone());
        Download::Pending
    })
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
    let (setup, tag) = (setup(), language_of(case));
    let loaded = use_language(&tag);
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
    match loaded {
        Download::Done(catalog) => Ok(catalog),
        Download::Failed => Err(html! {
            <Notice tone={Tone::Bad}>
                <p>{format!("The wording in {name} did not load, so this cannot be shown or printed. Check the connection. If the site has been updated, reload the page.")}</p>
                <button onclick={move |_| download(translation.clone())}>{"Try again"}</button>
            </Notice>
        }),
        Download::Pending => Err(html!(<Progress label={format!("Loading {name}")} />)),
    }
}
