//! Any progress goes out and comes back, as a backup and as SOK.

use super::*;
use crate::formats::{Collection, Level};

const BOARDS: [&str; 2] = [HALL, "#######\n#-----#\n#@$.--#\n#-----#\n#######"];

/// The progress after `sittings`, each of them a board and the keys that are pressed on it.
fn progress_after(sittings: &[(usize, String)]) -> Store {
    let mut store = Store::in_memory();
    for (board, keys) in sittings {
        let start = drawn(BOARDS[*board]);
        let name = LevelName { pack: "Pack".into(), title: keys.clone() };
        let mut game = store.resume(&start);
        for key in keys.chars() {
            match key {
                'z' => _ = game.undo(),
                '/' => _ = game.restart(),
                '?' => game.mark_helped(),
                '!' => _ = game.mark_mistake(game.pushes(), crate::game::Harm::Fatal),
                'M' => bookmark(&mut game, keys),
                'P' => store.save_par(&start, Pushes(2)),
                'B' => _ = game.reverse_mut().unwrap().step(Direction::Left, Grip::Pull),
                'D' => {
                    let drill = Drill { moves: game.moves().to_vec(), ..Drill::default() };
                    store.put_drill(&start, &name, drill);
                }
                'K' => {
                    let (title, start) = (keys.clone(), start.clone());
                    store.keep(vec![SeriesLevel { series: Series::Daily(7), title, start }]);
                }
                letter => _ = game.step(Direction::from_letter(letter).unwrap()),
            }
            store.save_game(&game, &name);
            let origin = [SolutionOrigin::Played, SolutionOrigin::Watched][keys.len() % 2];
            store.save_solutions(&start, &name, Vec::from_iter(won(&game, origin)));
        }
    }
    store
}

fn backed_up(store: &Store) -> Vec<(String, String)> {
    store.back_up(|_| true).collect()
}

fn restore(store: &mut Store, files: &[(String, String)]) {
    files.iter().for_each(|(name, text)| store.restore(name, text.as_bytes()).unwrap());
}

fn sittings() -> impl Strategy<Value = Vec<(usize, String)>> {
    prop::collection::vec((0..BOARDS.len(), "([lurdrrrz]{1,4}[z/?!MPBDK]){1,4}"), 0..5)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_progress_that_is_restored_into_an_empty_home_backs_up_the_same(sittings in sittings()) {
        let files = backed_up(&progress_after(&sittings));
        let mut store = Store::in_memory();
        for _ in 0..2 {
            restore(&mut store, &files);
            prop_assert_eq!(&backed_up(&store), &files);
        }
    }

    #[test]
    fn a_used_home_loses_no_star_to_a_backup_and_twice_changes_nothing(
        ours in sittings(),
        theirs in sittings(),
    ) {
        let (mut store, other) = (progress_after(&ours), progress_after(&theirs));
        let stars = |store: &Store| BOARDS.map(|it| store.summary(id(it)).stars(Some(Pushes(2))));
        let most = stars(&store).into_iter().zip(stars(&other)).map(|(a, b)| a.max(b)).collect_vec();
        restore(&mut store, &backed_up(&other));
        let once = backed_up(&store);
        restore(&mut store, &backed_up(&other));
        prop_assert_eq!(backed_up(&store), once);
        prop_assert_eq!(stars(&store).to_vec(), most);
    }

    #[test]
    fn a_solution_comes_back_from_sok_with_all_that_is_known_of_it(
        manner in prop::sample::select(&Manner::ALL[..]),
        name in "(|Mine|no solution with help|A: b|Snapshot - x|ud|#1)",
        notes in "(|Author: Sample|Origin: a book\nSeen twice)",
        date in prop::option::of(Just("2026-01-31 18:04:00")),
    ) {
        let start = drawn(HALL);
        let played = won(&played(HALL, "rRR"), SolutionOrigin::Pasted).unwrap();
        let saved = SavedSolution { manner, name, notes, date: date.and_then(Date::parse), ..played };
        let mut level = Level::new("Hall", &start);
        level.games.push(saved.to_stored(Some(Metric::Moves)));
        let read = Collection::read("", level.to_string().as_bytes()).unwrap();
        let stored = &read.levels[0].games[0];
        let back = SavedSolution::from_stored(stored.solution(&start).unwrap().unwrap(), stored);
        prop_assert!(back.notes.starts_with(&saved.notes));
        prop_assert_eq!(back.to_stored(None), saved.to_stored(None));
        prop_assert_eq!(SavedSolution { notes: saved.notes.clone(), ..back }, saved);
    }
}
