//! The largest figures that a level may hold.

/// The most moves or seconds that a level may give.
pub const MAX_LIMIT: u32 = 9999;
/// The most that a goal may count, or a figure of `scoring` may be.
pub const MAX_FIGURE: u32 = 1_000_000;
/// The most that a `Score` goal or a star may ask for.
pub const MAX_SCORE: i64 = 1_000_000_000_000;
