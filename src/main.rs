//! The `sugarfall` program. All that it does is in [`sugarfall::cli`].

fn main() -> std::process::ExitCode {
    sugarfall::cli::run()
}
