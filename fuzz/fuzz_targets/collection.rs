//! Any bytes give an error, or levels that are written and read back the same.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sokoban::internals::check_any_file(bytes));
