//! The solver beside the plain search on built-in levels, and beside the textbook on one box.
//!
//! Each pair must agree before it is timed. The solver's time includes its preparation and a whole
//! replayed solution; the other methods only count pushes.

mod grid;

use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use grid::Grid;
use sokoban::internals::plain_search;
use sokoban::{Collection, Limits, Metric, Position, solve};

const PACKS: [(&str, &[u8]); 3] = [
    ("first-steps", include_bytes!("../../levels/first-steps.sok")),
    ("porch", include_bytes!("../../levels/porch.sok")),
    ("workshop", include_bytes!("../../levels/workshop.sok")),
];

fn solver_pushes(position: &Position) -> Option<u32> {
    let report = solve(position, &Limits::default());
    assert!(report.is_proven(Metric::Pushes));
    report.lower_bound(Metric::Pushes)
}

/// Times the solver on `positions`, and `rival` on the same.
fn compare(
    criterion: &mut Criterion,
    title: &str,
    positions: &[Position],
    (name, rival): (&str, &dyn Fn() -> Vec<Option<u32>>),
) {
    let solver = || positions.iter().map(solver_pushes).collect::<Vec<_>>();
    assert_eq!(solver(), rival());
    let mut group = criterion.benchmark_group(title);
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("solver", |bencher| bencher.iter(solver));
    group.bench_function(name, |bencher| bencher.iter(rival));
}

fn packs(criterion: &mut Criterion) {
    for (name, bytes) in PACKS {
        let levels = Collection::read(name, bytes).expect("a built-in pack").levels;
        let positions: Vec<Position> = levels.iter().flat_map(|level| level.position()).collect();
        let plain = || positions.iter().map(|it| Some(plain_search(it)?.0)).collect();
        compare(criterion, name, &positions, ("plain search", &plain));
    }
}

fn one_box(criterion: &mut Criterion) {
    let grids: Vec<Grid> = (0..100).map(|seed| Grid::random(20, seed)).collect();
    let positions: Vec<Position> = grids.iter().map(Grid::position).collect();
    let textbook = || grids.iter().map(Grid::textbook_pushes).collect();
    compare(criterion, "100 grids of 20x20", &positions, ("textbook", &textbook));

    let mut large = (0..).map(|seed| Grid::random(200, seed).position());
    let far = large.find(|grid| solver_pushes(grid) >= Some(200)).expect("seeds without end");
    criterion.bench_function("a grid of 200x200/solver", |it| it.iter(|| solver_pushes(&far)));
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(500))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    packs(&mut criterion);
    one_box(&mut criterion);
    criterion.final_summary();
}
