//! How the campaign is divided into the map's pages: one for each world, or more for a large one.

use std::ops::Range;

use crate::level::Library;

/// A designer's folder can be one world of a thousand levels, too many to lay out in a frame.
const MOST_ON_A_PAGE: usize = 25;

/// The levels of each page.
pub fn pages(library: &Library) -> impl Iterator<Item = Range<usize>> {
    library.worlds.iter().flat_map(|world| {
        let end = world.levels.end;
        let firsts = world.levels.clone().step_by(MOST_ON_A_PAGE);
        firsts.map(move |first| first..end.min(first + MOST_ON_A_PAGE))
    })
}

/// The page that a level is on, or the first if it is on none.
pub fn page_of(library: &Library, level: usize) -> usize {
    pages(library)
        .position(|page| page.contains(&level))
        .unwrap_or(0)
}
