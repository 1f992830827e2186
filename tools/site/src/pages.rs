//! The compiled pages, which the build script embeds, and the HTML that starts them.

use std::fmt::Write;

use attest::encoding::to_json;
use serde::Serialize;

use crate::headers::ASSETS;

include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// The files of one page, or of one module that a page imports on demand.
pub struct Bundle(pub &'static [Asset]);

pub struct Asset {
    /// Holds a hash of the contents, so it can be cached for ever.
    pub name: &'static str,
    pub role: Role,
    pub bytes: &'static [u8],
    /// The same, compressed ahead of time.
    pub brotli: &'static [u8],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The script that loads the rest.
    Entry,
    /// A script that the entry imports.
    Import,
    Wasm,
    /// A module that the page loads on demand. A page may have any number of them.
    Later,
    Style,
}

/// The embedded file with these contents.
pub fn find(contents: &[u8]) -> Option<&'static Asset> {
    let bundles = [&FRAME, &DESK, &WORKBOOK, &SCANNER, &BROKER, &READER];
    bundles.into_iter().flat_map(|bundle| bundle.0).find(|asset| asset.bytes == contents)
}

impl Asset {
    pub fn path(&self) -> String {
        format!("{ASSETS}{}", self.name)
    }
}

impl Bundle {
    /// Every file that first use needs is named in the head, so that the browser fetches them all at once.
    pub(crate) fn html(&self, title: &str, settings: &impl Serialize) -> String {
        let mut links = String::new();
        for asset in self.0 {
            let (before, after) = match asset.role {
                Role::Entry => (r#"<script type="module" src"#, "></script>"),
                Role::Import => (r#"<link rel="modulepreload" href"#, ">"),
                Role::Wasm => (r#"<link rel="preload" as="fetch" crossorigin href"#, ">"),
                Role::Later => continue,
                Role::Style => (r#"<link rel="stylesheet" href"#, ">"),
            };
            let _ = writeln!(links, r#"{before}="{}"{after}"#, asset.path());
        }
        format!(
            include_str!("page.html"),
            title = title.replace('&', "&amp;").replace('<', "&lt;"),
            links = links.trim_end(),
            // Only `<` can end a script element, and in JSON it only occurs inside strings.
            settings = to_json(settings).replace('<', "\\u003c"),
        )
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn wording_cannot_break_out_of_a_page() {
        let wording = "</title></script><script>alert(1)</script><!--";
        let html = super::FRAME.html(wording, &wording);
        assert_eq!(html.matches("<script").count(), 2);
        let settings = html.split_once(r#"id="site">"#).unwrap().1.split_once("</").unwrap().0;
        assert_eq!(serde_json::from_str::<String>(settings).unwrap(), wording);
    }
}
