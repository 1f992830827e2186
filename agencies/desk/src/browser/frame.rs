//! A desk in a window that the agency's frame opened hands that frame its files directly, so a
//! shared computer needs no host that takes uploads.

use std::{cell::Cell, rc::Rc};

use attest::{
    encoding::Hash,
    protocol::{FromDesk, ToDesk},
    release::ReleaseFile,
};
use issuer::register::Publication;
use web::{EventListener, channel};
use web_sys::Window;

use crate::desk::DeskState;

pub(crate) struct FrameLink {
    peer: Rc<Peer>,
    _listener: EventListener,
}

struct Peer {
    state: Rc<DeskState>,
    frame: Window,
    /// The release that the frame follows, and the last file that it was sent.
    last: Cell<Option<(Hash, Option<Hash>)>>,
}

impl FrameLink {
    pub(crate) fn open(state: &Rc<DeskState>) -> Option<Self> {
        let frame = channel::opener()?;
        let peer = Rc::new(Peer { state: state.clone(), frame: frame.clone(), last: None.into() });
        let listener = channel::listen(frame, web::origin(), {
            let peer = peer.clone();
            move |ToDesk { locator, asked }| peer.send(locator, peer.file(&locator), asked)
        });
        Some(Self { peer, _listener: listener })
    }

    /// Sends a new file at once, without waiting to be asked, and says whether there was one.
    pub(crate) fn push(&self) -> bool {
        let Some((locator, sent)) = self.peer.last.get() else { return false };
        let file = self.peer.file(&locator).filter(|file| Some(file.hash()) != sent);
        file.map(|file| self.peer.send(locator, Some(file), web::moment().0)).is_some()
    }
}

impl Peer {
    /// The file to give the frame: only one that is waiting to be published. The host serves a live
    /// file, and one that a colleague's has superseded must not be served at all.
    fn file(&self, locator: &Hash) -> Option<ReleaseFile> {
        let release = self.state.release(locator)?;
        let waits = release.publication(&self.state.office.live_keys()) == Publication::Prepared;
        release.prepared().filter(|_| waits).cloned()
    }

    fn send(&self, locator: Hash, file: Option<ReleaseFile>, asked: i64) {
        self.last.set(Some((locator, file.as_ref().map(ReleaseFile::hash))));
        channel::post(&self.frame, &web::origin(), &FromDesk { locator, file, asked });
    }
}
