//! The console on Windows.
//!
//! Sugarfall is a console program, because PowerShell does not wait for any other kind, or give its
//! exit status, or redirect its output. The price is a console at every double click.

use windows_sys::Win32::System::Console::{
    ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, GetStdHandle, STD_ERROR_HANDLE, STD_HANDLE,
    SetConsoleMode,
};

/// Without this, an older console shows the codes for an error's colours as text.
pub fn enable_colors() {
    if let Some(mode) = mode_of(STD_ERROR_HANDLE) {
        let mode = mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING;
        // SAFETY: the handle is a console's, since it has a mode.
        unsafe { SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), mode) };
    }
}

/// Closes a console that was opened just for this process. A shell's console is kept.
#[cfg(feature = "game")]
pub fn close_if_unshared() {
    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };

    let mut processes = [0; 2];
    // SAFETY: the list has room for as many ids as it is said to.
    let process_count = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) };
    if process_count != 1 {
        return;
    }
    // The console's handles close with it. A file that is opened later may get the same number,
    // and must not get the log.
    for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
        if mode_of(stream).is_some() {
            // SAFETY: null is how Windows says that a process has no such stream.
            unsafe { SetStdHandle(stream, std::ptr::null_mut()) };
        }
    }
    // SAFETY: nothing holds a handle of the console any more.
    unsafe { FreeConsole() };
}

/// `None` if the stream is missing, or is a file or a pipe.
fn mode_of(stream: STD_HANDLE) -> Option<u32> {
    let mut mode = 0;
    // SAFETY: `mode` can be written, and a handle that is not a console's only makes the call fail.
    let is_console = unsafe { GetConsoleMode(GetStdHandle(stream), &mut mode) } != 0;
    is_console.then_some(mode)
}
