//! Round numbers, which read like figures that someone chose.
//!
//! A number is round if only zeros follow its first three digits. The round numbers are ranked
//! in order, from 1:
//!
//! ```text
//! number  1  2  …  999  1000  1010  …  9990  10000  10100
//! rank    1  2  …  999  1000  1001  …  1899   1900   1901
//! ```

/// The round numbers of each length from three digits up begin with 100 to 999.
const FIRST_PREFIX: i64 = 100;
const PREFIXES: i64 = 900;

/// The gap between round numbers of this size: 1 up to 999, 10 up to 9,999, and so on.
pub(super) fn spacing(number: i64) -> i64 {
    let zeros = number.abs().max(1).ilog10().saturating_sub(2);
    10i64.pow(zeros)
}

/// The last round number that is not over this one.
pub(super) fn floor(number: i64) -> i64 {
    number - number.rem_euclid(spacing(number))
}

/// The round number with this rank.
pub(super) fn with_rank(rank: i64) -> i64 {
    let zeros = (rank - FIRST_PREFIX).max(0) / PREFIXES;
    let prefix = rank - PREFIXES * zeros;
    prefix * 10i64.pow(zeros as u32)
}

/// The rank of the last round number that is not over this one.
pub(super) fn rank(number: i64) -> i64 {
    let prefix = number / spacing(number);
    let zeros = i64::from(spacing(number).ilog10());
    prefix + PREFIXES * zeros
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::MAX_SCORE;

    #[test]
    fn round_numbers_are_ranked_without_a_gap() {
        assert_eq!(
            [1, 999, 1000, 1001, 1899, 1900].map(with_rank),
            [1, 999, 1000, 1010, 9990, 10_000]
        );
        for expected in 1..=rank(MAX_SCORE) {
            assert_eq!(rank(with_rank(expected)), expected);
        }
    }
}
