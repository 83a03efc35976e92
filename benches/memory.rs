//! What a stored position costs, with its share of the index, the open list and all spare room.
//!
//! `cargo bench --bench memory -- FILE` measures the levels of a file instead of the one below.

use std::{env, fs};

use anyhow::{Result, ensure};
use sokoban::Collection;
use sokoban::internals::positions_that_fit;

const BYTES: usize = 16 << 20;
const HALL: &str = "\
####################
#.....#      #     #
#.....# $ $    $ $ #
#.....  $ $  #  $  #
#.....#  $ $ ## $  #
### ### $  $  # $  #
#   $    ##   # $  #
#  $ $ $ ## $   $  #
#             #  @ #
####################";

fn main() -> Result<()> {
    // Cargo passes flags of its own.
    let file = env::args().skip(1).find(|word| !word.starts_with("--"));
    let bytes = file.map_or(Ok(HALL.into()), fs::read)?;
    let mut costs = Vec::new();
    for level in Collection::read("levels", &bytes)?.levels {
        costs.extend(
            positions_that_fit(&level.position()?, BYTES).map(|count| BYTES / count.max(1)),
        );
    }
    ensure!(!costs.is_empty(), "no level is large enough to fill the memory");
    costs.sort_unstable();
    let (count, median, most) = (costs.len(), costs[costs.len() / 2], costs[costs.len() - 1]);
    println!("{count} levels fill 16 MiB: {median} bytes a position at the median, {most} at most");
    Ok(())
}
