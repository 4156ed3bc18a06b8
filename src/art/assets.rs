//! Where pictures and other assets come from, and how loading one can fail.

use std::borrow::Cow;

use include_dir::{Dir, File, include_dir};
use thiserror::Error;

/// Each folder of `assets`. A browser fetches the sounds and the large fonts after the program.
static FOLDERS: &[(&str, Dir)] = &[
    ("art", include_dir!("$CARGO_MANIFEST_DIR/assets/art")),
    (
        "backdrops",
        include_dir!("$CARGO_MANIFEST_DIR/assets/backdrops"),
    ),
    ("brand", include_dir!("$CARGO_MANIFEST_DIR/assets/brand")),
    (
        "locales",
        include_dir!("$CARGO_MANIFEST_DIR/assets/locales"),
    ),
    #[cfg(not(web))]
    ("sound", include_dir!("$CARGO_MANIFEST_DIR/assets/sound")),
];

/// The assets that are in none of those folders.
static FILES: &[(&str, &[u8])] = &[
    ("theme.ron", include_bytes!("../../assets/theme.ron")),
    ("worlds.ron", include_bytes!("../../assets/worlds.ron")),
    (
        "fonts/latin.ttf",
        include_bytes!("../../assets/fonts/latin.ttf"),
    ),
    #[cfg(not(web))]
    (
        "fonts/chinese.ttf",
        include_bytes!("../../assets/fonts/chinese.ttf"),
    ),
    #[cfg(desktop)]
    (
        "fonts/editor.ttf",
        include_bytes!("../../assets/fonts/editor.ttf"),
    ),
    #[cfg(desktop)]
    ("report.css", include_bytes!("../../assets/report.css")),
];

/// A set of files, each known by a name such as `art/cherry.svg`.
///
/// ```
/// use std::borrow::Cow;
/// use sugarfall::art::{AssetError, AssetSource, Drawing, Embedded, Icon};
///
/// /// The game's own art, with another cherry.
/// struct Pack;
///
/// impl AssetSource for Pack {
///     fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, AssetError> {
///         match name {
///             "art/cherry.svg" => Ok(Cow::Borrowed(b"not a drawing")),
///             _ => Embedded.bytes(name),
///         }
///     }
/// }
///
/// assert!(Drawing::from(Icon::Swirl).draw(&Pack, 64).is_ok());
/// let error = Drawing::from(Icon::Cherry).draw(&Pack, 64).unwrap_err();
/// assert_eq!(error.name, "art/cherry.svg");
/// ```
pub trait AssetSource: Sync {
    /// The contents of an asset.
    ///
    /// # Errors
    ///
    /// If the source has no such asset, or cannot read it.
    fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, AssetError>;
}

/// The `assets` folder, which is built into the program.
#[derive(Clone, Copy, Debug)]
pub struct Embedded;

impl AssetSource for Embedded {
    fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, AssetError> {
        embedded_bytes(name).map(Cow::Borrowed)
    }
}

/// An asset that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("the asset `{name}` {fault}")]
pub struct AssetError {
    /// The name that it was asked for by.
    pub name: String,
    /// What is wrong with it.
    pub fault: AssetFault,
}

/// What is wrong with an asset.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum AssetFault {
    /// The source has no asset of that name.
    #[error("is missing")]
    Missing,
    /// It cannot be parsed as SVG, for the parser's reason.
    #[error("is not a valid SVG picture: {0}")]
    BrokenSvg(String),
    /// At the height that is wanted, it would be too large to draw.
    #[error("is too large to draw")]
    TooLarge,
    /// It has to fill a cell of the board, and is not square.
    #[error("is not square")]
    NotSquare,
}

impl AssetError {
    /// An error about the asset of this name.
    pub fn new(name: &str, fault: AssetFault) -> Self {
        Self {
            name: name.to_owned(),
            fault,
        }
    }
}

fn embedded_folder(name: &str) -> Option<&'static Dir<'static>> {
    let (_, folder) = FOLDERS.iter().find(|(known, _)| *known == name)?;
    Some(folder)
}

pub(super) fn embedded_bytes(name: &str) -> Result<&'static [u8], AssetError> {
    if let Some((_, bytes)) = FILES.iter().find(|(known, _)| *known == name) {
        return Ok(bytes);
    }
    name.split_once('/')
        .and_then(|(folder, file)| embedded_folder(folder)?.get_file(file))
        .map(File::contents)
        .ok_or_else(|| AssetError::new(name, AssetFault::Missing))
}

/// An embedded file that is part of the program itself, such as a font.
///
/// # Panics
///
/// If no such file is embedded. A name that comes from a player or a designer goes through an
/// [`AssetSource`] instead.
pub fn asset(name: &str) -> &'static [u8] {
    embedded_bytes(name).unwrap_or_else(|error| panic!("{error}"))
}

/// An [`asset`] that is text.
///
/// # Panics
///
/// If no such file is embedded, or it is not UTF-8.
pub fn asset_text(name: &str) -> &'static str {
    str::from_utf8(asset(name)).expect("embedded text is UTF-8")
}

/// The file name of everything that is embedded in a folder of `assets`.
pub fn asset_names(folder: &str) -> Vec<&'static str> {
    let files = embedded_folder(folder).into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| file.path().file_name()?.to_str())
        .collect()
}

/// The embedded assets, with one of them replaced or, given no contents, taken away.
#[cfg(test)]
pub(super) struct Altered(pub &'static str, pub Option<&'static str>);

#[cfg(test)]
impl AssetSource for Altered {
    fn bytes(&self, name: &str) -> Result<Cow<'_, [u8]>, AssetError> {
        let Self(altered, contents) = *self;
        if name != altered {
            return Embedded.bytes(name);
        }
        match contents {
            Some(text) => Ok(Cow::Borrowed(text.as_bytes())),
            None => Err(AssetError::new(name, AssetFault::Missing)),
        }
    }
}
