//! The `sokoban` program.

#[cfg(unix)]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(unix)]
    allocator::tune();
    sokoban::run_program()
}
