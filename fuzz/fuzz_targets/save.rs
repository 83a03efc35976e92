//! Any bytes give an error, or progress and settings that are saved and read back the same.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sokoban::internals::read_save(bytes));
