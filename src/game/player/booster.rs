//! The helps that a player earns and spends.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::{
    art::{Drawing, Icon},
    rules::{Move, Power},
};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Booster {
    Hammer,
    Hand,
    Shuffle,
    /// Moves or time, whichever the level counts.
    Extra,
    Striped,
    Wrapped,
    Rainbow,
}

impl Booster {
    pub const IN_PLAY: [Self; 4] = [Self::Hammer, Self::Hand, Self::Shuffle, Self::Extra];
    pub const STARTERS: [(Self, Power); 3] = [
        (Self::Striped, Power::Striped),
        (Self::Wrapped, Power::Wrapped),
        (Self::Rainbow, Power::Rainbow),
    ];

    pub fn of(mv: Move) -> Option<Self> {
        match mv {
            Move::Hammer(_) => Some(Self::Hammer),
            Move::Hand(..) => Some(Self::Hand),
            Move::Shuffle => Some(Self::Shuffle),
            Move::ExtraMoves | Move::ExtraTime => Some(Self::Extra),
            Move::Start(power) => Self::STARTERS
                .into_iter()
                .find(|&(_, starts)| starts == power)
                .map(|(booster, _)| booster),
            Move::Swap(..) | Move::Tap(_) | Move::Wait(_) => None,
        }
    }

    pub fn drawing(self) -> Drawing {
        Drawing::Icon(match self {
            Self::Hammer => Icon::BoosterHammer,
            Self::Hand => Icon::BoosterHand,
            Self::Shuffle => Icon::BoosterShuffle,
            Self::Extra => Icon::BoosterMoves,
            Self::Striped => Icon::Striped,
            Self::Wrapped => Icon::Wrapped,
            Self::Rainbow => Icon::Rainbow,
        })
    }
}
