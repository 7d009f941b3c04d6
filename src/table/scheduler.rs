//! Divides reading into slices, and tracks its progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::task::{Context, Poll};

pub const SLICE_CELLS: usize = 20_000;

/// Ends a call to `TableReader::advance` when it has done a slice of work.
pub struct Scheduler {
    cell_count: usize,
    percentage: Arc<AtomicU32>,
}

impl Scheduler {
    pub fn new(percentage: Arc<AtomicU32>) -> Self {
        Self { cell_count: 0, percentage }
    }

    /// Accounts for work that takes as long as parsing `cell_count` cells, and yields if the slice is used up.
    pub async fn add_work(&mut self, cell_count: usize) {
        self.cell_count += cell_count;
        let poll = |_: &mut Context| match self.cell_count < SLICE_CELLS {
            true => Poll::Ready(()),
            false => {
                self.cell_count = 0;
                Poll::Pending
            }
        };
        std::future::poll_fn(poll).await;
    }

    /// Reports that `done_count` of `total_count` items are done, in a stage that spans `percentages`.
    pub fn set_progress(&self, percentages: std::ops::Range<u32>, done_count: usize, total_count: usize) {
        let span = percentages.len() as f64 * done_count as f64 / total_count as f64;
        self.percentage.fetch_max(percentages.start + span as u32, Relaxed);
    }
}
