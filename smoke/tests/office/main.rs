//! An office of several caseworkers, and an agency of several clerks.

mod caseload;
mod demo;
mod review;
mod sharing;
