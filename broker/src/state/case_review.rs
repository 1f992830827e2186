//! The open case's review, counted by the office's roster.

use std::{
    cell::{OnceCell, RefCell},
    rc::Rc,
};

use review::Review;
use ui::Subscription;

use super::{CaseFeature, OpenCase};

#[derive(Default)]
struct ReviewState {
    /// What the history came to when it had this many entries. It only grows.
    cached: RefCell<(usize, Option<Rc<Review>>)>,
    following_roster: OnceCell<Subscription>,
}

impl CaseFeature for ReviewState {}

impl OpenCase {
    /// `None` if the case has no act of a review, and until the roster has been read. Once this has
    /// been called, the case signals each change of the roster.
    pub(crate) fn review(&self) -> Option<Rc<Review>> {
        let state = self.feature::<ReviewState>();
        state.following_roster.get_or_init(|| self.follow_roster());
        let (overview, history) = (self.team.overview.get()?, self.writer().history());
        let (entries, review) = &mut *state.cached.borrow_mut();
        let has_other_roster = review.as_ref().is_some_and(|it| *it.roster() != overview.roster);
        if *entries != history.entries().len() || has_other_roster {
            let read = || Rc::new(Review::of(&self.id, &history, &overview.roster));
            *review = review::has_acts(&history).then(read);
            *entries = history.entries().len();
        }
        review.clone()
    }

    fn follow_roster(&self) -> Subscription {
        let overview = self.team.overview.clone();
        let roster = move || overview.get().map(|overview| overview.roster.clone());
        let (last, signals) = (RefCell::new(roster()), [self.changed.clone(), self.redraw.clone()]);
        self.team.overview.subscribe(move || {
            if last.replace(roster()) != roster() {
                signals.iter().for_each(ui::Watched::notify);
            }
        })
    }
}
