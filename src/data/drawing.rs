//! A freehand shape, encoded compactly enough for a link.

use crate::error::{Error, Result};
use std::fmt;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const STROKE_SEPARATOR: u8 = b'.';
/// The pen's radius in the unit square. Points keep this distance from its edge.
pub const PEN_RADIUS: f32 = 0.035;

/// x and y, each from 0 to 63.
type GridPoint = [u8; 2];

/// Pen strokes in the unit square.
///
/// As text, a point is two base64url digits, x then y on a 64 × 64 grid, and `.` separates strokes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    /// Neither the list nor a stroke is empty.
    strokes: Vec<Vec<GridPoint>>,
}

impl Drawing {
    /// The maximum length of the text.
    pub const MAX_LENGTH: usize = 4000;

    /// A drawing of one dot.
    pub fn from_point(point: [f32; 2]) -> Self {
        Self { strokes: vec![vec![snap_to_grid(point)]] }
    }

    /// Decodes the text that `Display` writes. `None` if it is malformed or too long.
    pub fn decode(text: &str) -> Option<Self> {
        if text.len() > Self::MAX_LENGTH {
            return None;
        }
        let decode_digit = |digit: u8| DIGITS.iter().position(|&known| known == digit).map(|value| value as u8);
        let mut strokes = Vec::new();
        for stroke in text.as_bytes().split(|&byte| byte == STROKE_SEPARATOR) {
            let (pairs @ [_, ..], []) = stroke.as_chunks::<2>() else { return None };
            let mut points = Vec::new();
            for &[x, y] in pairs {
                points.push([decode_digit(x)?, decode_digit(y)?]);
            }
            strokes.push(points);
        }
        Some(Self { strokes })
    }

    /// The default of the `drawn` shape.
    pub(super) fn create_wave() -> Self {
        Self::decode("IsKbOQUMZQddhjluqyvwzn2c3T").expect("valid literal")
    }

    /// Appends a point to the last stroke, or starts a stroke. Past [`MAX_LENGTH`](Self::MAX_LENGTH), removes the
    /// interior points that matter least; it is an error if only end points remain.
    pub fn add_point(&mut self, point: [f32; 2], starts_stroke: bool) -> Result<()> {
        let (point, mut extended) = (snap_to_grid(point), self.clone());
        match extended.strokes.last_mut() {
            Some(stroke) if !starts_stroke && stroke.last() == Some(&point) => {}
            Some(stroke) if !starts_stroke => stroke.push(point),
            _ => extended.strokes.push(vec![point]),
        }
        while extended.compute_text_length() > Self::MAX_LENGTH {
            let (stroke, index) = extended.find_least_significant_point().ok_or_else(|| Error::LimitExceeded {
                quantity: format!("a drawing of {} strokes", extended.strokes.len()),
                limit: format!("{} characters; undo or clear some strokes", Self::MAX_LENGTH),
            })?;
            extended.strokes[stroke].remove(index);
        }
        *self = extended;
        Ok(())
    }

    fn compute_text_length(&self) -> usize {
        self.strokes.iter().map(|stroke| 2 * stroke.len() + 1).sum::<usize>() - 1
    }

    /// The interior point whose removal shortens its stroke least. Unlike an area, this keeps a reversal's tip.
    fn find_least_significant_point(&self) -> Option<(usize, usize)> {
        let get_distance = |a: GridPoint, b: GridPoint| {
            let [x, y] = [0, 1].map(|axis| f32::from(a[axis].abs_diff(b[axis])));
            (x * x + y * y).sqrt()
        };
        let candidates = self.strokes.iter().enumerate().flat_map(|(stroke, points)| {
            points.array_windows().enumerate().map(move |(index, &[a, b, c])| {
                (get_distance(a, b) + get_distance(b, c) - get_distance(a, c), (stroke, index + 1))
            })
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|candidate| candidate.1)
    }

    /// Line segments in the unit square. Each stroke starts with one of length 0.
    pub(super) fn get_segments(&self) -> Vec<[[f32; 2]; 2]> {
        let mut segments = Vec::new();
        for stroke in &self.strokes {
            let mut previous = None;
            for point in stroke {
                let point = point.map(|value| PEN_RADIUS + f32::from(value) / 63.0 * (1.0 - 2.0 * PEN_RADIUS));
                segments.push([previous.unwrap_or(point), point]);
                previous = Some(point);
            }
        }
        segments
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        use fmt::Write;
        for (index, stroke) in self.strokes.iter().enumerate() {
            if index > 0 {
                formatter.write_char(STROKE_SEPARATOR.into())?;
            }
            for &value in stroke.as_flattened() {
                formatter.write_char(DIGITS[usize::from(value)].into())?;
            }
        }
        Ok(())
    }
}

fn snap_to_grid(point: [f32; 2]) -> GridPoint {
    point.map(|value| (((value - PEN_RADIUS) / (1.0 - 2.0 * PEN_RADIUS) * 63.0 + 0.5) as u8).min(63))
}
