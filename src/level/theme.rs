//! A folder's `theme.ron`: the figures of motion. `assets/theme.ron` says what each is, and gives its default.

use std::{path::Path, sync::LazyLock};

use super::{PackFile, Report, read_text, reader::Reader};

const LEAST: f32 = 0.001;
const MOST: f32 = 100.0;

macro_rules! timings {
    ($($field:ident)*) => {
        /// How fast everything on the board moves.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Timings {
            $(pub $field: f32,)*
        }

        impl Timings {
            const NAMES: &[&str] = &[$(stringify!($field)),*];
            const UNREAD: Self = Self { $($field: 0.0),* };

            /// In the order of [`Self::NAMES`].
            fn figures(&mut self) -> Vec<&mut f32> {
                vec![$(&mut self.$field),*]
            }
        }
    };
}

timings!(
    lift drag swap refuse clear gather beam_speed ring arc flight fall_from fall_to fall_ramp land ripple drop_off belt
    shuffle deal float banner to_goal shake idle finale_speed fade
);

static BUILT_IN: LazyLock<Timings> = LazyLock::new(|| {
    let source = include_str!("../../assets/theme.ron");
    Timings::UNREAD
        .overridden("theme.ron".as_ref(), source)
        .expect("the built-in theme is valid")
});

impl Default for Timings {
    fn default() -> Self {
        BUILT_IN.clone()
    }
}

impl Timings {
    /// A figure that the text leaves out keeps its default.
    pub fn parse(file: &Path, source: &str) -> Result<Self, Report> {
        Self::default().overridden(file, source)
    }

    pub fn load(file: &Path) -> Result<Self, Report> {
        Self::parse(file, &read_text(file)?)
    }

    /// Those of the folder's `theme.ron`, or else the defaults.
    pub fn of_folder(folder: &Path) -> Result<Self, Report> {
        PackFile::Theme
            .find_in(folder)
            .map_or_else(|| Ok(Self::default()), |file| Self::load(&file))
    }

    fn overridden(mut self, file: &Path, source: &str) -> Result<Self, Report> {
        let mut reader = Reader::default();
        if let Some(root) = reader.root(source, "theme", "(swap: 0.14)")
            && let Some(record) = reader.record(&root, Self::NAMES)
        {
            for (name, figure) in Self::NAMES.iter().zip(self.figures()) {
                if let Some(given) = record
                    .get(name)
                    .and_then(|expr| reader.number(expr, LEAST..=MOST))
                {
                    *figure = given;
                }
            }
        }
        if reader.has_errors() {
            Err(Report::new(file, source, reader.diagnostics))
        } else {
            Ok(self)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_theme_gives_every_figure() {
        assert!(
            Timings::default()
                .figures()
                .into_iter()
                .all(|figure| *figure >= LEAST)
        );
    }
}
