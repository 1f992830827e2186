//! The caseworker's pages, in a real browser against three agencies' origins.

#![cfg(test)]

mod bad_documents;
mod changes;
mod documents;
mod downloads;
mod evidence;
mod first_minutes;
mod forms;
mod income;
mod languages;
mod list;
mod merging;
mod north_carolina;
mod office;
mod offline;
mod packet;
mod pages;
mod plan;
mod receipts;
mod samples;
mod soak;
mod storage;
mod whole_case;
