//! The audio output of desktops and phones: `rodio`, driven from a thread of its own.
//!
//! It is no audio plugin, because a plugin owns the device, and the game has to. It opens a device
//! that comes after the launch, follows a new default, and reopens one that has fallen silent. It
//! starts with a short buffer, so that a sound comes with its move, and lengthens that if it
//! crackles. It closes the device while the game is suspended. Bevy's own audio opens its device
//! once, so a phone call or unplugged headphones would silence it for good.

mod device;
mod thread;
mod voices;

pub use thread::SystemOutput;
