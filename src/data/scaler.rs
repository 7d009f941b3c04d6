//! Conversion between the data's units and the normalized values that are trained.

/// Replaces 0 in a sample. Weights that converge to 0 would become subnormal, which is slow, and wasm cannot flush them.
const MIN_MAGNITUDE: f32 = 1e-10;
/// A smaller feature weight would only add subnormal squares.
const MIN_FEATURE_WEIGHT: f64 = 1e-9;
/// Sums of squared normalized values must fit in `f32`.
const MAX_NORMALIZED: f64 = 1e15;

/// What a difference in a table's column is divided by.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Scaling {
    /// The column's standard deviation.
    #[default]
    Standard,
    /// The column's maximum minus its minimum.
    Range,
    /// 1.
    None,
}

/// The normalization of one dimension: `(value − offset) / scale`, which lies from `min` to `max`.
#[derive(Clone, Copy, Debug)]
pub struct Dimension {
    pub offset: f64,
    pub scale: f64,
    pub min: f32,
    pub max: f32,
}

impl Dimension {
    /// The identity, for values from 0 to `max`.
    pub const fn from_max(max: f32) -> Self {
        Self { offset: 0.0, scale: 1.0, min: 0.0, max }
    }

    /// z-scores, so that `f32` spends no precision on the offset. NaN is ignored.
    pub fn fit(values: &[f64]) -> Self {
        let iter_present = || values.iter().filter(|value| !value.is_nan());
        let (min, max) =
            iter_present().fold((f64::MAX, f64::MIN), |(min, max), &value| (value.min(min), value.max(max)));
        if min >= max {
            return Self { offset: if min == max { min } else { 0.0 }, ..Self::from_max(0.0) };
        }
        // Fractions of the range can be squared without overflow.
        let range = max - min;
        let iter_fractions = || iter_present().map(|value| (value - min) / range);
        let (count, sum) = iter_fractions().fold((0.0, 0.0), |(count, sum), fraction| (count + 1.0, sum + fraction));
        let mean = sum / count;
        let variance = iter_fractions().fold(0.0, |sum, fraction| sum + (fraction - mean) * (fraction - mean)) / count;
        let (offset, scale) = (min + mean * range, (variance.sqrt() * range).max(f64::MIN_POSITIVE));
        Self { offset, scale, min: ((min - offset) / scale) as f32, max: ((max - offset) / scale) as f32 }
    }

    fn is_constant(&self) -> bool {
        self.min >= self.max
    }
}

/// A [`Scaling`] changes only the feature weights, so a dataset is normalized once for all three.
#[derive(Clone)]
pub struct Scaler {
    pub dimensions: Vec<Dimension>,
    pub feature_weights: Vec<f32>,
    /// A normalized distance of 1, in the chosen scaling.
    pub distance_unit: f64,
    /// Whether values are integers from 0 to 255, which must tie exactly.
    pub is_byte_valued: bool,
}

impl Scaler {
    pub fn new(mut dimensions: Vec<Dimension>, scaling: Scaling, is_byte_valued: bool) -> Self {
        let get_unit = |dimension: &Dimension| match scaling {
            Scaling::Standard => 1.0,
            Scaling::Range => 1.0 / f64::from(dimension.max - dimension.min),
            Scaling::None => dimension.scale,
        };
        let units = dimensions.iter().filter(|dimension| !dimension.is_constant()).map(get_unit);
        let distance_unit = units.reduce(f64::max).unwrap_or(1.0);
        let mut feature_weights = vec![1.0; dimensions.len()];
        for (dimension, feature_weight) in dimensions.iter_mut().zip(&mut feature_weights) {
            if dimension.is_constant() {
                dimension.scale = distance_unit;
            } else {
                *feature_weight = (get_unit(dimension) / distance_unit).max(MIN_FEATURE_WEIGHT) as f32;
            }
        }
        Self { dimensions, feature_weights, distance_unit, is_byte_valued }
    }

    /// The error completes the sentence "`value` …".
    pub fn normalize(&self, dimension: usize, value: f64) -> Result<f32, &'static str> {
        if self.is_byte_valued {
            return if f64::from(value as u8) == value {
                Ok(value as f32)
            } else {
                Err("is not an integer from 0 to 255")
            };
        }
        if !value.is_finite() {
            return Err("is not a finite number");
        }
        let Dimension { offset, scale, .. } = self.dimensions[dimension];
        let normalized = (value - offset) / scale;
        if normalized.abs() > MAX_NORMALIZED {
            return Err("exceeds ±1e15 after normalization");
        }
        Ok(avoid_zero(normalized as f32))
    }

    #[inline]
    pub fn denormalize(&self, dimension: usize, normalized: f32) -> f64 {
        let Dimension { offset, scale, .. } = self.dimensions[dimension];
        offset + f64::from(flush_to_zero(normalized)) * scale
    }
}

/// NaN stays NaN.
#[inline]
pub fn avoid_zero(normalized: f32) -> f32 {
    if normalized.abs() < MIN_MAGNITUDE { MIN_MAGNITUDE } else { normalized }
}

/// Reverses [`avoid_zero`].
#[inline]
fn flush_to_zero(normalized: f32) -> f32 {
    if normalized.abs() <= 2.0 * MIN_MAGNITUDE { 0.0 } else { normalized }
}
