//! An agency's desk in a real browser.

mod accessibility;
mod adults;
mod data_loss;
mod demo;
mod extracts;
mod keys;
mod lifecycle;
mod office;
mod offline;
mod opening;
mod publishing;
mod secrecy;
mod team;
mod withdrawals;
