//! The browser's entropy source. The engine has none, so that a seed determines a run.

use rand::TryRng;
use rand::rngs::SysRng;

/// Six digits are short enough to read out in class.
const SEED_COUNT: u32 = 1_000_000;

pub fn generate_seed() -> u32 {
    SysRng.try_next_u32().unwrap_or_default() % SEED_COUNT
}
