//! The figures of motion, from `assets/theme.ron`, which says what each is.

use std::path::Path;

use bevy::prelude::*;
use serde::{Deserialize, Deserializer, de::Error};

use crate::{
    art::asset_text,
    level::{Report, from_ron},
};

macro_rules! theme {
    ($($field:ident)*) => {
        #[derive(Resource, Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Theme {
            $(#[serde(deserialize_with = "positive")] pub $field: f32,)*
        }
    };
}

theme!(lift drag swap refuse clear gather beam_speed ring arc flight fall_from fall_to fall_ramp land ripple drop_off belt shuffle deal float banner to_goal shake idle finale_speed fade);

fn positive<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
    Some(f32::deserialize(deserializer)?)
        .filter(|figure| (0.001..=100.0).contains(figure))
        .ok_or(D::Error::custom("expected a figure from 0.001 to 100"))
}

impl Theme {
    pub fn parse(file: &Path, text: &str) -> Result<Self, Report> {
        from_ron(file, text)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::parse("theme.ron".as_ref(), asset_text("theme.ron")).expect("the built-in theme is valid")
    }
}
