//! The `sokoban` program.

fn main() -> std::process::ExitCode {
    sokoban::run_program()
}
