//! What the packet keeps while its case is open.

use std::{
    cell::{Cell, OnceCell},
    rc::Rc,
};

use attest::encoding::Hash;
use casework::StorageError;
use facades::PacketTools;
use futures_util::future::AbortHandle;
use packet::{AssistantView, Draft, Packet};
use ui::Watched;
use yew::Callback;

use super::workshop::BrowserWorkshop;
use crate::state::{CaseFeature, OpenCase, PACKET_DRAFT};

#[derive(Default)]
pub(super) struct PacketState {
    pub packet: OnceCell<Rc<Packet>>,
    /// Signals each change to `packet`.
    pub changed: Watched<()>,
    /// `None` until the stored draft has been looked for.
    pub restored: Watched<Option<Result<(), StorageError>>>,
    /// What the worker is doing, and how far it has come.
    pub progress: Watched<Option<(String, f64)>>,
    /// Stops that work.
    pub working: Cell<Option<AbortHandle>>,
    /// Why the last work failed, whoever began it.
    pub failure: Watched<Option<String>>,
}

impl PacketState {
    pub(super) fn cancel(&self) {
        self.working.take().inspect(AbortHandle::abort);
    }
}

impl CaseFeature for PacketState {
    fn close(&self) {
        self.cancel();
    }
}

/// A change to the draft.
pub(super) type Edit = Box<dyn FnOnce(&mut Draft)>;

pub(crate) fn packet(case: &Rc<OpenCase>) -> Rc<Packet> {
    let make = || Packet::new(BrowserWorkshop(Rc::downgrade(case)));
    case.feature::<PacketState>().packet.get_or_init(make).clone()
}

/// Takes up the draft that was last stored, the first time that it is called.
pub(super) async fn restore(case: &Rc<OpenCase>) {
    let state = case.feature::<PacketState>();
    let stored = case.writer().local::<Draft>(PACKET_DRAFT).await;
    if state.restored.get().is_none() {
        state.restored.set(Some(stored.map(|draft| packet(case).set_draft(draft))));
    }
}

/// Starts, replaces or discards the draft, and stores it.
pub(super) fn set_draft(case: &Rc<OpenCase>, draft: Option<Draft>) {
    let (state, packet) = (case.feature::<PacketState>(), packet(case));
    state.cancel();
    state.failure.set(None);
    packet.set_draft(draft);
    // A failure shows as the case's fault.
    web::spawn(async move { _ = packet.save().await });
}

pub(super) fn editor(case: &Rc<OpenCase>) -> Callback<Edit> {
    let case = case.clone();
    Callback::from(move |edit: Edit| {
        if let Some(mut draft) = packet(&case).draft().as_deref().cloned() {
            edit(&mut draft);
            set_draft(&case, Some(draft));
        }
    })
}

/// The draft may hold words of a document, which deleting that must erase.
pub(crate) fn forget_document(case: Rc<OpenCase>, file: Hash) {
    web::spawn(async move {
        restore(&case).await;
        editor(&case).emit(Box::new(move |draft| draft.forget(file)));
    });
}

/// The packet's tools for one spell of access.
pub(crate) fn tools(case: &Rc<OpenCase>) -> Rc<PacketTools> {
    let restoring = case.clone();
    web::spawn(async move { restore(&restoring).await });
    PacketTools::new(AssistantView::new(packet(case)))
}
