//! Adding to the queue by hand: the broker's file, a scanned stack of paper, or a barcode gun.

use std::collections::BTreeMap;

use attest::{
    keys::{KeySet, SigningKey},
    sealed::{self, SealError, SealedRequest},
    text::{counted, counted_as},
};
use issuer::{answers::Refusal, queue::Source};
use ui::{
    ActionResult, FilePicker, Form, Notice, Progress, Tone, bind,
    files::{self, File},
    later::Later,
    next_paint, use_task,
};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    browser::{scanned_file::ScannedFile, scanning::PageScanner},
    controls::button,
    desk::{Desk, use_desk},
    inbox,
    pages::extract::LazyLoader,
    paper::Paper,
};

/// A little more than [`sealed::LARGEST_FILE`].
const LARGEST_MEGABYTES: u32 = 263;
/// A letter-size page at 200 dots to the inch, which is what a fax has.
const PAGE_PIXELS: u32 = 2200;

#[component]
pub(super) fn Intake() -> Html {
    let desk = use_desk();
    html! {
        <div class="no-print">
            if desk.site.demo { <Samples /> }
            <h2>{"Add to the queue"}</h2>
            <div class="grid"><SealedFile /><Stack /><Gun /></div>
        </div>
    }
}

#[component]
fn SealedFile() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let onpick = desk.action(&task, async |desk, file: File| {
        let requests = sealed::from_file(&files::read(&file, LARGEST_MEGABYTES).await?)?;
        let offer = inbox::read_offer(desk).await;
        let offer = offer.map_err(|error| format!("The office's keys cannot be read. {error}"))?;
        take_file(desk, &file.name(), requests, &offer.broker_keys).await
    });
    html! {
        <section class="card">
            <FilePicker label="File of requests" accept={format!(".{}", sealed::FILE_EXTENSION)} {onpick}
                hint="The encrypted file that the broker's office sends." />
            if task.running() { <Progress label="Opening the requests" /> }
            {task.notice()}
        </section>
    }
}

async fn take_file(
    desk: &Desk,
    name: &str,
    requests: Vec<Result<SealedRequest, SealError>>,
    broker_keys: &KeySet,
) -> ActionResult {
    next_paint().await;
    let outcomes =
        desk.office.take_file(name, requests, &desk.schema().agency, broker_keys).await?;
    let mut refused = BTreeMap::new();
    for reason in outcomes.iter().filter_map(|outcome| outcome.err()) {
        *refused.entry(reason.to_string()).or_insert(0) += 1;
    }
    let added = outcomes.iter().filter(|outcome| outcome.is_ok()).count();
    let problems = refused.iter().map(|(reason, count)| {
        let each = if *count > 1 { "in each case " } else { "" };
        format!("{} refused, because {each}{reason}.", counted_as(*count, "was", "were"))
    });
    report(format!("Added {}.", counted(added, "request")), problems.collect())
}

/// Any problem makes the whole report an error, so that it is read.
fn report(done: String, problems: Vec<String>) -> ActionResult {
    if problems.is_empty() {
        return Ok(done);
    }
    Err([done].into_iter().chain(problems).collect::<Vec<_>>().join(" ").into())
}

#[component]
fn Stack() -> Html {
    let (desk, task, progress) = (use_desk(), use_task(), use_state(|| None));
    let onprogress = bind(&progress);
    let onpick = desk.action(&task, async move |desk, file: File| {
        onprogress.emit(None);
        take_stack(desk, &file, &onprogress).await
    });
    html! {
        <section class="card">
            <FilePicker label="Scanned stack of forms" accept=".pdf,.tif,.tiff,.jpg,.jpeg,.png" {onpick}
                hint="One PDF or fax TIFF. It stays on this computer." />
            if task.running() { <Progress label="Looking for codes" fraction={*progress} /> }
            {task.notice()}
        </section>
    }
}

async fn take_stack(desk: &Desk, file: &File, onprogress: &Callback<Option<f64>>) -> ActionResult {
    let (name, received) = (file.name(), web::now());
    let mut stack = ScannedFile::open(file).await.map_err(|error| format!("{name}: {error}"))?;
    let scanner = PageScanner::load(&desk.site).await?;
    let (mut added, mut known) = (0, 0);
    let mut passed_over: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for page in 1..=stack.pages {
        if desk.closed.get() {
            return Err("The desk was locked.".into());
        }
        let [done, all] = [page - 1, stack.pages].map(|n| f64::from(u32::try_from(n).unwrap_or(0)));
        onprogress.emit(Some(done / all));
        let found = match stack.draw(page - 1, PAGE_PIXELS).await {
            Ok(picture) => scanner.scan(&picture).await,
            Err(error) => Err(error),
        };
        match found {
            Ok((papers, picture)) => {
                for paper in papers {
                    let source = Source::Scan { file: name.clone(), page };
                    let locator = paper.request.locator();
                    if desk.office.take_paper(paper.waiting(source, received)).await? {
                        desk.office.environment().keep_scan(&locator, &picture).await?;
                        added += 1;
                    } else {
                        known += 1;
                    }
                }
            }
            Err(reason) => passed_over.entry(reason).or_default().push(page.to_string()),
        }
    }
    let mut done = vec![format!("Added {added} from {}.", counted(stack.pages, "page"))];
    if known > 0 {
        done.push(format!("{} queued or decided already.", counted_as(known, "was", "were")));
    }
    let problems = passed_over.iter().map(|(reason, pages)| {
        let word = if pages.len() == 1 { "Page" } else { "Pages" };
        format!("{word} {}: {reason}", pages.join(", "))
    });
    report(done.join(" "), problems.collect())
}

/// A gun types faster than the page redraws, so the field is read directly and has no state here.
#[component]
fn Gun() -> Html {
    let (desk, field) = (use_desk(), use_node_ref());
    let last = use_state(|| None::<Result<String, String>>);
    // No `Task` here: it would drop a code that comes while the one before is being stored.
    let onsubmit = Callback::from({
        let (field, last) = (field.clone(), last.setter());
        move |()| {
            let Some(field) = field.cast::<HtmlInputElement>() else { return };
            let (desk, typed, last) = (desk.clone(), field.value(), last.clone());
            field.set_value("");
            // Some guns end a code with two line breaks.
            if !typed.trim().is_empty() {
                web::spawn(async move {
                    let outcome = take_code(&desk, &typed).await;
                    last.set(Some(outcome.map_err(|error| error.to_string())));
                });
            }
        }
    });
    // Others end it with Tab.
    let onkeydown = onsubmit.filter_reform(|event: KeyboardEvent| {
        let typed = || event.target_unchecked_into::<HtmlInputElement>().value();
        (event.key() == "Tab" && Paper::read(&typed()).is_ok()).then(|| event.prevent_default())
    });
    html! {
        <section class="card">
            <Form {onsubmit}>
                <div class="field">
                    <label for="gun">{"Barcode gun"}</label>
                    <p id="gun-hint" class="hint">{"Click here, then scan one form after another."}</p>
                    <input id="gun" ref={field} autocomplete="off" spellcheck="false" aria-describedby="gun-hint"
                        onkeydown={move |event| { onkeydown.emit(event); }} />
                </div>
                <button>{"Add code"}</button>
            </Form>
            {match &*last {
                Some(Ok(done)) => html!(<Notice tone={Tone::Good}>{done}</Notice>),
                Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error}</Notice>),
                None => Html::default(),
            }}
        </section>
    }
}

async fn take_code(desk: &Desk, typed: &str) -> ActionResult {
    let paper = Paper::read(typed)?;
    let case = paper.request.case_id.clone();
    if paper.request.agency != desk.schema().agency {
        return Err(Refusal::OtherAgency(paper.request.agency).into());
    }
    Ok(if desk.office.take_paper(paper.waiting(Source::Barcode, web::now())).await? {
        format!("Added case {case}.")
    } else {
        format!("Case {case} is queued or decided already.")
    })
}

/// A demonstration's stand-in for a morning's requests from the broker.
#[component]
fn Samples() -> Html {
    let (desk, task) = (use_desk(), use_task());
    let add = desk.action(&task, async |desk, ()| {
        let loaded = desk.loaded().ok_or("Load the sample extract first.")?;
        let (agency, pack) = (&desk.schema().agency, &desk.site.packs[0]);
        let rng = &mut web::rng();
        let office = SigningKey::generate(1, rng);
        let inbox = desk.office.keyring().inbox_secrets().pop().ok_or("This desk has no key.")?;
        let submissions = issuer::demo::submissions(&loaded.extract, agency, pack, web::now(), rng);
        let seal = |submission| SealedRequest::seal(submission, inbox.public(), &office, rng);
        take_file(desk, "Samples", submissions.iter().map(seal).collect(), &KeySet::of(&office))
            .await
    });
    let has_extract = desk.loaded().is_some_and(|loaded| loaded.as_of.is_some());
    let is_empty = desk.office.queue().open(&desk.office.register()).is_empty();
    html! {
        if is_empty {
            <section class="card">
                <h2>{"Try the queue"}</h2>
                <p>{"Requests that you sign and send at the workbench arrive here. Or load the sample extract, and add some invented ones."}</p>
                if has_extract {
                    {button("primary", "Add sample requests", &add)}
                } else {
                    <Later<LazyLoader> part={LazyLoader} />
                }
                if task.error().is_some() { {task.notice()} }
            </section>
        }
    }
}
