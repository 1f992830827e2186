//! The one source of every response header. `attestry host` sends these, `attestry doctor` looks
//! for them, and the Vercel and nginx configurations are written from them.

use std::fmt::Write;

use attest::{inbox, keys, protocol::FRAME_PATH};

pub use crate::deprecated::Route;
use crate::manifest::{self, Manifest};

pub const ASSETS: &str = "/assets/";
pub const PACKS: &str = "/packs/";
/// How a service worker's path starts. It is at the top, since a worker controls only the pages in
/// and below its own folder.
pub(crate) const SERVICE_WORKER: &str = "/service-worker-";
/// The extension of an OCR model's files.
pub(crate) const MODEL: &str = "model";
const RELEASES: &str = "/releases/";

/// What a site with no inbox replies to a sealed request or a household's withdrawal.
pub const NO_UPLOADS: &str = "This site takes no uploads. Send requests by file or on paper, and \
                              call the agency to withdraw.";
/// Where a static host serves each release again, so that the broker's pages can see that it exists.
pub(crate) const PROGRESS: Paths = Paths::Located(inbox::PROGRESS);

/// Ends a frame's `Permissions-Policy`. Without it, Chromium adds three headers that describe the
/// browser to every poll.
pub const NO_CLIENT_HINTS: &str = ", ch-ua=(), ch-ua-mobile=(), ch-ua-platform=()";

pub type Header = (&'static str, String);

/// A kind of file that a site serves. What fits none of them is not served.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    /// The workbench or a desk.
    Page,
    Frame,
    Script,
    Wasm,
    Style,
    Manifest,
    Pack,
    Keys,
    Release,
}

/// The paths at which one kind of file is served.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Paths {
    Exactly(&'static str),
    /// A plain name after a folder or other prefix, with an extension.
    Named(&'static str, &'static str),
    /// A locator in a folder.
    Located(&'static str),
}

impl FileKind {
    pub(crate) fn paths(self) -> Paths {
        match self {
            Self::Page => Paths::Exactly("/"),
            Self::Frame => Paths::Exactly(FRAME_PATH),
            Self::Script => Paths::Named(ASSETS, "js"),
            Self::Wasm => Paths::Named(ASSETS, "wasm"),
            Self::Style => Paths::Named(ASSETS, "css"),
            Self::Manifest => Paths::Exactly(manifest::PATH),
            Self::Pack => Paths::Named(PACKS, "json"),
            Self::Keys => Paths::Exactly(keys::PATH),
            Self::Release => Paths::Located(RELEASES),
        }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Page | Self::Frame => "text/html; charset=utf-8",
            Self::Script => "text/javascript; charset=utf-8",
            Self::Wasm => "application/wasm",
            Self::Style => "text/css; charset=utf-8",
            Self::Manifest | Self::Pack | Self::Keys => "application/json",
            Self::Release => "application/octet-stream",
        }
    }

    /// Whether a file's name changes whenever its contents do.
    pub fn is_hashed(self) -> bool {
        matches!(self, Self::Script | Self::Wasm | Self::Style | Self::Pack)
    }
}

impl Paths {
    fn contains(self, path: &str) -> bool {
        match self {
            Self::Exactly(exact) => path == exact,
            Self::Named(folder, extension) => {
                let plain = |b: u8| matches!(b, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-');
                path.strip_prefix(folder).and_then(|name| name.split_once('.')).is_some_and(
                    |(stem, rest)| !stem.is_empty() && stem.bytes().all(plain) && rest == extension,
                )
            }
            Self::Located(folder) => path
                .strip_prefix(folder)
                .is_some_and(|name| name.parse::<attest::encoding::Hash>().is_ok()),
        }
    }

    /// The same paths as a regular expression with no anchors and at most one group, which both
    /// nginx and Vercel's `source` read this way.
    pub(crate) fn pattern(self) -> String {
        match self {
            Self::Exactly(path) => path.replace('.', "\\."),
            Self::Named(folder, extension) => format!("{folder}([a-z0-9_-]+\\.{extension})"),
            Self::Located(folder) => format!("{folder}([0-9a-f]{{64}})"),
        }
    }
}

/// The file of a site's folder that a route's path names.
pub fn file_of(path: &str) -> String {
    let index = if path.ends_with('/') { "index.html" } else { "" };
    format!("{}{index}", path.trim_start_matches('/'))
}

impl Manifest {
    pub fn routes(&self) -> &'static [FileKind] {
        use FileKind::{Frame, Keys, Manifest, Pack, Page, Release, Script, Style, Wasm};
        if self.is_broker() {
            &[Page, Script, Wasm, Style, Manifest, Pack]
        } else {
            &[Page, Script, Wasm, Style, Manifest, Pack, Frame, Keys, Release]
        }
    }

    /// Every set of paths that the site serves, with its route.
    pub(crate) fn served(&self) -> impl Iterator<Item = (FileKind, Paths)> {
        let worker = (FileKind::Script, Paths::Named(SERVICE_WORKER, "js"));
        // A language's catalog is served as a pack is: it is JSON whose name holds its hash.
        let catalogs = self.is_broker().then_some((FileKind::Pack, Paths::Named(ASSETS, "json")));
        // An OCR model is served as a module is: it is binary, and its name holds its hash.
        let models = self.is_broker().then_some((FileKind::Wasm, Paths::Named(ASSETS, MODEL)));
        let routes = self.routes().iter().map(|&route| (route, route.paths()));
        let team = (FileKind::Keys, Paths::Exactly(sync::TeamKey::PATH));
        // What an agency takes, and from whom, is as public as its own keys.
        let offer = [inbox::OFFER_PATH, inbox::BROKER_KEYS_PATH]
            .map(|path| (FileKind::Keys, Paths::Exactly(path)));
        let offer = (!self.is_broker()).then_some(offer).into_iter().flatten();
        routes.chain([worker, team]).chain(catalogs).chain(models).chain(offer)
    }

    pub fn route(&self, path: &str) -> Option<FileKind> {
        self.served().find(|(_, paths)| paths.contains(path)).map(|(route, _)| route)
    }

    /// The headers of a route, but for its [`FileKind::content_type`]. With no route, those of a
    /// response that says "not found".
    pub fn headers(&self, route: Option<FileKind>) -> Vec<Header> {
        let caching = match route {
            Some(route) if route.is_hashed() => "public, max-age=31536000, immutable",
            Some(FileKind::Page | FileKind::Frame | FileKind::Manifest) => "no-cache",
            _ => "no-store",
        };
        let mut headers = vec![
            ("Cache-Control", caching.to_owned()),
            ("Content-Security-Policy", self.content_security_policy(route)),
            ("Referrer-Policy", "no-referrer".to_owned()),
            ("X-Content-Type-Options", "nosniff".to_owned()),
        ];
        if self.origin.is_https() && !self.origin.is_loopback() {
            headers.push(("Strict-Transport-Security", "max-age=31536000".to_owned()));
        }
        match route {
            // No Cross-Origin-Opener-Policy: it would cut a frame off from the desk window it opens.
            Some(route @ (FileKind::Page | FileKind::Frame)) => {
                headers.push(("Permissions-Policy", self.permissions_policy(route)));
                headers.push(("Origin-Agent-Cluster", "?1".to_owned()));
                let tokens: Vec<_> = self.origin_trial_tokens.iter().map(|t| &t.0[..]).collect();
                headers.extend((!tokens.is_empty()).then(|| ("Origin-Trial", tokens.join(", "))));
            }
            Some(FileKind::Keys) => headers.push(("Access-Control-Allow-Origin", "*".to_owned())),
            _ => headers.push(("Cross-Origin-Resource-Policy", "same-origin".to_owned())),
        }
        headers
    }

    /// The header with which an agency lets the broker's pages use its inbox, and see how far a
    /// request has come.
    pub fn broker_access(&self) -> Option<Header> {
        let broker = self.peers.get(manifest::BROKER)?;
        Some(("Access-Control-Allow-Origin", broker.to_string()))
    }

    fn content_security_policy(&self, route: Option<FileKind>) -> String {
        const CODE: &str = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; \
                            img-src 'self' blob: data:; connect-src 'self'";
        let peers = self.listed_peers("");
        let (allowed, ancestors) = match route {
            Some(FileKind::Page) if self.is_broker() => {
                (format!("{CODE}{peers}; frame-src{peers}; worker-src 'self'; "), " 'none'")
            }
            // A worker runs under the policy that its script came with.
            Some(FileKind::Page | FileKind::Script) => {
                (format!("{CODE}; worker-src 'self'; "), " 'none'")
            }
            Some(FileKind::Frame) => (format!("{CODE}; "), &peers[..]),
            _ => (String::new(), " 'none'"),
        };
        format!(
            "default-src 'none'; {allowed}base-uri 'none'; form-action 'none'; \
             frame-ancestors{ancestors}"
        )
    }

    fn permissions_policy(&self, route: FileKind) -> String {
        let (tools, camera) = match route {
            FileKind::Frame => ("self".to_owned(), ""),
            _ if self.is_broker() => (format!("self{}", self.listed_peers("\"")), ""),
            // A desk holds records, so it offers no tools. Its camera reads QR codes.
            _ => (String::new(), "self"),
        };
        let hints = if route == FileKind::Frame { NO_CLIENT_HINTS } else { "" };
        format!("tools=({tools}), camera=({camera}), microphone=(), geolocation=(){hints}")
    }

    /// Each peer's origin between `quote`s, after a space.
    fn listed_peers(&self, quote: &str) -> String {
        self.peers.values().fold(String::new(), |mut list, origin| {
            let _ = write!(list, " {quote}{origin}{quote}");
            list
        })
    }
}
