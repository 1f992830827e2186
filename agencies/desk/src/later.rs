//! What loading an extract and deciding a request do without. It is downloaded once unlocked.

#![expect(clippy::unnecessary_wraps, reason = "`wasm_split` adds the failure")]

use std::rc::Rc;

use screening::site::DeskSite;
use ui::{
    files::File,
    later::{Drawing, Job, Later, NotLoaded},
};
use wasm_split_helpers::wasm_split;
use web_sys::HtmlVideoElement;
use yew::prelude::*;

use crate::{
    browser::scanning,
    pages::{
        backup::{BackupPage, Restore},
        keys::Keys,
        publishing::{PublishingPage, SaveFiles},
        register::RegisterPage,
        request::{FinderProps, TypedRecord},
        settings::SettingsPage,
    },
    paper::Paper,
};

#[derive(Clone, PartialEq)]
pub(crate) enum Part {
    Nothing,
    Register,
    Publishing,
    Keys,
    Backup,
    Restore,
    Settings,
    SaveFiles,
    TypedRecord(FinderProps),
}

impl Part {
    pub(crate) fn html(self) -> Html {
        html!(<Later<Part> part={self} />)
    }
}

impl ui::later::Part for Part {
    fn draw(self) -> Drawing {
        Box::pin(draw(self))
    }
}

#[wasm_split(later, fallible)]
fn draw(part: Part) -> Result<Html, NotLoaded> {
    Ok(match part {
        Part::Nothing => Html::default(),
        Part::Register => html!(<RegisterPage />),
        Part::Publishing => html!(<PublishingPage />),
        Part::Keys => html!(<Keys />),
        Part::Backup => html!(<BackupPage />),
        Part::Restore => html!(<Restore action="Restore backup" />),
        Part::Settings => html!(<SettingsPage />),
        Part::SaveFiles => html!(<SaveFiles />),
        Part::TypedRecord(finder) => html!(<TypedRecord ..finder />),
    })
}

/// Downloads these parts, and then the offline copy. A failure shows when a part is wanted, and
/// that tries again.
pub(crate) async fn download() {
    draw(Part::Nothing).await.ok();
    web::offline::keep_copy();
}

#[wasm_split(later, fallible)]
pub(crate) fn scan_photo(site: Rc<DeskSite>, photo: File) -> Result<Job<Paper>, NotLoaded> {
    Ok(Box::pin(async move { Ok(scanning::scan_photo(&site, &photo).await?) }))
}

#[wasm_split(later, fallible)]
pub(crate) fn scan_camera(
    site: Rc<DeskSite>,
    video: HtmlVideoElement,
) -> Result<Job<Option<Paper>>, NotLoaded> {
    Ok(Box::pin(async move { Ok(scanning::scan_camera(&site, &video).await?) }))
}
