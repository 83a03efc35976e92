//! The search for levels.

use crate::session::{Address, Packs};

/// The levels that answer to every word of `text`, by their title, number, author or pack, in
/// either case. Those whose number is asked for come first, and then those of the pack `first`.
pub fn find(text: &str, packs: &Packs, first: usize) -> Vec<Address> {
    let text = text.to_lowercase();
    let words: Vec<(&str, Option<usize>)> =
        text.split_whitespace().map(|word| (word, word.parse().ok())).collect();
    let (mut numbered, mut others) = (Vec::new(), Vec::new());
    for number in (first..packs.all().len()).chain(0..first) {
        let pack = &packs[number].pack;
        let names = [Some(&pack.title), Some(&pack.name), pack.author.as_ref()];
        let mut open = words.clone();
        open.retain(|(word, _)| !names.iter().flatten().any(|name| holds(name, word)));
        for (index, level) in pack.levels.iter().enumerate() {
            let answers = |&(word, number): &(&str, Option<usize>)| {
                number == Some(index + 1)
                    || holds(&level.title, word)
                    || level.author.as_ref().is_some_and(|author| holds(author, word))
            };
            if open.iter().all(answers) {
                let is_numbered = words.iter().any(|&(_, number)| number == Some(index + 1));
                let found = if is_numbered { &mut numbered } else { &mut others };
                found.push(Address { pack: number, level: index });
            }
        }
    }
    numbered.append(&mut others);
    numbered
}

/// Whether `text` holds `word`, which is in small letters.
fn holds(text: &str, word: &str) -> bool {
    // No copy of each title in the common case, as there may be 100,000.
    if word.is_ascii() {
        text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    } else {
        text.to_lowercase().contains(word)
    }
}
