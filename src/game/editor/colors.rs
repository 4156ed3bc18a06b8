//! The editor's colours.

use bevy_egui::egui::Color32;

pub const PANEL: Color32 = Color32::from_rgb(255, 246, 250);
/// Around the board.
pub const CANVAS: Color32 = Color32::from_rgb(232, 226, 246);
/// The board's cells, and the names of its columns and rows.
pub const TRAY: Color32 = Color32::from_rgb(58, 46, 125);
pub const HOVERED_CELL: Color32 = Color32::GOLD;
pub const CHOSEN_BRUSH: Color32 = Color32::from_rgb(255, 170, 0);
pub const WIN_RATE: Color32 = Color32::from_rgb(200, 30, 110);
/// The win rate while the bots are measuring a newer text.
pub const STALE_WIN_RATE: Color32 = Color32::GRAY;
pub const ERROR: Color32 = Color32::from_rgb(200, 0, 30);
pub const WARNING: Color32 = Color32::from_rgb(160, 100, 0);
pub const NO_ERRORS: Color32 = Color32::DARK_GREEN;
