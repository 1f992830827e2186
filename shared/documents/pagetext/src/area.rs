//! A place on a page.

use serde::{Deserialize, Serialize};

/// A rectangle on an upright page, measured from its top left corner in ten-thousandths of the
/// page's width and height. It is the same at any zoom.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u16; 4]", into = "[u16; 4]")]
#[non_exhaustive]
pub struct Area {
    /// The left edge.
    pub left: u16,
    /// The top edge.
    pub top: u16,
    /// The right edge.
    pub right: u16,
    /// The bottom edge.
    pub bottom: u16,
}

impl Area {
    /// The whole width or height of a page.
    pub const FULL: u16 = 10_000;

    /// The whole page.
    pub const PAGE: Self = Self { left: 0, top: 0, right: Self::FULL, bottom: Self::FULL };

    /// From the left, top, right and bottom edges as fractions of the page. Whatever lies outside
    /// the page is cut off.
    pub fn from_fractions(edges: [f32; 4]) -> Self {
        #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "clamped")]
        let scaled = |edge: f32| (edge.clamp(0.0, 1.0) * f32::from(Self::FULL)).round() as u16;
        Self::from(edges.map(scaled))
    }

    /// The left, top, right and bottom edges as fractions of the page.
    pub fn fractions(self) -> [f32; 4] {
        <[u16; 4]>::from(self).map(|edge| f32::from(edge) / f32::from(Self::FULL))
    }

    /// From left to right.
    pub fn width(self) -> u16 {
        self.right.saturating_sub(self.left)
    }

    /// From top to bottom.
    pub fn height(self) -> u16 {
        self.bottom.saturating_sub(self.top)
    }

    /// The least rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// How much of the page it covers, from 0 to 1.
    pub fn share_of_page(self) -> f32 {
        f32::from(self.width()) * f32::from(self.height()) / f32::from(Self::FULL).powi(2)
    }

    /// Whether the two share at least half of the smaller one.
    pub fn coincides(self, other: Self) -> bool {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        let smaller = self.share_of_page().min(other.share_of_page());
        self.overlaps(other) && 2.0 * shared.share_of_page() >= smaller
    }

    /// Whether the two share any of the page.
    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

impl From<[u16; 4]> for Area {
    fn from([left, top, right, bottom]: [u16; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<Area> for [u16; 4] {
    fn from(area: Area) -> Self {
        [area.left, area.top, area.right, area.bottom]
    }
}
