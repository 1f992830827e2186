//! Conversions between counts of pixels and places on a page, where rounding does no harm.

/// The nearest whole number that is not negative.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
pub(crate) fn whole(value: f64) -> u32 {
    (value + 0.5) as u32
}

#[expect(clippy::cast_possible_truncation, reason = "a place need not be exact")]
pub(crate) fn single(value: f64) -> f32 {
    value as f32
}

#[expect(clippy::cast_precision_loss, reason = "counts here are far below 2^52")]
pub(crate) fn real(count: usize) -> f64 {
    count as f64
}
