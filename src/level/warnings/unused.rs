//! Warns of parts of a level that have no effect.

use crate::{
    level::{draft::Draft, reader::Reader, supply},
    rules::{Mode, Refill},
};

pub(super) fn check_legend(reader: &mut Reader, draft: &Draft) {
    for definition in &draft.legend.definitions {
        if !definition.is_used {
            let message = format!("the legend's `{}` is never used", definition.character);
            reader
                .warn(definition.span.clone(), message)
                .help("draw it, or remove it");
        }
    }
}

/// Warns of `above`, `refill` and `drops` where they bring no piece in.
pub(super) fn check_entering_pieces(reader: &mut Reader, draft: &Draft) {
    let setup = &draft.setup;
    if setup.mode == Mode::Cross && supply::above(setup).next().is_some() {
        let message = "nothing enters a Cross board, so `above` never arrives";
        reader
            .warn(draft.span_of(&["above"]), message)
            .help("remove it");
    }
    if setup.mode == Mode::Cross && setup.refill != Refill::Off {
        let message = "nothing enters a Cross board, so `refill` does nothing";
        reader
            .warn(draft.span_of(&["refill"]), message)
            .help("remove it");
    }
    if !setup.drops.is_empty() && !supply::refills(setup) {
        let message = "`drops` enter with the refill, and this level has none";
        reader
            .warn(draft.span_of(&["drops"]), message)
            .help("remove them, or draw the pieces on the board");
    }
}
