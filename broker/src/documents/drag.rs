//! Dragging a rectangle over a page with a mouse or a pen. A finger scrolls, and a tap is a click.

use std::cell::Cell;

use pagetext::Area;
use web_sys::Element;
use yew::prelude::*;

pub(super) struct Drag {
    /// What has been dragged over so far.
    pub area: Option<Area>,
    pub start: Callback<PointerEvent>,
    pub extend: Callback<PointerEvent>,
    pub finish: Callback<PointerEvent>,
    pub cancel: Callback<PointerEvent>,
}

/// `onpoint` gets the area of each drag or click on `frame`.
#[hook]
pub(super) fn use_drag(frame: &NodeRef, onpoint: &Callback<Area>) -> Drag {
    let (origin, area) = (use_memo((), |()| Cell::new(None)), use_state_eq(|| None));
    let start = {
        let (frame, origin) = (frame.clone(), origin.clone());
        move |event: PointerEvent| {
            if let Some(frame) = frame.cast::<Element>().filter(|_| event.button() == 0) {
                // This lets the drag go on beyond the page's edge.
                _ = frame.set_pointer_capture(event.pointer_id());
                origin.set(Some(position(&frame, &event)));
            }
        }
    };
    let dragged = {
        let (frame, origin) = (frame.clone(), origin.clone());
        move |event: &PointerEvent| Some(between(origin.get()?, position(&frame.cast()?, event)))
    };
    let extend = {
        let (dragged, area) = (dragged.clone(), area.setter());
        move |event| area.set(dragged(&event))
    };
    let cancel = Callback::from({
        let area = area.setter();
        move |_: PointerEvent| {
            origin.set(None);
            area.set(None);
        }
    });
    let finish = {
        let (onpoint, cancel) = (onpoint.clone(), cancel.clone());
        move |event| {
            if let Some(area) = dragged(&event) {
                onpoint.emit(area);
            }
            cancel.emit(event);
        }
    };
    Drag { area: *area, start: start.into(), extend: extend.into(), finish: finish.into(), cancel }
}

/// Where the pointer is, as fractions of `frame`.
#[expect(clippy::cast_possible_truncation, reason = "a place on a page need not be exact")]
fn position(frame: &Element, event: &PointerEvent) -> [f32; 2] {
    let bounds = frame.get_bounding_client_rect();
    let across = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
    let down = (f64::from(event.client_y()) - bounds.top()) / bounds.height();
    [across as f32, down as f32]
}

fn between([x, y]: [f32; 2], [other_x, other_y]: [f32; 2]) -> Area {
    Area::from_fractions([x.min(other_x), y.min(other_y), x.max(other_x), y.max(other_y)])
}
