//! Instructions that not every processor has, chosen at run time.

/// Runs `work` compiled for AVX2 and BMI2 where the processor has them.
/// Only code that is inlined into `work` gains, so mark the closure `#[inline(always)]`.
#[inline(always)]
pub fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if x86::is_modern() {
        // SAFETY: the processor has every feature that `run` enables.
        return unsafe { x86::run(work) };
    }
    portable(work)
}

#[inline(never)]
fn portable<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Spreads the low bits of each source over the set bits of `mask`.
#[inline(always)]
pub fn deposit<const N: usize>(mut sources: [u64; N], mask: u64) -> [u64; N] {
    #[cfg(target_arch = "x86_64")]
    if std::arch::is_x86_feature_detected!("bmi2") {
        for source in &mut sources {
            // SAFETY: the processor has BMI2.
            *source = unsafe { std::arch::x86_64::_pdep_u64(*source, mask) };
        }
        return sources;
    }
    deposit_portably(&mut sources, mask)
}

fn deposit_portably<const N: usize>(sources: &mut [u64; N], mut mask: u64) -> [u64; N] {
    let mut spread = [0; N];
    while mask != 0 {
        let lowest = mask & mask.wrapping_neg();
        for (spread, source) in spread.iter_mut().zip(&mut *sources) {
            *spread |= lowest * (*source & 1);
            *source >>= 1;
        }
        mask ^= lowest;
    }
    spread
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::{arch::is_x86_feature_detected as has, sync::LazyLock};

    #[inline(always)]
    pub fn is_modern() -> bool {
        static MODERN: LazyLock<bool> =
            LazyLock::new(|| has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt"));
        *MODERN
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run<R>(work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_deposits_agree() {
        assert_eq!(deposit([0b101, 0b010], 0b1101_0000), [0b1001_0000, 0b0100_0000]);
        for mask in (0..500u64).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15)) {
            let mut sources = [mask.rotate_left(17), !mask];
            assert_eq!(deposit(sources, mask), deposit_portably(&mut sources, mask));
        }
    }
}
