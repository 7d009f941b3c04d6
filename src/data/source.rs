//! What a run trains on.

use super::dataset::Dataset;
use super::distribution::Distribution;
use super::picture::Picture;
use super::scaler::Dimension;
// A named generator, because `SmallRng` differs between wasm32 and 64-bit hosts.
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use std::sync::Arc;

/// The inputs of the `colors` demo.
pub const TEN_COLORS: [[f32; 3]; 10] = [
    [1.0, 1.0, 1.0],
    [0.0, 0.0, 0.0],
    [1.0, 0.0, 1.0],
    [1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, 0.0, 1.0],
    [1.0, 1.0, 0.0],
    [0.0, 1.0, 1.0],
    [1.0, 0.4, 0.4],
    [0.25, 0.25, 0.25],
];

/// The size of the fixed evaluation set of an infinite source.
const GENERATED_EVALUATION_COUNT: usize = 10_000;

/// Storage for one generated sample.
pub type SampleBuffer = [f32; 3];

#[derive(Clone)]
pub enum Source {
    NotLoaded,
    RandomColors,
    Distribution(Distribution),
    Colors(Arc<Dataset>),
    Picture(Arc<Picture>),
    Table(Arc<Dataset>),
}

impl Source {
    /// Channels are from 0 to 1.
    pub fn from_colors(colors: &[[f32; 3]]) -> Self {
        Self::Colors(Arc::new(Dataset::from_colors(colors.as_flattened().to_vec(), 1.0)))
    }

    /// `None` for an infinite source.
    #[inline]
    pub fn as_dataset(&self) -> Option<&Dataset> {
        match self {
            Self::Colors(dataset) | Self::Table(dataset) => Some(dataset),
            Self::Picture(picture) => Some(&picture.dataset),
            Self::NotLoaded | Self::RandomColors | Self::Distribution(_) => None,
        }
    }

    pub fn as_picture(&self) -> Option<&Picture> {
        if let Self::Picture(picture) = self { Some(picture) } else { None }
    }

    pub fn is_table(&self) -> bool {
        matches!(self, Self::Table(_))
    }

    /// The value of a channel at full intensity, if the samples are colors.
    pub fn get_channel_max(&self) -> Option<f32> {
        match self {
            Self::RandomColors | Self::Picture(_) => Some(255.0),
            Self::Colors(_) => Some(1.0),
            Self::NotLoaded | Self::Distribution(_) | Self::Table(_) => None,
        }
    }

    pub fn get_dimensions(&self) -> Vec<Dimension> {
        match self {
            Self::NotLoaded => vec![Dimension::from_max(0.0)],
            Self::RandomColors | Self::Picture(_) => vec![Dimension::from_max(255.0); 3],
            Self::Distribution(_) => vec![Dimension::from_max(1.0); 2],
            Self::Colors(dataset) | Self::Table(dataset) => dataset.dimensions.clone(),
        }
    }

    /// The number of samples that a metric covers.
    pub fn evaluation_count(&self) -> usize {
        match self {
            Self::NotLoaded => 0,
            _ => self.as_dataset().map_or(GENERATED_EVALUATION_COUNT, Dataset::row_count),
        }
    }

    /// `None` for a row with no value.
    #[inline]
    pub fn get_evaluation_sample<'a>(&'a self, index: usize, buffer: &'a mut SampleBuffer) -> Option<&'a [f32]> {
        match self.as_dataset() {
            Some(dataset) => dataset.has_value(index).then(|| dataset.get_row(index)),
            // Above every 32-bit seed, so that no run trains on its evaluation set.
            None => Some(self.generate_sample(&mut Xoshiro256PlusPlus::seed_from_u64(1 << 32 | index as u64), buffer)),
        }
    }

    /// The relative weight of an evaluation sample in a metric.
    #[inline]
    pub fn get_sample_weight(&self, index: usize) -> f32 {
        self.as_picture().map_or(1.0, |picture| picture.opacities[index])
    }

    /// The evaluation indices that have a value, each repeated in proportion to its weight.
    pub fn get_sample_indices(&self) -> Vec<u32> {
        match self {
            Self::Picture(picture) => picture.sample_indices.clone(),
            _ => {
                let has_value =
                    |&index: &u32| self.as_dataset().is_none_or(|dataset| dataset.has_value(index as usize));
                (0..self.evaluation_count() as u32).filter(has_value).collect()
            }
        }
    }

    /// Up to `max_count` samples, concatenated: a random one per stratum, since a fixed stride could alias.
    pub fn sample_stratified(&self, max_count: usize) -> Vec<f32> {
        let indices = self.get_sample_indices();
        let (count, mut samples) = (max_count.min(indices.len()), Vec::new());
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
        let get_start = |stratum: usize| (stratum as u64 * indices.len() as u64 / count as u64) as u32;
        for stratum in 0..count {
            let index = indices[rng.random_range(get_start(stratum)..get_start(stratum + 1)) as usize];
            samples.extend_from_slice(self.get_evaluation_sample(index as usize, &mut [0.0; 3]).unwrap_or_default());
        }
        samples
    }

    /// The next sample of an infinite source.
    pub(super) fn generate_sample<'a>(&self, rng: &mut Xoshiro256PlusPlus, buffer: &'a mut SampleBuffer) -> &'a [f32] {
        if let Self::Distribution(distribution) = self {
            [buffer[0], buffer[1]] = distribution.generate_point(rng);
            return &buffer[..2];
        }
        let bytes = rng.next_u32().to_le_bytes();
        *buffer = [bytes[0].into(), bytes[1].into(), bytes[2].into()];
        buffer
    }
}
