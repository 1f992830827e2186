//! Bar charts. The bars are SVG, which prints without background colours, and each has its figures
//! beside it as text, so that nothing is told by the picture alone.

use yew::prelude::*;

/// The classes of a bar's parts. They differ in lightness, for printing in black and white.
const SHADES: [&str; 3] = ["dark", "middle", "light"];

pub(super) struct Bar {
    pub label: String,
    /// The size of each of its parts, of which there are three at most.
    pub parts: Vec<f64>,
    /// The same in words.
    pub text: String,
}

/// `legend` names the parts of bars that have several. All bars are to one scale, from zero.
pub(super) fn bar_chart(title: &'static str, legend: &[&'static str], bars: &[Bar]) -> Html {
    // The scale is never under one, so that a few minutes do not draw as a long wait in days.
    let longest = bars.iter().map(|bar| bar.parts.iter().sum()).fold(1.0, f64::max);
    let key = |(name, shade): (&&'static str, &'static str)| html!(<li><svg viewBox="0 0 10 10"><rect class={shade} width="10" height="10" /></svg>{*name}</li>);
    html! {
        <figure class="chart" aria-label={title}>
            <figcaption>{title}</figcaption>
            if !legend.is_empty() { <ul class="plain legend" aria-hidden="true">{for legend.iter().zip(SHADES).map(key)}</ul> }
            <dl>
                for bar in bars {
                    <div><dt>{&bar.label}</dt><dd>{picture(&bar.parts, longest)}<span>{&bar.text}</span></dd></div>
                }
            </dl>
        </figure>
    }
}

fn picture(parts: &[f64], longest: f64) -> Html {
    let percent = |size: f64| format!("{:.1}%", size / longest * 100.0);
    let mut start = 0.0;
    let mut rectangles = Vec::new();
    for (size, shade) in parts.iter().zip(SHADES).filter(|(size, _)| **size > 0.0) {
        rectangles.push(
            html!(<rect class={shade} x={percent(start)} width={percent(*size)} height="100%" />),
        );
        start += size;
    }
    html!(<svg aria-hidden="true">{for rectangles}</svg>)
}

/// A count as the size of a bar.
pub(super) fn size(count: usize) -> f64 {
    u32::try_from(count).unwrap_or(u32::MAX).into()
}
