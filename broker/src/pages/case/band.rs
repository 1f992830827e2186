//! A picture of the range that answers leave for a quantity such as income.

use attest::{inference::Band, text::Language::En};
use yew::prelude::*;

/// The picture's width, in its own units.
const WIDTH: i64 = 320;

/// `limits` are those that could have been asked, and are drawn as ticks.
pub(super) fn picture(band: &Band, limits: &[i64]) -> Html {
    let highest =
        limits.iter().copied().chain(band.above).chain(band.at_most).max().unwrap_or_default();
    // The axis runs on past the highest limit, because the quantity can.
    let end = i128::from(highest.max(1)) * 5 / 4 + 1;
    let x = |value: i64| {
        i64::try_from(i128::from(value.max(0)) * i128::from(WIDTH) / end).unwrap_or(WIDTH)
    };
    let (left, right) = (band.above.map_or(0, x), band.at_most.map_or(WIDTH, x));
    // Each label sits on its own side of the bar, so that a narrow band's two cannot collide.
    let label = |value: Option<i64>, y: &'static str| {
        let at = x(value?).clamp(36, WIDTH - 36);
        Some(
            html!(<text x={at.to_string()} {y} text-anchor="middle">{band.bound(value?, En)}</text>),
        )
    };
    let ticks: Vec<_> = limits.iter().map(|limit| format!("M{} 18v20", x(*limit))).collect();
    html! {
        <figure class="band">
            <figcaption>{band.describe(En)}</figcaption>
            <svg viewBox="0 0 320 56" role="img" aria-label={band.describe(En)}>
                <path class="axis" d="M0 28h320" />
                <path class="range" d={format!("M{left} 28H{}", right.max(left + 2))} />
                <path class="ticks" d={ticks.concat()} />
                {label(band.above, "12")}{label(band.at_most, "53")}
            </svg>
            <div class="hint">{"The marks are the limits that were released."}</div>
        </figure>
    }
}
