//! The caseworker's pages, in a real browser against three agencies' origins.

#![cfg(test)]

mod changes;
mod downloads;
mod first_minutes;
mod office;
mod pages;
mod paper;
mod receipts;
mod soak;
mod storage;
mod whole_case;
