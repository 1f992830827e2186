//! Opening a request: by link, typed code, photo or camera.

use std::rc::Rc;

use attest::text::counted_as;
use screening::site::DeskSite;
use ui::{
    FilePicker, Form, Notice, Page, Progress, TextField,
    files::File,
    later::{Job, NotLoaded},
    use_task,
};
use wasm_split_helpers::wasm_split;
use web_sys::HtmlVideoElement;
use yew::prelude::*;

use crate::{
    alerts::inbox_key_notice,
    browser::scanning,
    controls::{bind, button, release_link, statuses, table},
    data_loss::storage_warning,
    desk::{Desk, use_desk},
    host_check::use_host_check,
    paper::Paper,
    wording::{entry, names},
};

const LATEST: usize = 8;

#[component]
pub(crate) fn Home() -> Html {
    let desk = use_desk();
    let register = desk.office.register();
    let mut latest = register.search("");
    latest.truncate(LATEST);
    use_host_check("", latest.iter().map(|(locator, _)| **locator).collect());
    let latest = latest.into_iter().map(|(_, release)| {
        vec![
            release_link(release),
            html!({ names(release.subjects()) }),
            statuses(&desk, release),
            html!({ entry(release.standing()) }),
        ]
    });
    let latest: Vec<_> = latest.collect();
    html! {
        <Page title="Open a request">
            <p class="lead">{"Each signed release form and each withdrawal notice carries a request, as a QR code and as a code to type."}</p>
            {queue_notice(&desk)}
            {for inbox_key_notice(&desk)}
            <div class="grid"><Typed /><Scanned /></div>
            {for storage_warning(&desk)}
            if !latest.is_empty() {
                <section class="card">
                    <div class="spread"><h2>{"Latest releases"}</h2><a href="#/register">{"Search them all"}</a></div>
                    {table("", &["Case", "Name", "State", "Last decision"], latest)}
                </section>
            }
        </Page>
    }
}

fn queue_notice(desk: &Desk) -> Html {
    let waiting = desk.office.queue().open(&desk.office.register()).len();
    html! {
        if waiting > 0 {
            <Notice>
                {format!("{} waiting. ", counted_as(waiting, "request is", "requests are"))}
                <a href="#/queue">{"Open the queue"}</a>
            </Notice>
        }
    }
}

#[component]
fn Typed() -> Html {
    let (code, error) = (use_state(String::new), use_state(|| None));
    let onsubmit = Callback::from({
        let (typed, error) = ((*code).clone(), error.setter());
        move |()| match Paper::read(&typed) {
            Ok(paper) => paper.open(),
            Err(mistake) => error.set(Some(AttrValue::from(mistake.to_string()))),
        }
    });
    let oninput = bind(&code).reform({
        let error = error.setter();
        move |typed| {
            error.set(None);
            typed
        }
    });
    // The field has several lines for a long code's sake, so Enter would not submit it.
    let onkeydown = onsubmit.filter_reform(|event: KeyboardEvent| {
        (event.key() == "Enter" && !event.shift_key()).then(|| event.prevent_default())
    });
    html! {
        <section class="card">
            <h2>{"Paste or type it"}</h2>
            <Form {onsubmit}>
                <div onkeydown={move |event| { onkeydown.emit(event); }}>
                    <TextField label="Request link or code" kind="multiline" class="code" value={(*code).clone()}
                        hint="Spaces and capitals do not matter." {oninput} error={(*error).clone()} />
                </div>
                <button class="primary">{"Open request"}</button>
            </Form>
        </section>
    }
}

#[component]
fn Scanned() -> Html {
    let (desk, photo, camera) = (use_desk(), use_task(), use_task());
    let (filming, video) = (use_state(|| false), use_node_ref());
    let onpick = desk.action(&photo, async |desk, file: File| {
        scan_photo(desk.site.clone(), file).await?.await?.open();
        Ok(String::new())
    });
    let film = desk.action(&camera, {
        let filming = filming.setter();
        async move |desk, video: HtmlVideoElement| {
            let seen = async { scan_camera(desk.site.clone(), video).await?.await }.await;
            filming.set(false);
            seen?.iter().for_each(Paper::open);
            Ok(String::new())
        }
    });
    use_effect_with((*filming, video.clone()), move |(_, video)| {
        video.cast().into_iter().for_each(|video| film.emit(video));
    });
    let (label, next) =
        if *filming { ("Stop the camera", false) } else { ("Use the camera", true) };
    html! {
        <section class="card">
            <h2>{"Scan it"}</h2>
            <FilePicker label="Photo or scan of the form" accept="image/*" {onpick} error={photo.error()}
                hint="The picture stays on this computer." />
            if photo.running() { <Progress label="Looking for the code" /> }
            <div class="actions">{button("", label, &bind(&filming).reform(move |()| next))}</div>
            if *filming {
                <video ref={video} class="camera" autoplay=true muted=true playsinline=true aria-label="What the camera sees" />
            }
            {camera.notice()}
        </section>
    }
}

#[wasm_split(later, fallible)]
fn scan_photo(site: Rc<DeskSite>, photo: File) -> Result<Job<Paper>, NotLoaded> {
    Ok(Box::pin(async move { Ok(scanning::scan_photo(&site, &photo).await?) }))
}

#[wasm_split(later, fallible)]
fn scan_camera(
    site: Rc<DeskSite>,
    video: HtmlVideoElement,
) -> Result<Job<Option<Paper>>, NotLoaded> {
    Ok(Box::pin(async move { Ok(scanning::scan_camera(&site, &video).await?) }))
}
