//! Opening a request: by link, typed code, photo or camera.

use std::rc::Rc;

use screening::site::DeskSite;
use ui::{
    FilePicker, Form, Progress, TextField, bind,
    files::File,
    later::{Job, NotLoaded},
    use_task,
};
use wasm_split_helpers::wasm_split;
use web_sys::HtmlVideoElement;
use yew::prelude::*;

use crate::{browser::scanning, controls::button, desk::use_desk, paper::Paper};

#[derive(Properties, PartialEq)]
pub(super) struct TypedProps {
    /// Nothing else on the page asks to be done first.
    pub is_next_step: bool,
}

#[component]
pub(super) fn Typed(props: &TypedProps) -> Html {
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
            <h3>{"Paste or type it"}</h3>
            <Form {onsubmit}>
                <div onkeydown={move |event| { onkeydown.emit(event); }}>
                    <TextField label="Request link or code" kind="multiline" class="code" value={(*code).clone()}
                        hint="Spaces and capitals do not matter." {oninput} error={(*error).clone()} />
                </div>
                <button class={classes!(props.is_next_step.then_some("primary"))}>{"Open request"}</button>
            </Form>
        </section>
    }
}

#[component]
pub(super) fn Scanned() -> Html {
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
            <h3>{"Scan it"}</h3>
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
