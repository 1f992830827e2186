//! Released names that have been superseded.

/// The former name of [`SurfaceChange`](crate::SurfaceChange).
#[deprecated(note = "renamed to `SurfaceChange`")]
pub type Change = crate::SurfaceChange;
