//! The tools for a case's packet. Each exists only at its step: scanning, planning, applying,
//! verifying and exporting. None returns the file, and only `request_value` returns a value.

mod finding;
mod planning;
mod proving;
mod references;

use std::rc::Rc;

use packet::AssistantView;

use crate::{Family, Toolbox};

/// The family of tools that exist once a person has started a packet.
pub struct PacketTools(Rc<AssistantView>);

impl PacketTools {
    /// They can do only what `view` can.
    pub fn new(view: AssistantView) -> Rc<Self> {
        Rc::new(Self(Rc::new(view)))
    }
}

impl Family for PacketTools {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(finding::ScanDocuments(self.0.clone()));
        tools.add(finding::ListFindings(self.0.clone()));
        tools.add(finding::RequestValue(self.0.clone()));
        tools.add(planning::PlanRedaction(self.0.clone()));
        tools.add(planning::ApplyRedaction(self.0.clone()));
        tools.add(proving::VerifyRedaction(self.0.clone()));
        tools.add(proving::ExportPacket(self.0.clone()));
    }

    fn stand_down(&self) {
        self.0.stand_down();
    }

    fn dismiss_cancelled(&self) {
        self.0.dismiss_cancelled();
    }
}
