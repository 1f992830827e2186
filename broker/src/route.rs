//! The workbench's addresses. They name cases by id, and never people.

use attest::request::CaseId;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Route {
    Cases,
    NewCase,
    Case(CaseId, Tab),
    Sample(CaseId),
    Verify,
    Settings,
    Report,
    /// Its page reads the rest of the address itself.
    Team,
    /// The household's own page, with the secret from its handout.
    Household(String),
    Unknown,
}

/// One of a case's pages.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tab {
    Results,
    Releases,
    Interview,
    Documents,
    Handout,
    Brief,
    Packet,
    Review,
    FollowUp,
    Ledger,
    History,
    Assistant,
    Details,
}

impl Route {
    pub(crate) fn parse(route: &str) -> Self {
        let case = |id: &str, tab: &str| {
            let tab = Tab::ALL.into_iter().find(|known| known.slug().eq_ignore_ascii_case(tab))?;
            Some(Self::Case(id.parse().ok()?, tab))
        };
        match route.split('/').collect::<Vec<_>>()[..] {
            [""] => Some(Self::Cases),
            ["new"] => Some(Self::NewCase),
            ["verify"] => Some(Self::Verify),
            ["settings"] => Some(Self::Settings),
            ["team", ..] => Some(Self::Team),
            ["report"] => Some(Self::Report),
            ["household", secret] => Some(Self::Household(secret.to_owned())),
            ["sample", id] => id.parse().ok().map(Self::Sample),
            ["case", id] => case(id, Tab::Results.slug()),
            // The Documents page reads the rest itself, which is a place in a document.
            ["case", id, tab] | ["case", id, tab @ "documents", ..] => case(id, tab),
            _ => None,
        }
        .unwrap_or(Self::Unknown)
    }

    /// Whether one of this case's pages is the one that is shown.
    pub(crate) fn shows(id: &CaseId) -> bool {
        matches!(Self::parse(&ui::route::current()), Self::Case(shown, _) if shown == *id)
    }
}

impl Tab {
    pub(crate) const ALL: [Self; 13] = [
        Self::Results,
        Self::Releases,
        Self::Interview,
        Self::Documents,
        Self::Handout,
        Self::Brief,
        Self::Packet,
        Self::Review,
        Self::FollowUp,
        Self::Ledger,
        Self::History,
        Self::Assistant,
        Self::Details,
    ];

    /// The page's name in an address. Bookmarks depend on it, so it stays when a title changes.
    fn slug(self) -> &'static str {
        match self {
            Self::Results => "results",
            Self::Releases => "releases",
            Self::Interview => "interview",
            Self::Documents => "documents",
            Self::Handout => "handout",
            Self::Brief => "brief",
            Self::Packet => "packet",
            Self::Review => "review",
            Self::FollowUp => "follow-up",
            Self::Ledger => "ledger",
            Self::History => "history",
            Self::Assistant => "assistant",
            Self::Details => "details",
        }
    }

    pub(crate) fn route(self, id: &CaseId) -> String {
        format!("case/{id}/{}", self.slug())
    }

    pub(crate) fn href(self, id: &CaseId) -> String {
        format!("#/{}", self.route(id))
    }
}
