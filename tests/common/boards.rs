//! Levels that the tests of both the rules and the game play.

/// Every column's foot leads to the head of the next, and the last to the first.
pub fn portal_loop(side: u8) -> String {
    let entrance = |column: u8| char::from(b'a' + column);
    let outlet = |column: u8| char::from_u32(u32::from('一') + u32::from(column)).unwrap();
    let mut rows = vec![".".repeat(side.into()); side.into()];
    rows[0] = (0..side).map(outlet).collect();
    rows[usize::from(side) - 1] = (0..side).map(entrance).collect();
    let legend: String = (0..side)
        .map(|id| {
            format!(
                "'{}': [Portal({id})], '{}': [PortalOut({id})], ",
                entrance(id),
                outlet((id + 1) % side)
            )
        })
        .collect();
    format!("(moves: 40, board: {rows:?}, legend: {{{legend}}})")
}
