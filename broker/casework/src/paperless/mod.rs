//! Forms that are signed on screen, and sent without paper.
