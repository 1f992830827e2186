//! The `attestry` command.

fn main() -> std::process::ExitCode {
    attestry::commands::run()
}
