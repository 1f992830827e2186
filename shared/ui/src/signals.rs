//! Components that say how things stand, always in words and shape as well as colour.

use yew::prelude::*;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Tone {
    Good,
    Bad,
    Warning,
    Waiting,
    #[default]
    Info,
    /// Neither good nor bad: a plain no, or something that does not apply.
    Neutral,
}

impl Tone {
    /// The class that sets this tone's colours.
    pub fn class(self) -> &'static str {
        match self {
            Self::Good => "good",
            Self::Bad => "bad",
            Self::Warning => "warning",
            Self::Waiting => "waiting",
            Self::Info => "info",
            Self::Neutral => "neutral",
        }
    }

    fn icon(self) -> Html {
        let mark = match self {
            Self::Good => "M6 10.3l2.8 2.8L14 7.4",
            Self::Bad => "M7 7l6 6M13 7l-6 6",
            Self::Warning => "M10 5.5V11M10 14.2v.1",
            Self::Waiting => "M10 5.5V10l3 2",
            Self::Info => "M10 9.5v5M10 6v.1",
            Self::Neutral => "M6.5 10h7",
        };
        html! {
            <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
                <circle cx="10" cy="10" r="8.75" /><path d={mark} />
            </svg>
        }
    }
}

#[derive(Properties, PartialEq)]
pub struct StatusProps {
    #[prop_or_default]
    pub tone: Tone,
    pub children: Html,
}

/// A short state with its icon, such as "Live".
#[component]
pub fn Status(StatusProps { tone, children }: &StatusProps) -> Html {
    html! { <span class={classes!("status", tone.class())}>{tone.icon()}<span>{children.clone()}</span></span> }
}

#[derive(Properties, PartialEq)]
pub struct NoticeProps {
    #[prop_or_default]
    pub tone: Tone,
    #[prop_or_default]
    pub title: Option<AttrValue>,
    #[prop_or_default]
    pub children: Html,
}

/// A message in a box. A [`Tone::Bad`] one is an alert, and any other a status.
#[component]
pub fn Notice(NoticeProps { tone, title, children }: &NoticeProps) -> Html {
    let role = if *tone == Tone::Bad { "alert" } else { "status" };
    html! {
        <div class={classes!("notice", tone.class())} {role}>
            {tone.icon()}
            <div>
                if let Some(title) = title { <p class="notice-title">{title}</p> }
                {children.clone()}
            </div>
        </div>
    }
}

#[derive(Properties, PartialEq)]
pub struct ProgressProps {
    pub label: AttrValue,
    /// From 0 to 1. Without it, the bar says only that work goes on.
    #[prop_or_default]
    pub fraction: Option<f64>,
}

#[component]
pub fn Progress(ProgressProps { label, fraction }: &ProgressProps) -> Html {
    let value = fraction.map(|fraction| js_sys::Number::from(fraction).to_fixed(3));
    html! {
        <div class="progress" role="status">
            <span>{label}</span>
            if let Some(Ok(value)) = value {
                <progress aria-label={label} value={String::from(value)} />
            } else {
                <progress aria-label={label} />
            }
        </div>
    }
}
