//! The obstacles that act on their own.
//! What a hit does to each layer is in `Board::strip_layers`.

mod cherry;
mod chocolate;
mod conveyor;
mod fuse;
mod portal;
