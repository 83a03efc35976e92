//! Any bytes get one JSON answer for each line that is not blank.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sokoban::internals::check_any_requests(bytes));
