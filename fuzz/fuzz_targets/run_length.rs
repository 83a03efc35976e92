//! Any run-length gives an error, or expands to the length that was measured.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| sokoban::internals::check_any_run_length(text));
