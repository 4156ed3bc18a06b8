//! Traces the edge of a board as a path with rounded corners, in units of one cell.

use resvg::tiny_skia::{Path, PathBuilder, Point};

use crate::rules::{Direction, Setup};

/// A point where the grid's lines cross, as `(x, y)` with `y` growing downwards.
type Corner = (i32, i32);

/// One side of a cell that has no cell beyond it.
#[derive(Clone, Copy, PartialEq)]
struct Edge {
    start: Corner,
    /// From its start to its end.
    step: (i32, i32),
}

/// The outline of the board and of each hole in it; `None` if it has no cells.
pub(super) fn board_outline(setup: &Setup, radius: f32) -> Option<Path> {
    let mut edges = outer_edges(setup);
    let mut path = PathBuilder::new();
    while let Some(first) = edges.pop() {
        add_rounded_loop(&mut path, &take_loop(first, &mut edges), radius);
    }
    path.finish()
}

/// A square from -1 to 1 each way.
pub(super) fn rounded_square(radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    add_rounded_loop(&mut path, &[(-1, -1), (1, -1), (1, 1), (-1, 1)], radius);
    path.finish()
}

/// The edges run clockwise round cells, and so anticlockwise round holes.
fn outer_edges(setup: &Setup) -> Vec<Edge> {
    let mut edges = Vec::new();
    for (cell, _) in setup.cells() {
        let x = i32::from(cell.column);
        let y = i32::from(cell.row);
        let sides = [
            (Direction::Up, (x, y), (1, 0)),
            (Direction::Right, (x + 1, y), (0, 1)),
            (Direction::Down, (x + 1, y + 1), (-1, 0)),
            (Direction::Left, (x, y + 1), (0, -1)),
        ];
        for (side, start, step) in sides {
            let beyond = cell.neighbor(side).and_then(|next| setup.plot(next));
            if beyond.is_none() {
                edges.push(Edge { start, step });
            }
        }
    }
    edges
}

/// Follows the edges on from `first` until they close, removing them, and gives their corners.
fn take_loop(first: Edge, edges: &mut Vec<Edge>) -> Vec<Corner> {
    let mut corners = vec![first.start];
    let mut edge = first;
    while let Some(index) = next_edge(edge, edges) {
        edge = edges.swap_remove(index);
        corners.push(edge.start);
    }
    corners
}

/// The index of the edge that goes on from this one. A right turn is preferred, which keeps apart
/// two cells that touch only at a corner.
fn next_edge(edge: Edge, edges: &[Edge]) -> Option<usize> {
    let (x, y) = edge.start;
    let (step_x, step_y) = edge.step;
    let start = (x + step_x, y + step_y);
    let right_turn = (-step_y, step_x);
    let left_turn = (step_y, -step_x);
    [right_turn, edge.step, left_turn]
        .into_iter()
        .find_map(|step| edges.iter().position(|&next| next == Edge { start, step }))
}

fn add_rounded_loop(path: &mut PathBuilder, corners: &[Corner], radius: f32) {
    let point = |index: usize| {
        let (x, y) = corners[index % corners.len()];
        Point::from_xy(x as f32, y as f32)
    };
    for index in 0..corners.len() {
        let corner = point(index + 1);
        let curve_start = towards(corner, point(index), radius);
        let curve_end = towards(corner, point(index + 2), radius);
        if index == 0 {
            path.move_to(curve_start.x, curve_start.y);
        } else {
            path.line_to(curve_start.x, curve_start.y);
        }
        path.quad_to(corner.x, corner.y, curve_end.x, curve_end.y);
    }
    path.close();
}

/// The point at this distance from `origin`, on the way to `target`.
fn towards(origin: Point, target: Point, distance: f32) -> Point {
    let mut step = target - origin;
    step.set_length(distance);
    origin + step
}
