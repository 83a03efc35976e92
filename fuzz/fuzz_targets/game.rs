//! Any keys, clicks, pastes and sizes update and draw the game without a panic.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sokoban::internals::play_events(bytes));
