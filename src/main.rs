fn main() -> std::process::ExitCode {
    sugarfall::cli::run()
}
