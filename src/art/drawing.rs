//! Names every square drawing in `assets/art`, and chooses the one for a piece, a tile or a goal.

use std::fmt;

use resvg::tiny_skia::Pixmap;
use strum::{Display, VariantArray};

use super::{
    assets::{AssetError, AssetFault, AssetSource},
    svg::draw_svg,
};
use crate::rules::{Block, Color, Cover, Goal, Mode, Piece, Power, Setup, Style, Target, Tile};

const MOST_ICE_LAYERS: u8 = 3;
const MOST_FROSTING_LAYERS: u8 = 5;
const MOST_JELLY_LAYERS: u8 = 2;
/// The size of a Pop star that has to let the floor show, as a share of its cell.
const SHRUNKEN_STAR: f32 = 0.8;

/// The drawings that come in every colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Look {
    /// A plain candy in Swap.
    Candy,
    /// A Striped that clears its row.
    Row,
    /// A Striped that clears its column.
    Column,
    /// A Wrapped.
    Wrapped,
    /// A Bee.
    Bee,
    /// A plain candy in Pop.
    Star,
    /// A plain candy in Cross.
    Bean,
}

/// The drawings that come in one version. Each is in a file named like `portal-in.svg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Icon {
    /// The Rainbow piece.
    Rainbow,
    /// The Swirl piece.
    Swirl,
    /// The Cherry piece.
    Cherry,
    /// What a Wrapped leaves between its two blasts.
    Ember,
    /// The badge on a Fuse's candy.
    Fuse,
    /// The Lock over a piece.
    Lock,
    /// A block of Chocolate.
    Chocolate,
    /// A block of Stone.
    Stone,
    /// A Fountain.
    Fountain,
    /// The arrow under a Cherry's exit.
    Exit,
    /// A portal's entrance.
    PortalIn,
    /// A portal's outlet.
    PortalOut,
    /// One cell of a belt.
    Conveyor,
    /// A soft glow, for effects.
    FxGlow,
    /// A spark, for effects.
    FxSpark,
    /// A fragment of something broken.
    FxShard,
    /// The ring of a blast.
    FxRing,
    /// The beam of a blast.
    FxBeam,
    /// A scrap of confetti.
    FxConfetti,
    /// A square that highlights a cell.
    FxCell,
    /// The frame round a chosen cell.
    FxCursor,
    /// A star that was earned.
    Star,
    /// A star that was not earned.
    StarEmpty,
    /// The hammer booster.
    BoosterHammer,
    /// The free-swap booster.
    BoosterHand,
    /// The shuffle booster.
    BoosterShuffle,
    /// The booster for more moves, and a limit of moves.
    BoosterMoves,
    /// The booster for more time.
    BoosterTime,
    /// The tutorial's pointing hand.
    Pointer,
    /// A trophy.
    Trophy,
    /// A medal.
    Medal,
    /// A crown.
    Crown,
    /// A flame.
    Flame,
    /// A padlock, for what is not open yet.
    Padlock,
    /// A tick, for what is done.
    Tick,
    /// A cross, for what is not done.
    Cross,
    /// A calendar.
    Calendar,
    /// A clock, for a limit of time.
    Clock,
    /// A lightning bolt.
    Bolt,
    /// The sign for no limit.
    Infinity,
    /// A wrapped gift.
    Gift,
    /// A `Score` goal.
    Score,
    /// A `Leave` goal.
    Leave,
    /// A goal of clearing Fuses.
    Bomb,
    /// A Striped of no particular colour.
    Striped,
    /// A Wrapped of no particular colour.
    Wrapped,
    /// The mascot, pleased.
    MascotHappy,
    /// The mascot, disappointed.
    MascotSad,
    /// The mascot, giving a tip.
    MascotTalk,
    /// A level on the map that can be played.
    NodeOpen,
    /// A level on the map that was won.
    NodeDone,
    /// A level on the map that is not open yet.
    NodeLocked,
    /// A hard level on the map.
    NodeHard,
    /// One dot of the map's path.
    MapDot,
    /// The button to play.
    IconPlay,
    /// The button to pause.
    IconPause,
    /// The button for the first screen.
    IconHome,
    /// The button to try again.
    IconRetry,
    /// The button to go on.
    IconNext,
    /// The button to go back.
    IconBack,
    /// The button to close a dialog.
    IconClose,
    /// The button for the settings.
    IconSettings,
    /// The button for sound, while it is on.
    IconSound,
    /// The button for sound, while it is off.
    IconMute,
    /// The button to undo.
    IconUndo,
    /// The button for a hint.
    IconHint,
    /// The button for the map.
    IconMap,
    /// The button for more information.
    IconInfo,
    /// The button to quit.
    IconQuit,
    /// The button to watch a replay.
    IconWatch,
    /// The button to raise a value.
    IconPlus,
    /// The button to lower a value.
    IconMinus,
    /// The button for the other ways to play.
    IconModes,
    /// Three joined dots.
    IconShare,
}

/// One square picture. It displays as the stem of its file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Drawing {
    /// A candy or a special, in one colour.
    Colored(Look, Color),
    /// Ice of 1 to 3 layers.
    Ice(u8),
    /// Frosting of 1 to 5 layers.
    Frosting(u8),
    /// Jelly of 1 or 2 layers.
    Jelly(u8),
    /// Any other picture.
    Icon(Icon),
}

impl Look {
    fn of(style: Style, mode: Mode) -> Self {
        match (style, mode) {
            (Style::StripedRow, _) => Self::Row,
            (Style::StripedColumn, _) => Self::Column,
            (Style::Wrapped, _) => Self::Wrapped,
            (Style::Bee, _) => Self::Bee,
            (_, Mode::Swap) => Self::Candy,
            (_, Mode::Pop) => Self::Star,
            (_, Mode::Cross) => Self::Bean,
        }
    }
}

impl From<Icon> for Drawing {
    fn from(icon: Icon) -> Self {
        Self::Icon(icon)
    }
}

impl Drawing {
    /// Every drawing that has a file, in the order of the atlas's slots.
    pub fn all() -> impl Iterator<Item = Self> {
        let colored = Look::VARIANTS
            .iter()
            .flat_map(|&look| Color::all().map(move |color| Self::Colored(look, color)));
        let layered = (1..=MOST_ICE_LAYERS)
            .map(Self::Ice)
            .chain((1..=MOST_FROSTING_LAYERS).map(Self::Frosting))
            .chain((1..=MOST_JELLY_LAYERS).map(Self::Jelly));
        colored
            .chain(layered)
            .chain(Icon::VARIANTS.iter().copied().map(Self::Icon))
    }

    /// A piece's drawing. A Fuse is a plain candy here; its badge is [`Icon::Fuse`].
    pub fn piece(piece: Piece, mode: Mode) -> Self {
        match piece {
            Piece::Candy(color, style) => Self::Colored(Look::of(style, mode), color),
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

    /// A tile's Jelly.
    pub fn under(tile: &Tile) -> Option<Self> {
        match tile.jelly {
            0 => None,
            layers => Some(Self::Jelly(layers)),
        }
    }

    /// Everything in a tile, from the bottom up.
    pub fn layers(tile: &Tile, mode: Mode) -> impl Iterator<Item = Self> + use<> {
        let piece = tile.piece.map(|piece| Self::piece(piece, mode));
        let badge = match tile.piece {
            Some(Piece::Candy(_, Style::Fuse(_))) => Some(Icon::Fuse.into()),
            _ => None,
        };
        let layers = [Self::under(tile), piece, Self::over(tile), badge];
        layers.into_iter().flatten()
    }

    /// The drawing that stands for a kind of special, whatever its colour.
    pub fn power(power: Power) -> Self {
        match power {
            Power::Striped => Icon::Striped.into(),
            Power::Wrapped => Icon::Wrapped.into(),
            Power::Rainbow => Icon::Rainbow.into(),
            Power::Bee => Self::Colored(Look::Bee, Color::Yellow),
        }
    }

    /// The drawing that stands for a goal.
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

    /// The name of its file in an [`AssetSource`], such as `art/candy-red.svg`.
    pub fn asset_name(self) -> String {
        format!("art/{self}.svg")
    }

    /// Draws it `size` pixels square.
    ///
    /// # Errors
    ///
    /// If its file is missing, is not valid SVG, or is not square.
    pub fn draw(self, source: &dyn AssetSource, size: u32) -> Result<Pixmap, AssetError> {
        let name = self.asset_name();
        let picture = draw_svg(source, &name, size)?;
        if picture.width() != picture.height() {
            return Err(AssetError::new(&name, AssetFault::NotSquare));
        }
        Ok(picture)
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

/// The size of a level's candies, as a share of a cell. Pop's stars would fill their cells, so they
/// shrink on a board where something lies beneath them.
pub fn piece_scale(setup: &Setup) -> f32 {
    let has_floor = setup
        .cells()
        .any(|(_, plot)| plot.jelly > 0 || plot.conveyor.is_some());
    if setup.mode == Mode::Pop && has_floor {
        SHRUNKEN_STAR
    } else {
        1.0
    }
}
