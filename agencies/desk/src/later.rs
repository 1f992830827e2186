//! Pages that load after unlocking, to keep the first download small.
//!
//! Each `#[wasm_split(NAME, fallible)]` name in this crate is one further download. Opening a
//! request and withdrawing its release must need none of them.

use ui::later::{Drawing, Later, NotLoaded, Part};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::pages::{
    backup::BackupPage, extract::LazyLoader, keys::Keys, publishing::PublishingPage,
    register::RegisterPage, settings::SettingsPage,
};

#[derive(Clone, PartialEq)]
pub(crate) enum LazyPage {
    Register,
    Publishing,
    Keys,
    Backup,
    Settings,
}

impl LazyPage {
    pub(crate) fn html(self) -> Html {
        html!(<Later<LazyPage> part={self} />)
    }
}

impl Part for LazyPage {
    fn draw(self) -> Drawing {
        Box::pin(draw_page(self))
    }
}

#[wasm_split(later, fallible)]
fn draw_page(page: LazyPage) -> Result<Html, NotLoaded> {
    Ok(match page {
        LazyPage::Register => html!(<RegisterPage />),
        LazyPage::Publishing => html!(<PublishingPage />),
        LazyPage::Keys => html!(<Keys />),
        LazyPage::Backup => html!(<BackupPage />),
        LazyPage::Settings => html!(<SettingsPage />),
    })
}

/// Downloads the lazy modules before anyone needs them, and then the offline copy. A failure is
/// ignored here: a part that is needed tries again, and shows the error.
pub(crate) async fn download() {
    LazyLoader.draw().await.ok();
    LazyPage::Register.draw().await.ok();
    web::offline::keep_copy();
}
