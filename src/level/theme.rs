//! A folder's `theme.ron`, which sets the speed of every animation.
//!
//! `assets/theme.ron` gives the default of each figure.

use std::{path::Path, sync::LazyLock};

use super::{diagnostic::Report, file::read_text, folder::PackFile, reader::Reader};

/// The smallest figure. None may be zero, since some are divided by.
const LEAST: f32 = 0.001;
const MOST: f32 = 100.0;

/// Declares the struct and the list of its fields' names together, so that they cannot differ.
macro_rules! timings {
    ($($(#[$doc:meta])* $field:ident,)*) => {
        /// How fast everything on the board moves, in seconds unless a field says otherwise.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Timings {
            $($(#[$doc])* pub $field: f32,)*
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

timings! {
    /// The scale of a pressed piece.
    lift,
    /// The cells that a drag must cover to swap.
    drag,
    /// Two pieces changing places.
    swap,
    /// Each way of a swap that is refused.
    refuse,
    /// A matched piece vanishing.
    clear,
    /// A match rushing into its special.
    gather,
    /// The speed of a Striped's beam, in cells a second.
    beam_speed,
    /// A Wrapped's shock.
    ring,
    /// A Rainbow reaching its last candy.
    arc,
    /// A Bee's flight.
    flight,
    /// The speed that a fall starts at, in cells a second.
    fall_from,
    /// The top speed of a fall, in cells a second.
    fall_to,
    /// A fall's rise from the one speed to the other.
    fall_ramp,
    /// A piece's landing.
    land,
    /// The delay of a Pop burst, for each cell from the tap.
    ripple,
    /// A Cross bean's arc off the board.
    drop_off,
    /// One step of a conveyor.
    belt,
    /// A shuffle of the board.
    shuffle,
    /// The opening deal.
    deal,
    /// Points floating up.
    float,
    /// A banner's time on the screen.
    banner,
    /// A piece's flight to its goal.
    to_goal,
    /// How far the board shakes, in cells.
    shake,
    /// The wait before a hint.
    idle,
    /// The speed of the finale, as a multiple of the usual.
    finale_speed,
    /// The fade between screens.
    fade,
}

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
    /// Reads a theme's text. A figure that it leaves out keeps its default.
    ///
    /// # Errors
    ///
    /// If the text is not well-formed, has an unknown field, or has a figure outside 0.001 to 100.
    pub fn parse(file: &Path, source: &str) -> Result<Self, Report> {
        Self::default().overridden(file, source)
    }

    /// Reads a theme from a file.
    ///
    /// # Errors
    ///
    /// Those of [`read_text`] and of [`Self::parse`].
    pub fn load(file: &Path) -> Result<Self, Report> {
        Self::parse(file, &read_text(file)?)
    }

    /// The timings of a folder's `theme.ron`, or the defaults if it has none.
    ///
    /// # Errors
    ///
    /// Those of [`Self::load`].
    pub fn of_folder(folder: &Path) -> Result<Self, Report> {
        match PackFile::Theme.find_in(folder) {
            Some(file) => Self::load(&file),
            None => Ok(Self::default()),
        }
    }

    fn overridden(mut self, file: &Path, source: &str) -> Result<Self, Report> {
        let mut reader = Reader::default();
        if let Some(root) = reader.root(source, "theme", "(swap: 0.14)")
            && let Some(record) = reader.record(&root, Self::NAMES)
        {
            for (name, figure) in Self::NAMES.iter().zip(self.figures()) {
                if let Some(expr) = record.get(name)
                    && let Some(given) = reader.number(expr, LEAST..=MOST)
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
