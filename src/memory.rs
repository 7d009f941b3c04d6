//! Turns memory exhaustion into an error. A failed allocation would abort, which traps in wasm.

use crate::error::{Error, Result};

/// Left free for the small allocations of this and every other grid.
const HEADROOM_BYTES: usize = 1 << 20;

/// Checks that `block_count` blocks of `block_bytes` can be allocated now. Call it before allocating in proportion to
/// the input.
pub fn check_available_memory(block_count: usize, block_bytes: usize) -> Result<()> {
    let mut blocks = vec![Vec::<u8>::new(); block_count + 1];
    let sizes = std::iter::repeat_n(block_bytes, block_count).chain([HEADROOM_BYTES]);
    let is_available = blocks.iter_mut().zip(sizes).all(|(block, size)| block.try_reserve_exact(size).is_ok());
    // An unused allocation may be optimized away, and would then always succeed.
    std::hint::black_box(&blocks);
    if is_available {
        Ok(())
    } else {
        Err(Error::OutOfMemory { megabytes: block_count * block_bytes.div_ceil(1 << 20) })
    }
}
