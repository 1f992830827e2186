//! The Massachusetts pack and the three schemas, from the rules to a finished screening.

mod office;
mod pack;
