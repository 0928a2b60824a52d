use std::process::ExitCode;

fn main() -> ExitCode {
    host::serve_if_worker();
    xtask::run_command_line()
}
