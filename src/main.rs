//! The `sugarfall` program. All that it does is in [`sugarfall::cli`].

// The game opens no console on Windows.
#![cfg_attr(feature = "game", windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    // The commands still print, to the console that they were typed in.
    #[cfg(windows)]
    // SAFETY: it takes no pointer, and fails harmlessly when there is no such console.
    unsafe {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        AttachConsole(ATTACH_PARENT_PROCESS);
    }
    sugarfall::cli::run()
}
