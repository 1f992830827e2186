//! An office of several caseworkers, and an agency of several clerks.

mod caseload;
mod review;
mod sharing;
