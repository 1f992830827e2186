//! Cuts a model's input out of a picture.

use hayro::kurbo::{Point, Rect, Vec2};
use rten_tensor::NdTensor;

use crate::{
    cast::{real, single, whole},
    picture::Picture,
};

/// A rectangle in a picture, at any angle.
#[derive(Clone, Copy)]
pub(super) struct Strip {
    pub(super) centre: Point,
    /// A unit vector from its left to its right.
    pub(super) direction: Vec2,
    pub(super) length: f64,
    pub(super) height: f64,
}

impl Strip {
    /// The same rectangle, upside down.
    pub(super) fn reversed(self) -> Self {
        Self { direction: -self.direction, ..self }
    }

    pub(super) fn bounds(self) -> Rect {
        let (cosine, sine) = (self.direction.x.abs(), self.direction.y.abs());
        let width = self.length * cosine + self.height * sine;
        Rect::from_center_size(self.centre, (width, self.length * sine + self.height * cosine))
    }

    /// Its pixels in `columns` and `rows`, as planes of blue, green and red. Each plane's values go
    /// from 0 to 1 before its mean is taken off and they are divided by its deviation.
    pub(super) fn sample(
        self,
        picture: &Picture,
        [columns, rows]: [usize; 2],
        means_and_deviations: [(f32, f32); 3],
    ) -> NdTensor<f32, 4> {
        let across = self.direction * (self.length / real(columns));
        let down = self.direction.turn_90() * (self.height / real(rows));
        // The middle of the first sample, where whole numbers are the middles of pixels.
        let first = self.centre
            - across * (real(columns - 1) / 2.0)
            - down * (real(rows - 1) / 2.0)
            - Vec2::new(0.5, 0.5);
        let mut planes = vec![0.0; 3 * rows * columns];
        for row in 0..rows {
            let mut point = first + down * real(row);
            for column in 0..columns {
                let colour = interpolated(picture, point);
                for plane in 0..3 {
                    let (mean, deviation) = means_and_deviations[plane];
                    planes[(plane * rows + row) * columns + column] =
                        (colour[2 - plane] / 255.0 - mean) / deviation;
                }
                point += across;
            }
        }
        NdTensor::from_data([1, 3, rows, columns], planes)
    }
}

/// The colour at a point between four pixels.
fn interpolated(picture: &Picture, point: Point) -> [f32; 3] {
    let (left, top) = (whole(point.x - 0.5), whole(point.y - 0.5));
    let rightward = single(point.x - f64::from(left)).clamp(0.0, 1.0);
    let downward = single(point.y - f64::from(top)).clamp(0.0, 1.0);
    let upper = [picture.pixel(left, top), picture.pixel(left + 1, top)];
    let lower = [picture.pixel(left, top + 1), picture.pixel(left + 1, top + 1)];
    let channel = |channel: usize| {
        let along = |[left, right]: [[u8; 3]; 2]| {
            f32::from(left[channel]) * (1.0 - rightward) + f32::from(right[channel]) * rightward
        };
        along(upper) * (1.0 - downward) + along(lower) * downward
    };
    [channel(0), channel(1), channel(2)]
}
