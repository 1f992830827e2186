//! The household's copy of a form that it signed on screen. It has the very text that was signed.

use attest::submission::{Mark, Signature, Submission};
use wording::{Message, Wording};
use yew::prelude::*;

use super::{PaperProps, use_catalog, use_spare_secret, with_own_page};
use crate::labels::local_day;

#[component]
pub(crate) fn SignedCopy(PaperProps { case, agency }: &PaperProps) -> Html {
    let (catalog, spare) = (use_catalog(case), use_spare_secret());
    let catalog = match catalog {
        Ok(catalog) => catalog,
        Err(notice) => return notice,
    };
    let Some(Submission { form, .. }) = case.writer().paperless(|it| it.signed(agency)) else {
        return Html::default();
    };
    let words = Wording::new(&catalog, &case.book);
    let date = words.date(local_day(form.signed));
    let signed = html!(<p><b>{words.fill(Message::SignedCopy, &[("date", &date)])}</b></p>);
    html! {
        <article class="paper copy" lang={catalog.tag().to_string()} dir="auto">
            <div lang={form.language.clone()}>{for form.text.split("\n\n").enumerate().map(section)}</div>
            <div class="marks-made">{for form.signatures.iter().map(signature)}</div>
            {with_own_page(case, words, &spare, signed)}
        </article>
    }
}

fn section((index, text): (usize, &str)) -> Html {
    let mut lines = text.lines();
    let heading = lines.next().unwrap_or_default();
    html! {
        <>
            if index == 0 { <h3 class="paper-title">{heading}</h3> } else { <h4>{heading}</h4> }
            for line in lines { <p>{line}</p> }
        </>
    }
}

fn signature(Signature { name, mark, .. }: &Signature) -> Html {
    let mark = match mark {
        Mark::Drawn(drawn) => {
            let size = format!("0 0 {} {}", Mark::WIDTH, Mark::HEIGHT);
            html!(<svg viewBox={size} role="img" aria-label={name.clone()}>{strokes(drawn)}</svg>)
        }
        Mark::Typed(typed) => html!(<p class="typed"><bdi>{typed}</bdi></p>),
        _ => Html::default(),
    };
    html!(<figure>{mark}<figcaption><bdi>{name}</bdi></figcaption></figure>)
}

/// A drawn signature, for a picture of the size of a [`Mark`].
pub(crate) fn strokes(strokes: &[Vec<(u16, u16)>]) -> Html {
    let line = |stroke: &Vec<(u16, u16)>| {
        // The first point comes twice, so that a stroke of one point shows as a dot.
        let points = stroke.iter().take(1).chain(stroke).map(|(x, y)| format!("{x},{y}"));
        html!(<polyline class="ink" points={points.collect::<Vec<_>>().join(" ")} />)
    };
    strokes.iter().map(line).collect()
}
