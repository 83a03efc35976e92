//! Reads a proof. Its many steps stay text until they are needed.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::iter::Take;

use super::floor::{Cell, Floor, NEVER, State, Way};
use crate::rules::{Direction, Position, Square};

/// The size of the largest proof.
pub const MOST_BYTES: usize = 512 << 20;
const LONGEST_LINE: usize = 16 << 20;
/// Keeps every sum far from overflow.
const MOST_DIGITS: usize = 9;

/// Why a proof does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {reason}")]
pub struct Flaw {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub reason: String,
}

pub struct Proof<'a> {
    /// Present exactly if the bound is a number.
    pub solution: Option<(Line<'a>, Vec<Direction>)>,
    pub bound: i64,
    pub argument: Argument<'a>,
    pub nogoods: Section<'a>,
    pub to: Section<'a>,
    pub from: Section<'a>,
    pub solved: Section<'a>,
    pub start: Line<'a>,
}

pub enum Argument<'a> {
    Waste { prices: Line<'a>, zone: Line<'a> },
    Search { radius: i64 },
}

/// Boxes and a player, with what answers their first shifts.
pub struct Step {
    pub state: State,
    /// The boxes whose first shifts are answered, alone. All of them, unless the line names fewer.
    pub fence: State,
    pub citations: BTreeMap<(Cell, Direction), Vec<i64>>,
}

impl<'a> Proof<'a> {
    pub fn read(position: &Position, bytes: &'a [u8]) -> Result<Self, Flaw> {
        let first = Line { number: 1, rest: "" };
        let limit = format_args!("a proof has at most {} MiB", MOST_BYTES >> 20);
        first.require(bytes.len() <= MOST_BYTES, limit)?;
        let text = str::from_utf8(bytes).map_err(|_| first.flaw("a proof is UTF-8 text"))?;
        let lines = &mut Lines { number: 0, rest: text.trim_start_matches('\u{feff}') };
        let mut head = lines.next().unwrap_or(first);
        let words = [(); 4].map(|()| head.word());
        head.require(words[..2] == ["sokoban", "proof"], "this is not a proof")?;
        head.require(words[2..] == ["1", ""], "only version 1 is known")?;
        lines.match_rows(position)?;
        let bound = lines.expect("bound")?.only(Line::amount)?;
        let solution = (bound != NEVER).then(|| lines.solution()).transpose()?;
        let argument = match lines.take_if("prices") {
            Some(prices) => Argument::Waste { prices, zone: lines.expect("zone")? },
            None => Argument::Search { radius: lines.expect("radius")?.only(Line::amount)? },
        };
        let nogoods = lines.section("nogood");
        let (to, from) = (lines.section("to"), lines.section("from"));
        if let (Argument::Waste { .. }, Some(line)) =
            (&argument, to.clone().chain(from.clone()).next())
        {
            return Err(line.flaw("a proof by waste lists no positions"));
        }
        let solved = lines.section("solved");
        let start = lines.expect("start")?;
        lines.expect("end")?.only(|_| Ok(()))?;
        lines.next().map_or(Ok(()), |line| Err(line.flaw("nothing may follow `end`")))?;
        Ok(Self { solution, bound, argument, nogoods, to, from, solved, start })
    }
}

/// The lines that begin with one keyword, without it.
#[derive(Clone)]
pub struct Section<'a>(Take<Lines<'a>>);

impl<'a> Iterator for Section<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let mut line = self.0.next()?;
        line.word();
        Some(line)
    }
}

/// The lines that are not blank.
#[derive(Clone)]
struct Lines<'a> {
    number: usize,
    rest: &'a str,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        while !self.rest.is_empty() {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            self.number += 1;
            self.rest = rest;
            if !line.trim_ascii().is_empty() {
                return Some(Line { number: self.number, rest: line });
            }
        }
        None
    }
}

impl<'a> Lines<'a> {
    /// What follows `keyword` on the next line, if that begins with it.
    fn take_if(&mut self, keyword: &str) -> Option<Line<'a>> {
        let mut after = self.clone();
        let mut line = after.next().filter(|line| line.rest.len() <= LONGEST_LINE)?;
        line.skip(keyword).then(|| *self = after).map(|()| line)
    }

    fn expect(&mut self, keyword: &str) -> Result<Line<'a>, Flaw> {
        self.take_if(keyword).ok_or_else(|| match self.next() {
            Some(line) if line.rest.len() > LONGEST_LINE => line.flaw("the line is too long"),
            Some(line) => line.flaw(format_args!("`{keyword}` is expected")),
            None => Flaw { line: self.number, reason: "the proof is cut short".to_owned() },
        })
    }

    fn section(&mut self, keyword: &str) -> Section<'a> {
        Section(self.clone().take(std::iter::from_fn(|| self.take_if(keyword)).count()))
    }

    fn match_rows(&mut self, position: &Position) -> Result<(), Flaw> {
        let board = position.board();
        let other = "the proof is for another position";
        let row = |row| (0..board.width()).map(move |column| Square::new(row, column));
        let drawn = |number| row(number).map(|it| position.sign(it)).collect::<String>();
        let mut count = 0;
        while let Some(line) = self.take_if("row") {
            let signs = (count < board.height()).then(|| drawn(count).replace(' ', "-"));
            line.require(signs.as_deref() == Some(line.rest.trim_ascii()), other)?;
            count += 1;
        }
        let Some(next) = self.clone().next() else { return Ok(()) };
        next.require(count == board.height(), other)
    }

    fn solution(&mut self) -> Result<(Line<'a>, Vec<Direction>), Flaw> {
        let line = self.expect("solution")?;
        let steps: Option<_> = line.rest.trim_ascii().chars().map(Direction::from_letter).collect();
        Ok((line, steps.ok_or_else(|| line.flaw("a solution has only the letters of `lurd`"))?))
    }
}

/// The words of a line that are not yet read.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    number: usize,
    rest: &'a str,
}

impl<'a> Line<'a> {
    pub fn flaw(self, reason: impl Display) -> Flaw {
        Flaw { line: self.number, reason: reason.to_string() }
    }

    pub fn require(self, holds: bool, otherwise: impl Display) -> Result<(), Flaw> {
        if holds { Ok(()) } else { Err(self.flaw(otherwise)) }
    }

    /// Empty at the end of the line.
    pub fn word(&mut self) -> &'a str {
        let rest = self.rest.trim_ascii_start();
        let word = |byte: &u8| !byte.is_ascii_whitespace();
        let (word, rest) = rest.split_at(rest.bytes().take_while(word).count());
        self.rest = rest;
        word
    }

    pub fn skip(&mut self, word: &str) -> bool {
        let mut after = *self;
        (after.word() == word).then(|| *self = after).is_some()
    }

    /// Reads all that is left of the line with `read`.
    pub fn only<T>(mut self, read: impl Fn(&mut Self) -> Result<T, Flaw>) -> Result<T, Flaw> {
        let value = read(&mut self)?;
        self.require(self.rest.trim_ascii().is_empty(), "the line should have ended sooner")?;
        Ok(value)
    }

    pub fn number(&mut self) -> Result<i64, Flaw> {
        let word = self.word();
        let fits = word.len() <= MOST_DIGITS && word.bytes().all(|byte| byte.is_ascii_digit());
        let number = word.parse().ok().filter(|_| fits);
        number.ok_or_else(|| self.flaw("a number of at most nine digits is expected"))
    }

    pub fn amount(&mut self) -> Result<i64, Flaw> {
        if self.skip("dead") { Ok(NEVER) } else { self.number() }
    }

    pub fn numbers(&mut self) -> Result<Vec<i64>, Flaw> {
        let goes_on =
            |rest: &str| rest.trim_ascii_start().starts_with(|c: char| c.is_ascii_digit());
        std::iter::from_fn(|| goes_on(self.rest).then(|| self.number())).collect()
    }

    pub fn cell(&mut self, floor: &Floor) -> Result<Cell, Flaw> {
        let cell = self.number()? as Cell;
        self.require(cell < floor.size(), "there is no such square").map(|()| cell)
    }

    pub fn cells(&mut self, floor: &Floor) -> Result<Vec<Cell>, Flaw> {
        let cells: Vec<Cell> = self.numbers()?.into_iter().map(|cell| cell as Cell).collect();
        self.require(cells.is_sorted_by(|one, next| one < next), "squares go in rising order")?;
        self.require(cells.last() < Some(&floor.size()), "there is no such square")?;
        Ok(cells)
    }

    pub fn state(&mut self, floor: &Floor) -> Result<State, Flaw> {
        let player = self.cell(floor)?;
        let has_colon = self.skip(":");
        let state = State { player, boxes: self.cells(floor)? };
        self.require(has_colon && !state.boxes.is_empty(), "`:` and boxes are expected")?;
        self.require(!state.has_box(player), "the player stands on a box").map(|()| state)
    }

    pub fn step(&mut self, floor: &Floor, way: Way) -> Result<Step, Flaw> {
        let state = self.state(floor)?;
        let is_fenced = way == Way::Push && self.skip("/");
        let fence = if is_fenced { self.cells(floor)? } else { state.boxes.clone() };
        let is_part = !fence.is_empty() && fence.iter().all(|&cell| state.has_box(cell));
        self.require(is_part, "a fence is made of the line's boxes")?;
        let mut citations = BTreeMap::new();
        while self.skip(";") {
            let cell = self.cell(floor)?;
            let letter = self.word();
            let direction = Direction::ALL.into_iter().find(|it| letter.chars().eq([it.letter()]));
            let direction = direction.ok_or_else(|| self.flaw("a letter of `lurd` is expected"))?;
            let earlier = citations.insert((cell, direction), self.numbers()?);
            self.require(earlier.is_none(), "a shift is answered twice")?;
        }
        Ok(Step { fence: State { boxes: fence, ..state }, state, citations })
    }
}
