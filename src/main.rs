//! The `sokoban` program.

fn main() {}
