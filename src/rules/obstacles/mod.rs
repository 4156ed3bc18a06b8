//! The obstacles that act on their own. What a hit does to each layer is in `hit`.

mod cherry;
mod chocolate;
mod conveyor;
mod fuse;
mod portal;
