//! Making the packet, what the verifier says of it, and exporting it.

use std::rc::Rc;

use attest::text::counted;
use packet::{Contents, Step, Stopped, Verified};
use redaction::{detect::Kind, marks::Mark, proof::Report};
use ui::{Notice, Progress, Tone, use_task, use_watched};
use yew::prelude::*;

use super::{
    marking::page_title,
    page::Shown,
    state::{PacketState, packet},
};
use crate::{
    clicks::on_single_click,
    private::Private,
    state::{OpenCase, use_case},
};

const MOST_FAULTS_LISTED: usize = 10;

#[derive(Properties, PartialEq)]
pub(super) struct FinishingProps {
    pub case: Rc<OpenCase>,
    pub shown: Shown,
    pub onturn: Callback<usize>,
}

#[component]
pub(super) fn Finishing(
    FinishingProps { case, shown: Shown(contents), onturn }: &FinishingProps,
) -> Html {
    use_case(case);
    let (state, packet, task) = (case.feature::<PacketState>(), packet(case), use_task());
    use_watched(&state.changed);
    let (progress, failure) = (use_watched(&state.progress), use_watched(&state.failure));
    let step = packet.step();
    let label = if matches!(step, Step::Verified(_)) {
        "Export the packet"
    } else {
        "Make and verify the packet"
    };
    let onclick = {
        let (task, step) = (task.clone(), step.clone());
        on_single_click(move || {
            let (packet, step) = (packet.clone(), step.clone());
            task.run(async move { Ok(advance(&packet, step).await?) });
        })
    };
    let unchecked = contents.unchecked_pictures();
    let covered: usize = contents.pages.iter().map(|it| it.page().covered_words as usize).sum();
    html! {
        <section class="card" aria-labelledby="finishing">
            <h2 id="finishing">{"3. Verify and export"}</h2>
            <p>{format!("{}, with {}.", counted(contents.pages.len(), "page"), counted(contents.removals(), "removal"))}</p>
            if covered > 0 {
                <p>{format!("Also left out: {} that the originals hold under earlier black boxes.", counted(covered, "word"))}</p>
            }
            if !unchecked.is_empty() {
                <Notice tone={Tone::Warning} title="These pages need your own look first">
                    <div class="actions">{for unchecked.iter().map(|&index| page_button(contents, index, onturn))}</div>
                </Notice>
            }
            {match &step {
                Step::Verified(verified) => html!(<Notice tone={Tone::Good} title="The packet has passed">{proof(verified)}</Notice>),
                Step::Refused(contents, report) => refusal(contents, report, onturn),
                _ => Html::default(),
            }}
            if let Some((label, fraction)) = progress.clone() {
                <div class="job">
                    <Progress {label} fraction={Some(fraction)} />
                    <button class="small" onclick={move |_| state.cancel()}>{"Cancel"}</button>
                </div>
            }
            if let Some(failure) = failure.filter(|_| task.error().is_none()) { <Notice tone={Tone::Bad}>{failure}</Notice> }
            {task.notice()}
            <div class="actions">
                <button class="primary" {onclick} aria-disabled={progress.is_some().to_string()}>{label}</button>
            </div>
        </section>
    }
}

/// Takes the step after `step`, and gives what to tell the caseworker.
async fn advance(packet: &packet::Packet, step: Step) -> Result<String, Stopped> {
    if let Step::Verified(verified) = step {
        packet.export(&verified).await?;
        return Ok(
            "The packet is saved, and the ledger has its hash. The file is not encrypted.".into()
        );
    }
    let verdict = match packet.make().await {
        Ok(_) => packet.verify().await,
        Err(stopped) => Err(stopped),
    };
    match verdict {
        Ok(_) | Err(Stopped::Cancelled) => Ok(String::new()),
        Err(stopped) => Err(stopped),
    }
}

/// What the verifier's pass does and does not show.
pub(super) fn proof(Verified { contents, file, unseen_words, .. }: &Verified) -> Html {
    let layers =
        if file.has_checked_pixels() { "text, raw data or pixels" } else { "text or raw data" };
    let kept = contents.kept_by_assistant();
    html! {
        <>
            <p>{format!("The finished file ({} kB) was opened again. No removed value is in its {layers}, and kept words were found there.", file.bytes().len().div_ceil(1000))}</p>
            if !file.has_checked_pixels() {
                <p>{"Its boxes are solid black. Its pixels were not read, because that takes OCR."}</p>
            }
            if *unseen_words > 0 {
                <p>{format!("Also left out: {} that cannot be seen on the page.", counted(*unseen_words, "word"))}</p>
            }
            if !kept.is_empty() { {listed("The assistant chose to keep:", &kept)} }
        </>
    }
}

/// `marks` under a lead-in, each value once.
pub(super) fn listed(lead: &str, marks: &[Mark]) -> Html {
    let mut labels: Vec<_> = marks.iter().map(|it| (it.kind(), &it.text)).collect();
    labels.sort_unstable();
    let item = |repeats: &[(Option<Kind>, &String)]| {
        let (kind, text) = repeats[0];
        html! {
            <li>
                <Private>{text}</Private>
                <span class="hint">{format!(" · {} · {}", kind.map_or("Your text", Kind::label), counted(repeats.len(), "place"))}</span>
            </li>
        }
    };
    html! {
        <>
            <p><b>{lead}</b></p>
            <ul class="marks" tabindex="0" aria-label={lead.to_owned()}>{for labels.chunk_by(PartialEq::eq).map(item)}</ul>
        </>
    }
}

fn refusal(contents: &Contents, report: &Report, onturn: &Callback<usize>) -> Html {
    html! {
        <Notice tone={Tone::Bad} title="The packet did not pass, and cannot be exported">
            <ul>
                for fault in report.faults.iter().take(MOST_FAULTS_LISTED) {
                    <li><Private>{fault.to_string()}</Private>{" "}{for fault.page().map(|page| page_button(contents, page - 1, onturn))}</li>
                }
            </ul>
            <p>{"Draw a box over what is left, or leave that part out, and make the packet again."}</p>
        </Notice>
    }
}

fn page_button(contents: &Contents, index: usize, onturn: &Callback<usize>) -> Html {
    let onclick = onturn.reform(move |_: MouseEvent| {
        ui::focus("#marking");
        index
    });
    html!(<button class="small" {onclick}>{page_title(contents, index)}</button>)
}
