//! The order in which a run receives its samples.

use super::source::{SampleBuffer, Source};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Draws from a dataset by an incremental Fisher–Yates shuffle, so that each row comes once per epoch.
#[derive(Clone)]
pub struct Sampler {
    pub rng: Xoshiro256PlusPlus,
    permutation: Vec<u32>,
    cursor: usize,
    buffer: SampleBuffer,
}

impl Sampler {
    pub fn new(source: &Source, seed: u32) -> Self {
        let permutation = if source.as_dataset().is_some() { source.get_sample_indices() } else { Vec::new() };
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed.into()), permutation, cursor: 0, buffer: [0.0; 3] }
    }

    #[inline(always)]
    pub fn draw_sample<'a>(&'a mut self, source: &'a Source) -> &'a [f32] {
        let Some(dataset) = source.as_dataset() else { return source.generate_sample(&mut self.rng, &mut self.buffer) };
        let index = self.rng.random_range(self.cursor as u32..self.permutation.len() as u32);
        self.permutation.swap(self.cursor, index as usize);
        let row = self.permutation[self.cursor];
        self.cursor = if self.cursor + 1 == self.permutation.len() { 0 } else { self.cursor + 1 };
        dataset.get_row(row as usize)
    }
}
