//! The frame around every page, and the page inside it.

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use crate::{document, route, window};

#[derive(Properties, PartialEq)]
pub struct ShellProps {
    /// Whose site this is, such as "Revenue desk".
    pub site: AttrValue,
    /// Says that everyone in it is invented.
    #[prop_or_default]
    pub demo: bool,
    /// [`NavLink`]s and buttons.
    #[prop_or_default]
    pub nav: Option<Html>,
    #[prop_or_default]
    pub footer: Option<Html>,
    pub children: Html,
}

#[derive(Clone, PartialEq)]
struct SiteName(AttrValue);

#[component]
pub fn Shell(props: &ShellProps) -> Html {
    // Following the link would change the route.
    let skip = |event: MouseEvent| {
        event.prevent_default();
        focus("main h1");
    };
    html! {
        <ContextProvider<SiteName> context={SiteName(props.site.clone())}>
            <header class="masthead">
                <a class="skip" href="#main" onclick={skip}>{"Skip to main content"}</a>
                <div class="masthead-bar">
                    <a class="brand" href="#/"><b>{"Attestry"}</b>{" "}{&props.site}</a>
                    if let Some(nav) = &props.nav {
                        <nav aria-label="Main">{nav.clone()}</nav>
                    }
                </div>
                if props.demo {
                    <p class="demo"><b>{"Demonstration"}</b>{" Every person here is invented."}</p>
                }
            </header>
            <main id="main">{props.children.clone()}</main>
            if let Some(footer) = &props.footer {
                <footer class="colophon">{footer.clone()}</footer>
            }
        </ContextProvider<SiteName>>
    }
}

#[derive(Properties, PartialEq)]
pub struct PageProps {
    /// The heading and the window's title. Browsers keep titles in their history, so never put a
    /// person's name here.
    pub title: AttrValue,
    /// Shown instead of `title` as the heading.
    #[prop_or_default]
    pub heading: Option<Html>,
    #[prop_or_default]
    pub children: Html,
}

/// One page. Arriving on it moves the focus to its heading, as a screen reader's user expects.
#[component]
pub fn Page(props: &PageProps) -> Html {
    let site = use_context::<SiteName>().map(|SiteName(site)| site).unwrap_or_default();
    use_effect_with(props.title.clone(), move |title| {
        document().set_title(&format!("{title} – Attestry {site}"));
        focus("main h1");
        window().scroll_to_with_x_and_y(0.0, 0.0);
    });
    html! {
        <>
            <h1 tabindex="-1">{props.heading.clone().unwrap_or_else(|| html!({&props.title}))}</h1>
            {props.children.clone()}
        </>
    }
}

#[derive(Properties, PartialEq)]
pub struct NavLinkProps {
    /// A route without its `#/`.
    pub to: AttrValue,
    pub children: Html,
}

#[component]
pub fn NavLink(props: &NavLinkProps) -> Html {
    let current = (props.to == route::use_route()).then_some("page");
    html! { <a href={format!("#/{}", props.to)} aria-current={current}>{props.children.clone()}</a> }
}

/// Moves the focus to the first match, if there is one.
pub fn focus(selector: &str) {
    if let Ok(Some(element)) = document().query_selector(selector) {
        element.unchecked_into::<HtmlElement>().focus().ok();
    }
}
