//! Instructions that not every processor has, chosen at run time.

/// Runs `work` compiled for AVX2 and BMI2 where the processor has them.
///
/// Only code that is inlined into `work` gains. So mark the closure `#[inline(always)]`, and with
/// it each function of the hot path that is too long for the compiler to inline by itself: the
/// phases of a turn, and whatever works on several planes. Smaller ones need only `#[inline]`,
/// but for those of `Set`: left to the compiler, they cost Pop on 15×15 a third of its speed.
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

/// Spreads the low bits of each source over the set bits of `mask`, as x86's PDEP does.
///
/// ```text
/// source  . . . . . c b a
/// mask    1 1 0 1 0 0 0 0
/// result  c b 0 a 0 0 0 0
/// ```
#[inline(always)]
pub fn deposit<const N: usize>(mut sources: [u64; N], mask: u64) -> [u64; N] {
    #[cfg(target_arch = "x86_64")]
    if x86::has_fast_deposit() {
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
        // Negating flips every bit above the lowest one: 0110 & 1010 = 0010.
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
    use std::{
        arch::{is_x86_feature_detected as has, x86_64::__cpuid},
        sync::LazyLock,
    };

    /// The first of AMD's families, Zen 3, that has PDEP in hardware.
    const ZEN_3: u32 = 0x19;

    /// Whether PDEP is there, and quicker than a loop.
    #[inline]
    pub fn has_fast_deposit() -> bool {
        static FAST: LazyLock<bool> = LazyLock::new(|| {
            let vendor = __cpuid(0);
            let vendor = [vendor.ebx, vendor.edx, vendor.ecx]
                .map(u32::to_le_bytes)
                .concat();
            has!("bmi2") && !emulates_deposit(&vendor, __cpuid(1).eax)
        });
        *FAST
    }

    /// Older AMD designs have the instruction, but take up to hundreds of cycles over it.
    pub fn emulates_deposit(vendor: &[u8], signature: u32) -> bool {
        let base_family = signature >> 8 & 0xF;
        let extended_family = signature >> 20 & 0xFF;
        let family = base_family + extended_family;
        matches!(vendor, b"AuthenticAMD" | b"HygonGenuine") && family < ZEN_3
    }

    /// Whether the processor has every feature that [`run`] enables.
    #[inline]
    pub fn is_modern() -> bool {
        static MODERN: LazyLock<bool> = LazyLock::new(|| {
            has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt")
        });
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

    #[cfg(target_arch = "x86_64")]
    #[test]
    fn only_amd_before_zen_3_is_spared_the_instruction() {
        let zen_2 = 0x0087_0F10;
        let zen_3 = 0x00A2_0F10;
        let skylake = 0x0005_06E3;
        assert!(x86::emulates_deposit(b"AuthenticAMD", zen_2));
        assert!(!x86::emulates_deposit(b"AuthenticAMD", zen_3));
        assert!(!x86::emulates_deposit(b"GenuineIntel", skylake));
    }

    #[test]
    fn both_deposits_agree() {
        assert_eq!(
            deposit([0b101, 0b010], 0b1101_0000),
            [0b1001_0000, 0b0100_0000]
        );
        for mask in (0..500u64).map(|n| n.wrapping_mul(0x9E37_79B9_7F4A_7C15)) {
            let mut sources = [mask.rotate_left(17), !mask];
            assert_eq!(deposit(sources, mask), deposit_portably(&mut sources, mask));
        }
    }
}
