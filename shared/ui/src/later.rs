//! The parts of a page whose code is downloaded on demand, to keep the first download small.

use std::{error::Error, pin::Pin};

use futures_util::FutureExt;
use wasm_split_helpers::SplitLoaderError;
use yew::prelude::*;

use crate::{Notice, Progress, Tone};

/// How long to wait before trying a background job again.
const RETRY_MS: u32 = 5000;

#[derive(Debug, thiserror::Error)]
#[error(
    "This part of the site did not load. Check the connection. If the site has been updated, \
     reload the page. Nothing is lost."
)]
pub struct NotLoaded;

impl From<SplitLoaderError> for NotLoaded {
    fn from(_: SplitLoaderError) -> Self {
        Self
    }
}

/// Work that has been started from the later code.
pub type Job<T> = Pin<Box<dyn Future<Output = Result<T, Box<dyn Error>>>>>;
pub type Drawing = Pin<Box<dyn Future<Output = Result<Html, NotLoaded>>>>;

/// Downloads and runs a background job. If either fails it tries again, until the page is locked.
pub async fn keep_trying(
    is_locked: impl Fn() -> bool,
    download: impl AsyncFn() -> Result<Job<()>, NotLoaded>,
) {
    while !is_locked() {
        if let Ok(job) = download().await
            && job.await.is_ok()
        {
            return;
        }
        web::Sleep::new(RETRY_MS).await;
    }
}

/// Something that a `#[wasm_split(<part>, fallible)]` function draws.
pub trait Part: Clone + PartialEq + 'static {
    fn draw(self) -> Drawing;
}

#[derive(Properties, PartialEq)]
pub struct LaterProps<P: Part> {
    pub part: P,
}

/// Draws a part, at once if its code has arrived.
#[component]
pub fn Later<P: Part>(props: &LaterProps<P>) -> Html {
    let failed = use_state(|| false);
    if *failed {
        return html! {
            <Notice tone={Tone::Bad}>
                <p>{NotLoaded.to_string()}</p>
                <button onclick={move |_| failed.set(false)}>{"Try again"}</button>
            </Notice>
        };
    }
    let mut drawing = props.part.clone().draw();
    match drawing.as_mut().now_or_never() {
        Some(Ok(html)) => return html,
        Some(Err(_)) => failed.set(true),
        None => web::spawn(async move { failed.set(drawing.await.is_err()) }),
    }
    html!(<Progress label="Loading" />)
}
