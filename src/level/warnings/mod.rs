//! Finds likely mistakes in a level that can be played.

mod goals;
mod reach;
mod tutorial;
mod unused;

use super::{draft::Draft, reader::Reader};
use crate::rules::Game;

/// Reports every warning. `opening` is any deal of the level.
pub(super) fn check(reader: &mut Reader, draft: &Draft, opening: &Game) {
    unused::check_legend(reader, draft);
    reach::check(reader, draft);
    unused::check_entering_pieces(reader, draft);
    goals::check(reader, draft);
    tutorial::check(reader, draft, opening);
}
