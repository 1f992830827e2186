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
    let handler = |handle: fn(&Cell<Option<[f32; 2]>>, [f32; 2]) -> Option<Area>| {
        let (frame, origin) = (frame.clone(), origin.clone());
        move |event: PointerEvent| handle(&origin, position(&frame.cast()?, &event))
    };
    let (begin, extend, end) = (
        handler(|origin, here| {
            origin.set(Some(here));
            None
        }),
        handler(|origin, here| Some(between(origin.get()?, here))),
        handler(|origin, here| Some(between(origin.take()?, here))),
    );
    let (frame, onpoint, shown) = (frame.clone(), onpoint.clone(), area.setter());
    Drag {
        area: *area,
        start: Callback::from(move |event: PointerEvent| {
            if let Some(frame) = frame.cast::<Element>().filter(|_| event.button() == 0) {
                // The drag then goes on beyond the page's edge. Without it, it only ends there.
                _ = frame.set_pointer_capture(event.pointer_id());
                begin(event);
            }
        }),
        extend: Callback::from({
            let shown = shown.clone();
            move |event| shown.set(extend(event))
        }),
        finish: Callback::from({
            let shown = shown.clone();
            move |event| {
                shown.set(None);
                end(event).into_iter().for_each(|area| onpoint.emit(area));
            }
        }),
        cancel: Callback::from(move |_| {
            origin.set(None);
            shown.set(None);
        }),
    }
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
