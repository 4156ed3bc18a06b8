//! What the player is told in passing.

use bevy::prelude::*;
use strum::{Display, VariantArray};

use crate::{game::player::Achievement, level::LinkError};

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    Earned(Achievement),
    Done(Done),
    Trouble(Trouble),
}

/// An errand that went well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Done {
    Copied,
    Exported,
    Imported,
}

/// What went wrong with a save, a file or a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Trouble {
    /// The save was damaged, and its backup is in use.
    Restored,
    /// The save and its backup were damaged, and what could be read of them is in use.
    Salvaged,
    /// Nothing could be read of either.
    Damaged,
    Newer,
    Unwritable,
    EventsUnwritable,
    /// The level in play could not be taken up again.
    GameLost,
    NotExported,
    /// The file to import cannot be read, is damaged, or is something else.
    NotProgress,
    NewerProgress,
    NotCopied,
    TooLargeToShare,
    LinkDamaged,
    LinkTooLarge,
    LinkNewer,
}

impl From<LinkError> for Trouble {
    fn from(error: LinkError) -> Self {
        match error {
            LinkError::Damaged => Self::LinkDamaged,
            LinkError::TooLarge => Self::LinkTooLarge,
            LinkError::Newer => Self::LinkNewer,
        }
    }
}
