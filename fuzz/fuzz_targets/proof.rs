//! Any bytes are refused as a proof, or show no more than the plain search knows.

#![no_main]

use sokoban::Collection;
use sokoban::internals::{check_proof, plain_search};

/// The plain search ends at once on a drawing of so many signs.
const MOST_SIGNS: usize = 64;
const MOST_BOXES: usize = 3;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The position is the one that the proof draws, or hardly any input would get past its rows.
    let rows = bytes.split(|&byte| byte == b'\n').filter_map(|line| line.strip_prefix(b"row "));
    let drawing = rows.collect::<Vec<_>>().join(&b'\n');
    if drawing.len() <= MOST_SIGNS
        && !drawing.iter().any(u8::is_ascii_digit)
        && let Ok(collection) = Collection::read("proof", &drawing)
        && let Some(Ok(position)) = collection.levels.first().map(|level| level.position())
    {
        let verdict = check_proof(&position, bytes);
        let shows_something = verdict.flaw.is_none() || verdict.lower_bound.is_some();
        if shows_something
            && position.boxes().len() <= MOST_BOXES
            && let Some(fewest) = plain_search(&position)
        {
            assert!(verdict.lower_bound.is_some_and(|bound| bound <= fewest), "{position}");
        }
    }
});
