//! The Massachusetts pack and the three schemas, from the rules to a finished screening.

#![cfg(test)]

mod cancelling;
mod crossing;
mod guidance;
mod household;
mod ledger;
mod office;
mod pack;
mod pack_limits;
mod planner;
mod receipt;
mod results;
