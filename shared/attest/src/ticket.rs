//! What the workbench gives a frame so that it can follow a release.

use serde::{Deserialize, Serialize};

use crate::{
    request::{Request, RequestSecret},
    version::Memory,
};

/// All that is needed to follow one release.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ticket {
    pub request: Request,
    pub secret: RequestSecret,
    pub memory: Memory,
}
