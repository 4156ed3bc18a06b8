//! The timings of animations that are in use: the built-in ones, or those of a designer's theme.

use bevy::prelude::*;

use crate::level::Timings;

#[derive(Resource, Clone, Debug, Default, Deref)]
pub struct Theme(pub Timings);
