//! Which of the two ways a call takes to an agency's frame.

/// How an agency's tools are listed and called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CallMethod {
    /// The browser itself decides which tools the broker can see and call.
    WebMcp,
    /// The fallback: an origin-checked `MessageChannel`.
    Messages,
}
