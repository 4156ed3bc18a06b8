//! The figures of motion that are in force: the built-in ones, or a designer's.

use bevy::prelude::*;

use crate::level::Timings;

#[derive(Resource, Clone, Debug, Default, Deref)]
pub struct Theme(pub Timings);
