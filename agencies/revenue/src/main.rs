//! Builds this agency's site from `schema.toml`, which is all that sets it apart from the others.

fn main() -> std::process::ExitCode {
    site::build_agency(env!("CARGO_PKG_NAME"))
}
