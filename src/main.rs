//! The `sokoban` program.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod arenas;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    arenas::restart_if_cramped();
    sokoban::run_program()
}
