//! Whatever a terminal answers, the keys among it are kept and none is made up.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sokoban::internals::check_any_answers(bytes));
