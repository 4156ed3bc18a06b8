//! The name of every square drawing in `assets/art`.

use std::fmt;

use strum::{Display, VariantArray};

use crate::rules::{Block, Color, Cover, Goal, Mode, Piece, Power, Setup, Style, Target, Tile};

/// The drawings that come in every colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Look {
    Candy,
    Row,
    Column,
    Wrapped,
    Bee,
    Star,
    Bean,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[rustfmt::skip]
pub enum Icon {
    Rainbow, Swirl, Cherry, Ember, Fuse, Lock, Chocolate, Stone, Fountain, Exit, PortalIn, PortalOut, Conveyor,
    FxGlow, FxSpark, FxShard, FxRing, FxBeam, FxConfetti, FxCell, FxCursor,
    Star, StarEmpty, BoosterHammer, BoosterHand, BoosterShuffle, BoosterMoves, BoosterTime, Pointer,
    Trophy, Medal, Crown, Flame, Padlock, Tick, Cross, Calendar, Clock, Bolt, Infinity, Gift,
    Score, Leave, Bomb, Striped, Wrapped, MascotHappy, MascotSad, MascotTalk, NodeOpen, NodeDone, NodeLocked, NodeHard, MapDot,
    IconPlay, IconPause, IconHome, IconRetry, IconNext, IconBack, IconClose, IconSettings, IconSound, IconMute,
     IconUndo, IconHint, IconMap, IconInfo, IconQuit, IconWatch, IconPlus, IconMinus, IconModes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drawing {
    Colored(Look, Color),
    Ice(u8),
    Frosting(u8),
    Jelly(u8),
    Icon(Icon),
}

impl From<Icon> for Drawing {
    fn from(icon: Icon) -> Self {
        Self::Icon(icon)
    }
}

impl Drawing {
    pub fn all() -> impl Iterator<Item = Self> {
        let colored = Look::VARIANTS
            .iter()
            .flat_map(|&look| Color::all().map(move |color| Self::Colored(look, color)));
        let layered = (1..=3)
            .map(Self::Ice)
            .chain((1..=5).map(Self::Frosting))
            .chain((1..=2).map(Self::Jelly));
        colored
            .chain(layered)
            .chain(Icon::VARIANTS.iter().copied().map(Self::Icon))
    }

    /// A Fuse is a plain candy here; its badge is [`Icon::Fuse`].
    pub fn piece(piece: Piece, mode: Mode) -> Self {
        let look = |style| match (style, mode) {
            (Style::StripedRow, _) => Look::Row,
            (Style::StripedColumn, _) => Look::Column,
            (Style::Wrapped, _) => Look::Wrapped,
            (Style::Bee, _) => Look::Bee,
            (_, Mode::Swap) => Look::Candy,
            (_, Mode::Pop) => Look::Star,
            (_, Mode::Cross) => Look::Bean,
        };
        match piece {
            Piece::Candy(color, style) => Self::Colored(look(style), color),
            Piece::Rainbow => Icon::Rainbow.into(),
            Piece::Swirl => Icon::Swirl.into(),
            Piece::Cherry => Icon::Cherry.into(),
            Piece::Ember { .. } => Icon::Ember.into(),
        }
    }

    /// A tile's cover or block.
    pub fn over(tile: &Tile) -> Option<Self> {
        Some(match (tile.cover, tile.block) {
            (Some(Cover::Ice(layers)), _) => Self::Ice(layers),
            (Some(Cover::Lock), _) => Icon::Lock.into(),
            (_, Some(Block::Frosting(layers))) => Self::Frosting(layers),
            (_, Some(Block::Chocolate)) => Icon::Chocolate.into(),
            (_, Some(Block::Stone)) => Icon::Stone.into(),
            (_, Some(Block::Fountain)) => Icon::Fountain.into(),
            (None, None) => return None,
        })
    }

    pub fn under(tile: &Tile) -> Option<Self> {
        (tile.jelly > 0).then_some(Self::Jelly(tile.jelly))
    }

    /// Everything in a tile, from the bottom up.
    pub fn layers(tile: &Tile, mode: Mode) -> impl Iterator<Item = Self> + use<> {
        let badge = matches!(tile.piece, Some(Piece::Candy(_, Style::Fuse(_))))
            .then_some(Icon::Fuse.into());
        [
            Self::under(tile),
            tile.piece.map(|piece| Self::piece(piece, mode)),
            Self::over(tile),
            badge,
        ]
        .into_iter()
        .flatten()
    }

    pub fn power(power: Power) -> Self {
        match power {
            Power::Striped => Icon::Striped.into(),
            Power::Wrapped => Icon::Wrapped.into(),
            Power::Rainbow => Icon::Rainbow.into(),
            Power::Bee => Self::Colored(Look::Bee, Color::Yellow),
        }
    }

    pub fn goal(goal: Goal, mode: Mode) -> Self {
        match goal {
            Goal::Score(_) => Icon::Score.into(),
            Goal::Collect(color, _) => Self::piece(Piece::plain(color), mode),
            Goal::Clear(Target::Jelly) => Self::Jelly(2),
            Goal::Clear(Target::Ice) => Self::Ice(3),
            Goal::Clear(Target::Frosting) => Self::Frosting(2),
            Goal::Clear(Target::Lock) => Icon::Lock.into(),
            Goal::Clear(Target::Chocolate) => Icon::Chocolate.into(),
            Goal::Clear(Target::Swirl) => Icon::Swirl.into(),
            Goal::Clear(Target::Fuse) => Icon::Bomb.into(),
            Goal::Deliver(_) => Icon::Cherry.into(),
            Goal::Fire(power, _) => Self::power(power),
            Goal::Leave(_) => Icon::Leave.into(),
        }
    }

    pub fn rasterise(self, size: u32) -> resvg::tiny_skia::Pixmap {
        super::rasterise(&format!("art/{self}.svg"), size)
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Colored(look, color) => write!(f, "{look}-{}", color.to_string().to_lowercase()),
            Self::Ice(layers) => write!(f, "ice-{layers}"),
            Self::Frosting(layers) => write!(f, "frosting-{layers}"),
            Self::Jelly(layers) => write!(f, "jelly-{layers}"),
            Self::Icon(icon) => icon.fmt(f),
        }
    }
}

/// Pop's stars fill their cells, so they shrink where something lies beneath them.
pub fn piece_scale(setup: &Setup) -> f32 {
    let has_floor = setup
        .cells()
        .any(|(_, plot)| plot.jelly > 0 || plot.conveyor.is_some());
    if setup.mode == Mode::Pop && has_floor {
        0.8
    } else {
        1.0
    }
}
