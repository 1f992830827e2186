//! State that a feature keeps for as long as a case is open.

use std::{any::Any, cell::RefCell, rc::Rc};

/// [`OpenCase::feature`](super::OpenCase::feature) makes one on first use, so the open case need
/// not know which features exist. What must outlast the visit belongs in the case's history.
pub(crate) trait CaseFeature: Any {
    /// Called when the case is closed, which includes locking the workbench.
    fn close(&self) {}
}

#[derive(Default)]
pub(super) struct Features(RefCell<Vec<Rc<dyn CaseFeature>>>);

impl Features {
    pub(super) fn get<F: CaseFeature + Default>(&self) -> Rc<F> {
        let as_wanted =
            |feature: &Rc<dyn CaseFeature>| (feature.clone() as Rc<dyn Any>).downcast().ok();
        let existing = self.0.borrow().iter().find_map(as_wanted);
        existing.unwrap_or_else(|| {
            let feature = Rc::new(F::default());
            self.0.borrow_mut().push(feature.clone());
            feature
        })
    }

    pub(super) fn close(&self) {
        let features = self.0.borrow().clone();
        for feature in features {
            feature.close();
        }
    }
}
