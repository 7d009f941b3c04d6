//! Uniform distributions over regions of the unit square.

use super::drawing::{Drawing, PEN_RADIUS};
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

type Point = [f32; 2];

const CLUSTER_CENTERS: [Point; 4] = [[0.2, 0.24], [0.74, 0.18], [0.3, 0.8], [0.82, 0.7]];

/// The region that the `lines` demo samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Shape {
    /// The whole unit square.
    Square,
    /// The inscribed disc.
    Disc,
    /// The disc with a hole.
    Ring,
    /// An equilateral triangle.
    Triangle,
    /// A stroke of a little over two turns.
    Spiral,
    /// Four small discs.
    Clusters,
    /// The strokes of a [`Drawing`].
    Drawn,
}

#[derive(Clone)]
pub enum Distribution {
    Square,
    /// The inner radius is a fraction of the outer.
    Annulus {
        inner_radius: f32,
    },
    Triangle,
    Clusters,
    /// Each segment, with the cumulative length at its end.
    Strokes(Vec<([Point; 2], f32)>),
}

impl Distribution {
    pub fn new(shape: Shape, drawing: Option<&Drawing>) -> Self {
        match shape {
            Shape::Square => Self::Square,
            Shape::Disc => Self::Annulus { inner_radius: 0.0 },
            Shape::Ring => Self::Annulus { inner_radius: 0.62 },
            Shape::Triangle => Self::Triangle,
            Shape::Spiral => Self::from_segments(create_spiral()),
            Shape::Clusters => Self::Clusters,
            Shape::Drawn => Self::from_segments(drawing.unwrap_or(&Drawing::create_wave()).get_segments()),
        }
    }

    fn from_segments(segments: Vec<[Point; 2]>) -> Self {
        let mut length = 0.0;
        let segments = segments.into_iter().map(|[start, end]| {
            let (x, y) = (end[0] - start[0], end[1] - start[1]);
            // A dot has no length, but needs a nonzero probability.
            length += if start == end { PEN_RADIUS } else { (x * x + y * y).sqrt() };
            ([start, end], length)
        });
        Self::Strokes(segments.collect())
    }

    #[inline]
    pub fn generate_point(&self, rng: &mut Xoshiro256PlusPlus) -> Point {
        let [x, y]: Point = [rng.random(), rng.random()];
        match self {
            Self::Square => [x, y],
            Self::Annulus { inner_radius } => sample_annulus([0.5, 0.5], 0.5, *inner_radius, rng),
            Self::Triangle => [0.5 + (x - y) / 2.0, 0.07 + 0.866 * x.max(y)],
            Self::Clusters => sample_annulus(CLUSTER_CENTERS[(x * 4.0) as usize], 0.13, 0.0, rng),
            Self::Strokes(segments) => {
                let last = segments.len() - 1;
                let index = segments.partition_point(|segment| segment.1 < x * segments[last].1).min(last);
                let ([start, end], _) = segments[index];
                let center = [start[0] + y * (end[0] - start[0]), start[1] + y * (end[1] - start[1])];
                sample_annulus(center, PEN_RADIUS, 0.0, rng)
            }
        }
    }
}

/// Rejection sampling. `inner_radius` is a fraction of `radius`.
fn sample_annulus(center: Point, radius: f32, inner_radius: f32, rng: &mut Xoshiro256PlusPlus) -> Point {
    loop {
        let [x, y] = [rng.random::<f32>() * 2.0 - 1.0, rng.random::<f32>() * 2.0 - 1.0];
        if (inner_radius * inner_radius..1.0).contains(&(x * x + y * y)) {
            return [center[0] + radius * x, center[1] + radius * y];
        }
    }
}

/// Repeats a rotation by 0.1 radians, because the last bit of a sine varies by platform.
fn create_spiral() -> Vec<[Point; 2]> {
    const COS: f32 = 0.995_004_2;
    const SIN: f32 = 0.099_833_4;
    let (mut direction, mut previous) = ([1.0, 0.0], [0.55, 0.48]);
    let create_segment = |index: u8| {
        direction = [direction[0] * COS - direction[1] * SIN, direction[0] * SIN + direction[1] * COS];
        let radius = 0.05 + 0.003 * f32::from(index);
        let point = [0.5 + radius * direction[0], 0.48 + radius * direction[1]];
        [std::mem::replace(&mut previous, point), point]
    };
    (1..140).map(create_segment).collect()
}
