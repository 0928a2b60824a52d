//! `cargo view FOLDER`: the window for an exercise that is no Cargo package.

fn main() -> std::process::ExitCode {
    common::run_named()
}
