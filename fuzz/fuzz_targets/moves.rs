//! Any text gives an error, or moves that are spelled out and read back the same.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sokoban::internals::check_any_moves(text));
