//! A box to draw a signature in, with a finger, a pen or a mouse.

use attest::submission::Mark;
use web_sys::Element;
use yew::prelude::*;

use crate::papers;

type Stroke = Vec<(u16, u16)>;

/// A pointer reports far more places than a signature needs. Points are at least this far apart.
const LEAST_STEP: u16 = 5;

#[derive(Properties, PartialEq)]
pub(super) struct PadProps {
    pub label: AttrValue,
    pub strokes: Vec<Stroke>,
    /// The pointer was lifted.
    pub onstroke: Callback<Stroke>,
}

#[component]
pub(super) fn Pad(PadProps { label, strokes, onstroke }: &PadProps) -> Html {
    let (node, redraw) = (use_node_ref(), use_force_update());
    // The stroke under way, with its pointer. Others, such as a resting palm, are ignored.
    let current = use_mut_ref(|| None::<(i32, Stroke)>);
    let start = {
        let (node, current, redraw) = (node.clone(), current.clone(), redraw.clone());
        move |event: PointerEvent| {
            let is_free = event.button() == 0 && current.borrow().is_none();
            if let Some(pad) = node.cast::<Element>().filter(|_| is_free) {
                // This lets the stroke go on beyond the box's edge.
                _ = pad.set_pointer_capture(event.pointer_id());
                current.replace(Some((event.pointer_id(), vec![point(&pad, &event)])));
                redraw.force_update();
            }
        }
    };
    let extend = {
        let (node, current) = (node.clone(), current.clone());
        move |event: PointerEvent| {
            let Some((x, y)) = node.cast().map(|pad| point(&pad, &event)) else { return };
            let is_far = |last: &(u16, u16)| last.0.abs_diff(x) + last.1.abs_diff(y) >= LEAST_STEP;
            match &mut *current.borrow_mut() {
                Some((id, stroke))
                    if *id == event.pointer_id() && stroke.last().is_some_and(is_far) =>
                {
                    stroke.push((x, y));
                }
                _ => return,
            }
            redraw.force_update();
        }
    };
    let finish = Callback::from({
        let (current, onstroke) = (current.clone(), onstroke.clone());
        move |event: PointerEvent| {
            let finished = current.borrow_mut().take_if(|(id, _)| *id == event.pointer_id());
            if let Some((_, stroke)) = finished {
                onstroke.emit(stroke);
            }
        }
    });
    let under_way: Vec<_> = current.borrow().iter().map(|(_, stroke)| stroke.clone()).collect();
    html! {
        <div class="pad" ref={node} onpointerdown={start} onpointermove={extend} onpointerup={&finish} onpointercancel={finish}>
            <svg viewBox={format!("0 0 {} {}", Mark::WIDTH, Mark::HEIGHT)} role="img" aria-label={label}>
                {papers::strokes(strokes)}
                {papers::strokes(&under_way)}
            </svg>
        </div>
    }
}

/// Where the pointer is, in the units of a [`Mark`] and inside its box.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it is clamped first")]
fn point(pad: &Element, event: &PointerEvent) -> (u16, u16) {
    let bounds = pad.get_bounding_client_rect();
    let scaled = |fraction: f64, size: u16| (fraction.clamp(0.0, 1.0) * f64::from(size)) as u16;
    let across = (f64::from(event.client_x()) - bounds.left()) / bounds.width();
    let down = (f64::from(event.client_y()) - bounds.top()) / bounds.height();
    (scaled(across, Mark::WIDTH), scaled(down, Mark::HEIGHT))
}
