//! The encoding of a drawing, and its simplification at the length limit.

use crate::common::*;
use som_grid::data::Drawing;

const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// x and y, from 0 to 63.
type GridPoint = [f32; 2];

/// The inverse of the encoding, which leaves a margin of one pen radius.
fn convert_to_unit_square(point: GridPoint) -> [f32; 2] {
    point.map(|value| 0.035 + 0.93 * value / 63.0)
}

fn decode_strokes(drawing: &Drawing) -> Vec<Vec<GridPoint>> {
    let decode_point = |digits: &[u8; 2]| digits.map(|digit| DIGITS.find(char::from(digit)).unwrap() as f32);
    drawing
        .to_string()
        .split('.')
        .map(|stroke| stroke.as_bytes().as_chunks().0.iter().map(decode_point).collect())
        .collect()
}

fn compute_distance_to_stroke([x, y]: GridPoint, stroke: &[GridPoint]) -> f32 {
    let distances = stroke.array_windows().map(|&[start, end]| {
        let (dx, dy) = (end[0] - start[0], end[1] - start[1]);
        let fraction = (((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy).max(1e-9)).clamp(0.0, 1.0);
        (start[0] + fraction * dx - x).hypot(start[1] + fraction * dy - y)
    });
    distances.fold(f32::INFINITY, f32::min)
}

#[test]
fn points_are_snapped_clamped_and_deduplicated() {
    let mut drawing = Drawing::from_point([-1.0, 2.0]);
    for (point, starts_stroke) in [([1.2, 25.9], false), ([0.8, 26.1], false), ([1.0, 26.0], true)] {
        drawing.add_point(convert_to_unit_square(point), starts_stroke).unwrap();
    }
    assert_eq!(drawing.to_string(), "A_Ba.Ba");
    assert_eq!(Drawing::decode("A_Ba.Ba"), Some(drawing));
}

#[test]
fn decoding_accepts_exactly_the_maximum_length() {
    assert!(Drawing::decode(&"AB".repeat(2000)).is_some());
    assert_eq!(Drawing::decode(&("AB".repeat(1999) + ".AB")), None);
}

#[test]
fn drawing_remains_a_valid_setting_however_many_points_are_added() {
    let mut drawing = Drawing::from_point([0.5, 0.5]);
    for index in 0..3000 {
        drawing.add_point([(index % 2) as f32 * 3.0 - 1.0, f32::NAN], index % 7 == 0).unwrap();
    }
    assert!(drawing.to_string().len() > 3990);
    assert_eq!(parse_params(&format!("demo=lines drawing={drawing}")).drawing, Some(drawing));
}

#[test]
fn simplification_keeps_the_shape_and_the_newest_point() {
    // Thirty concentric circles: far more than the 2,000 points that the limit allows.
    let create_circle = |radius: u8| {
        let angles = (0..=200_u8).map(|index| f32::from(index) / 200.0 * std::f32::consts::TAU);
        angles.map(|angle| [angle.cos(), angle.sin()].map(|value| (31.5 + f32::from(radius) * value).round())).collect()
    };
    let circles: Vec<Vec<GridPoint>> = (2..32).map(create_circle).collect();
    let point_count: usize = circles.iter().map(|circle| circle.chunk_by(|a, b| a == b).count()).sum();
    assert!(point_count > 3000, "{point_count}");

    let mut drawing = Drawing::from_point([0.0, 0.0]);
    for circle in &circles {
        for (index, &point) in circle.iter().enumerate() {
            drawing.add_point(convert_to_unit_square(point), index == 0).unwrap();
            if index % 50 == 0 {
                assert_eq!(decode_strokes(&drawing).concat().last(), Some(&point));
            }
        }
    }
    assert!(drawing.to_string().len() <= Drawing::MAX_LENGTH);
    let strokes = decode_strokes(&drawing);
    assert_eq!((strokes.len(), &strokes[0][..]), (31, &[[0.0, 0.0]][..]));
    for (circle, stroke) in circles.iter().zip(&strokes[1..]) {
        assert_eq!((stroke.first(), stroke.last()), (circle.first(), circle.last()));
        assert!(stroke.iter().all(|point| circle.contains(point)));
        let max_error = circle.iter().map(|&point| compute_distance_to_stroke(point, stroke)).fold(0.0, f32::max);
        assert!(max_error <= 1.0, "the circle through {:?} moved by {max_error} grid units", circle[0]);
    }
}

#[test]
fn simplification_removes_a_collinear_point_and_keeps_reversals() {
    let zigzag = "AA_A".repeat(998);
    let mut drawing = Drawing::decode(&format!("{zigzag}AAAgA_gg")).unwrap();
    drawing.add_point([1.0, 1.0], false).unwrap();
    assert_eq!(drawing.to_string(), format!("{zigzag}AAA_gg__"));
}

#[test]
fn adding_a_point_fails_only_when_no_interior_point_is_left() {
    // 3,996 characters, with one interior point.
    let lines = ".AA__".repeat(798);
    let mut drawing = Drawing::decode(&format!("AAA___{lines}")).unwrap();
    drawing.add_point([0.0, 0.0], true).unwrap();
    assert_eq!(drawing.to_string(), format!("AAA___{lines}.AA"));
    drawing.add_point([1.0, 0.0], false).unwrap();
    assert_eq!(drawing.to_string(), format!("AA__{lines}.AA_A"));

    let before = drawing.clone();
    assert_error_contains(drawing.add_point([0.5, 0.5], true), &["strokes", "4000 characters"]);
    assert_eq!(drawing, before);
}
