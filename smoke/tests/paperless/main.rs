//! Requests without paper, and withdrawal by the household.

mod frame;
mod queue;
mod signing;
