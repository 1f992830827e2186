//! A receipt: outcomes with the signed answers that they rest on.
