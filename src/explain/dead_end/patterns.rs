//! The dead ends that show only when the boxes are played out. Each sentence states something that
//! holds in all their [`Prospects`]: what is needed, and what getting it would cost.

use itertools::Itertools;

use super::glance::Rail;
use super::inquiry::Inquiry;
use super::kind::{DeadEndKind, Pattern};
use super::price::{Price, Trial};
use super::prospects::{Lineup, Prospect, Prospects};
use crate::explain::diagram::Marks;
use crate::explain::sentence::*;
use crate::rules::{Direction, Push};
use crate::solver::meter::{Meter, Stop};
use crate::solver::space::{CellSet, State};
use crate::words::counted;

/// The effort for playing a set of boxes out.
const PROSPECTS_EFFORT: u64 = 60_000_000;
/// The effort for trying them with the player in another region.
const ELSEWHERE_EFFORT: u64 = 10_000_000;
/// A player is shut in, and not out, if the floor beyond is this many times the floor within reach.
const SHUT_IN_RATIO: usize = 3;

/// What a rule makes of a case: `None` if it does not apply.
type Finding = Result<Option<Pattern>, Stop>;

impl Inquiry<'_> {
    /// The plainest true account of `dead`, which is dead with the board to itself.
    pub fn pattern(&self, dead: &State, meter: &mut Meter) -> Finding {
        if let Some(pattern) = self.glance(dead, meter)? {
            return Ok(Some(pattern));
        }
        let start = Lineup::of(dead);
        let explore = |meter: &mut Meter| Prospects::explore(self, &start, meter);
        let Some(prospects) = meter.attempt(PROSPECTS_EFFORT, explore)? else {
            return self.walled_off(dead, meter);
        };
        let case = Case { inquiry: self, dead, start, prospects };
        // The most concrete come first.
        let rules: [fn(&Case, &mut Meter) -> Finding; 9] = [
            |case, meter| case.shut_in(meter),
            |case, meter| case.needs_push(1, meter),
            |case, meter| case.inquiry.walled_off(case.dead, meter),
            |case, meter| case.needs_push(2, meter),
            |case, _| Ok(case.no_safe_push()),
            |case, meter| case.way_home_fails(meter),
            |case, meter| case.closed_off(meter),
            |case, _| Ok(case.blocked()),
            |case, _| Ok(case.rivals()),
        ];
        rules.iter().find_map(|rule| rule(&case, meter).transpose()).transpose()
    }
}

/// Boxes that are dead with the board to themselves, and all that they can still do.
struct Case<'a> {
    inquiry: &'a Inquiry<'a>,
    dead: &'a State,
    start: Lineup,
    prospects: Prospects,
}

/// A box that gets no goal without a push in one of the `directions`, none of which it can have.
struct Need {
    index: usize,
    directions: Vec<Direction>,
    /// Where it could go without them.
    range: CellSet,
}

impl Need {
    fn words(&self) -> Sentence {
        match self.directions[..] {
            [one, another] => clause![one, " or ", another],
            _ => clause![self.directions[0]],
        }
    }
}

impl Case<'_> {
    fn shut_in(&self, meter: &mut Meter) -> Finding {
        let (inquiry, walked) = (self.inquiry, &self.prospects.walked);
        let beyond = &(inquiry.maze.floor() - walked) - &self.dead.boxes;
        if walked.len() * SHUT_IN_RATIO >= beyond.len() || !self.is_alive_from_elsewhere(meter)? {
            return Ok(None);
        }
        let price = inquiry.price(&self.start, |_, region| region.intersects(&beyond), meter)?;
        let opening = sentence!["you are shut in ", shaded("the shaded area")];
        let sentence = match price.is_impossible() {
            true => opening.then(", and can never get out."),
            false => clause![opening, ": getting out ", price.plain_words(), "."],
        };
        let marks = Marks { area: inquiry.squares(walked), ..inquiry.blame(&self.dead.boxes) };
        Ok(Some(self.priced(DeadEndKind::ShutIn, marks, sentence, price)))
    }

    /// A box must be pushed in one of `count` directions, and the player cannot get behind it.
    fn needs_push(&self, count: usize, meter: &mut Meter) -> Finding {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        let needs = self.needs(count, meter)?;
        let too_early = needs.iter().find(|need| self.is_wrong_order(need.index));
        let Some(need) = too_early.or(needs.first()) else { return Ok(None) };
        let (cell, rest) = (self.start.boxes[need.index], self.rest(need.index));
        let stances = |cell| need.directions.iter().map(move |&it| inquiry.stance(cell, it));
        let is_behind = |lineup: &Lineup, region: &CellSet| {
            stances(lineup.boxes[need.index]).any(|it| region.contains(it))
        };
        let price = inquiry.price(&self.start, is_behind, meter)?;
        let stances = maze.set_of(stances(cell));
        let closed = self.closed_regions(&stances);
        let area = inquiry.squares(&(&closed | &(&stances - &rest)));
        let (kind, subject, marks, sentence) = if too_early.is_some() {
            let marks = Marks { others: vec![maze.square(cell)], ..inquiry.blame(&rest) };
            let blockers = this(by_count(rest.len(), "this box", "these"));
            let keep = by_count(rest.len(), " is home, but keeps", " are home, but keep");
            let sentence = sentence![
                "wrong order: ",
                blockers,
                keep,
                " you from pushing ",
                THE_OTHER,
                " ",
                need.directions[0],
                "."
            ];
            (inquiry.kind_of_barrier(&rest), OTHER_BOX, marks, sentence)
        } else {
            let kind = if closed.is_empty() { DeadEndKind::Behind } else { DeadEndKind::ClosedOff };
            (kind, THIS_BOX, self.cast(need.index), self.must_go(need, &price, !area.is_empty()))
        };
        let unless = sentence!["unless it goes ", need.words(), ", ", subject];
        let without = match need.range.intersects(maze.goals()) {
            true => unless.then(" gets no goal of its own."),
            false => clause![unless, " stays on ", shaded("squares with no goal"), "."],
        };
        let premise =
            Some((Marks { area: inquiry.squares(&need.range), ..marks.clone() }, without));
        Ok(Some(Pattern { premise, ..self.priced(kind, Marks { area, ..marks }, sentence, price) }))
    }

    /// The most exact words for `need` and its `price` that fit a line.
    fn must_go(&self, need: &Need, price: &Price, is_shaded: bool) -> Sentence {
        let count = self.start.boxes.len() - 1;
        let must = sentence![THIS_BOX, " must go ", need.words(), ", but "];
        let behind = if is_shaded { clause![shaded("behind it")] } else { clause!["behind it"] };
        let others = if count == 1 { THE_OTHER } else { other("the others") };
        let unsafely = clause![must.clone(), "you cannot safely get ", behind.clone(), "."];
        if price.is_impossible() {
            let block = by_count(count, " blocks", " block");
            let never = clause![must.clone(), "you can never get ", behind.clone(), "."];
            return clause![must, others, block, " every way to get ", behind, "."]
                .or_if_long(never);
        }
        let leave = by_count(count, " leaves", " leave");
        let vague = clause![
            must.clone(),
            others.clone(),
            leave,
            " you no safe way to get ",
            behind.clone(),
            "."
        ]
        .or_if_long(unsafely);
        let Some(harm) = self.harm(price, need.index) else { return vague };
        let cell = self.start.boxes[need.index];
        let attempt = match &price.trials[..] {
            // The arrow on this box must not be taken for the push that it needs.
            [Trial { pushes, .. }]
                if let [push] = pushes[..]
                    && push.from == cell =>
            {
                clause!["pushing it ", push.direction, " to get ", behind]
            }
            _ => clause!["getting ", behind],
        };
        clause![must, attempt, " ", harm, "."].or_if_long(vague)
    }

    /// The plainest come first: those of a box that is off the goals, and then near the player.
    fn needs(&self, count: usize, meter: &mut Meter) -> Result<Vec<Need>, Stop> {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        let mut goals = Vec::new();
        for &cell in &self.start.boxes {
            let alone = State { boxes: maze.set_of([cell]), player: self.start.player };
            goals.push(&inquiry.range(&alone, &maze.empty_set(), meter)? & maze.goals());
        }
        let mut needs = Vec::new();
        for (index, Prospect { start, backed, .. }) in self.prospects.boxes.iter().enumerate() {
            // Where the box would be in its own way, or no push is safe, other rules say it better.
            let around = maze.region(&maze.set_of([*start]), self.start.player);
            let is_plain = |stance| {
                around.contains(stance)
                    && !(self.prospects.are_none() && self.dead.boxes.contains(stance))
            };
            let is_denied = |&it: &Direction| {
                backed[it as usize].is_empty()
                    && inquiry.has_room(*start, it)
                    && is_plain(inquiry.stance(*start, it))
            };
            for directions in Direction::ALL.into_iter().filter(is_denied).combinations(count) {
                meter.work(4 * maze.size())?;
                let range = inquiry.range_without(*start, &directions);
                let mut goals = goals.clone();
                goals[index] &= &range;
                if outnumbered(&goals).is_some() {
                    needs.push(Need { index, directions, range });
                }
            }
        }
        let player = maze.square(self.start.player);
        needs.sort_by_key(|Need { index, range, .. }| {
            (range.intersects(maze.goals()), maze.square(self.start.boxes[*index]).distance(player))
        });
        Ok(needs)
    }

    fn no_safe_push(&self) -> Option<Pattern> {
        let inquiry = self.inquiry;
        let pushes = Some(inquiry.legal_pushes(self.dead)).filter(|_| self.prospects.are_none())?;
        let trials = pushes.into_iter().map(|push| inquiry.trial(&self.start, vec![push]));
        let price = Price { trials: trials.collect::<Option<_>>()?, is_complete: true };
        let boxes = this("these boxes");
        let sentence = match price.trials.len() {
            0 => sentence![boxes, " block each other: you can never get behind one to push it."],
            1 => sentence![boxes, " block each other: their only push ", price.plain_words(), "."],
            _ => sentence![boxes, " block each other: any push ", price.plain_words(), "."],
        };
        Some(self.priced(DeadEndKind::Blocked, inquiry.blame(&self.dead.boxes), sentence, price))
    }

    /// A box gets no goal, and on its shortest way to one the player cannot get behind it.
    fn way_home_fails(&self, meter: &mut Meter) -> Finding {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        for (index, Prospect { start, range, backed }) in self.victims() {
            let mut route = inquiry.lone_route(*start, maze.goals());
            let is_backed = |it: &Push| backed[it.direction as usize].contains(maze.cell(it.from));
            let works = |it: &&Push| is_backed(it) && range.contains(maze.cell(it.to()));
            let made = route.iter().take_while(works).count();
            let Some(&failing) = route.get(made).filter(|it| !is_backed(it)) else { continue };
            // A later rule says that better.
            if self.is_wrong_order(index) {
                continue;
            }
            route.truncate(made);
            let cell = maze.cell(failing.from);
            let stance = inquiry.stance(cell, failing.direction);
            let is_behind = |lineup: &Lineup, region: &CellSet| {
                lineup.boxes[index] == cell && region.contains(stance)
            };
            let price = inquiry.price(&self.start, is_behind, meter)?;
            let opening = match made {
                0 => sentence![THIS_BOX, " wants to go ", failing.direction, ", but "],
                _ => sentence![THIS_BOX, " can go this far, but then "],
            };
            let behind = shaded("behind it");
            let vague = clause![opening.clone(), "you cannot safely get ", behind.clone(), "."];
            let sentence = match self.harm(&price, index) {
                Some(harm) => {
                    clause![opening, "getting ", behind, " ", harm, "."].or_if_long(vague)
                }
                None => vague,
            };
            let other_ways = sentence![
                "no other way is better: ",
                THIS_BOX,
                " can safely reach only ",
                shaded_squares(range.len()),
                "."
            ];
            let premise = (Marks { area: inquiry.squares(range), ..self.cast(index) }, other_ways);
            let marks = Marks { area: vec![maze.square(stance)], ..self.cast(index) };
            let mut pattern = self.priced(DeadEndKind::Behind, marks, sentence, price);
            if made > 0 {
                pattern.marks.pushes = route;
            }
            return Ok(Some(Pattern { premise: Some(premise), ..pattern }));
        }
        Ok(None)
    }

    /// The boxes could get home if only the player were in an area that they close off.
    fn closed_off(&self, meter: &mut Meter) -> Finding {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        let area = self.closed_regions(maze.floor());
        if area.is_empty() || !self.is_alive_from_elsewhere(meter)? {
            return Ok(None);
        }
        let price = inquiry.price(&self.start, |_, region| region.intersects(&area), meter)?;
        let needs = sentence![this("these boxes"), " need a push from ", shaded("the shaded area")];
        let sentence = match price.is_impossible() {
            true => needs.then(", which you can never enter."),
            false => clause![needs.clone(), ", but getting in ", price.plain_words(), "."]
                .or_if_long(clause![needs, ", but getting in jams a box."]),
        };
        let marks = Marks { area: inquiry.squares(&area), ..inquiry.blame(&self.dead.boxes) };
        Ok(Some(self.priced(DeadEndKind::ClosedOff, marks, sentence, price)))
    }

    /// Some box gets to no goal, wherever the rest go.
    fn blocked(&self) -> Option<Pattern> {
        let (inquiry, maze) = (self.inquiry, self.inquiry.maze);
        let (index, victim) = self.victims().next()?;
        let rest = self.rest(index);
        let count = rest.len();
        if self.victims().count() > count {
            let none = by_count(count, "neither", "none");
            let sentence = sentence![
                this("these boxes"),
                " block each other's way: ",
                none,
                " can get home without a jam."
            ];
            return Some(Pattern::new(
                DeadEndKind::Blocked,
                inquiry.blame(&self.dead.boxes),
                sentence,
            ));
        }
        let mut marks = Marks {
            others: vec![maze.square(victim.start)],
            pushes: inquiry.lone_route(victim.start, &(maze.goals() - &rest)),
            ..inquiry.blame(&rest)
        };
        let block = by_count(count, "blocks", "block");
        let (kind, sentence) = if self.is_wrong_order(index) {
            let are = by_count(count, " is", " are");
            let sentence = sentence![
                "wrong order: ",
                these_boxes(count),
                are,
                " home too early, and ",
                block,
                " ",
                other("the other's"),
                " way."
            ];
            (DeadEndKind::Order, sentence)
        } else if let Some(rail) = Rail::under(maze, &rest) {
            marks.area = inquiry.squares(&rail.cells);
            let sentence = sentence![
                these_boxes(count),
                " can never leave ",
                rail.name,
                ", and ",
                block,
                " ",
                other("the other's"),
                " way home."
            ];
            (DeadEndKind::Blocked, sentence)
        } else {
            let they = by_count(count, "it", "they");
            let sentence = sentence![
                "wherever ",
                these_boxes(count),
                " can safely go, ",
                they,
                " ",
                block,
                " ",
                other("the other's"),
                " way home."
            ];
            (DeadEndKind::Blocked, sentence)
        };
        Some(Pattern::new(kind, marks, sentence))
    }

    /// Each box gets to some goal, but in each other's way they get to too few.
    fn rivals(&self) -> Option<Pattern> {
        let (inquiry, maze, prospects) = (self.inquiry, self.inquiry.maze, &self.prospects.boxes);
        let reached = prospects.iter().map(|it| &it.range & maze.goals()).collect_vec();
        let goals = outnumbered(&reached)?;
        let rivals = prospects.iter().zip(&reached).filter(|(_, own)| own.is_subset(goals));
        let rivals = maze.set_of(rivals.map(|(prospect, _)| prospect.start));
        let rest = &self.dead.boxes - &rivals;
        let cause = match rest.len() {
            0 => clause!["in each other's way"],
            count => clause!["with ", other_boxes(count), " in the way"],
        };
        let boxes = Span::Mark(Role::This, format!("these {} boxes", rivals.len()).into());
        let few = Span::Mark(Role::Goals, counted(goals.len(), "goal").into());
        let sentence = sentence![cause, ", ", boxes, " can safely reach only ", few, "."];
        let marks = Marks {
            goals: inquiry.squares(goals),
            others: inquiry.squares(&rest),
            ..inquiry.blame(&rivals)
        };
        Some(Pattern::new(DeadEndKind::Crowded, marks, sentence))
    }

    /// The boxes that get to no goal, with their places in the lineup.
    fn victims(&self) -> impl Iterator<Item = (usize, &Prospect)> {
        let goals = self.inquiry.maze.goals();
        self.prospects.boxes.iter().enumerate().filter(|(_, it)| !it.range.intersects(goals))
    }

    /// Those regions that hold one of `cells`, and of which the player reaches no part.
    fn closed_regions(&self, cells: &CellSet) -> CellSet {
        let (maze, walked) = (self.inquiry.maze, &self.prospects.walked);
        let regions = maze.regions(&self.dead.boxes);
        let closed = regions.filter(|it| it.intersects(cells) && !it.intersects(walked));
        closed.fold(maze.empty_set(), |all, region| &all | &region)
    }

    /// Whether the boxes are proven to get home if only the player were in another region.
    fn is_alive_from_elsewhere(&self, meter: &mut Meter) -> Result<bool, Stop> {
        let (dead, mut alone) = (self.dead, self.inquiry.dead_alone(meter));
        let regions = self.inquiry.maze.regions(&dead.boxes);
        for player in regions.filter(|it| !it.contains(dead.player)).filter_map(|it| it.first()) {
            if alone.decide(&State { player, ..dead.clone() }, ELSEWHERE_EFFORT, meter)?
                == Some(false)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the rest are on goals, and the last push seems to have been one of theirs.
    fn is_wrong_order(&self, index: usize) -> bool {
        let inquiry = self.inquiry;
        inquiry.are_home_too_early(&self.rest(index))
            && !inquiry.may_be_last_pushed(self.start.boxes[index])
    }

    /// All the boxes but the one with this `index`.
    fn rest(&self, index: usize) -> CellSet {
        self.dead.boxes.without(self.start.boxes[index])
    }

    /// The box with this `index` as "this box", and the rest as "the others".
    fn cast(&self, index: usize) -> Marks {
        let blamed = vec![self.inquiry.maze.square(self.start.boxes[index])];
        Marks { blamed, others: self.inquiry.squares(&self.rest(index)), ..Marks::default() }
    }

    /// Names boxes in a sentence whose `subject` is one of them.
    fn namer(&self, subject: usize) -> impl Fn(usize) -> Sentence {
        move |index| match self.start.boxes.len() {
            _ if index == subject => clause!["it"],
            2 => clause![THE_OTHER],
            _ => clause![other("another box")],
        }
    }

    /// Whether the first push of `trial` can be made with the boxes that are left out in place.
    fn is_in_sight(&self, trial: &Trial) -> bool {
        let (inquiry, push) = (self.inquiry, trial.pushes[0]);
        let is_free = |cell| !inquiry.position.has_box(inquiry.maze.square(cell));
        is_free(push.stance(inquiry.maze)) && is_free(push.to)
    }

    /// What every way of `price` does, unless a player could begin none of them on this board.
    fn harm(&self, price: &Price, subject: usize) -> Option<Sentence> {
        let can_be_tried = price.trials.iter().any(|trial| self.is_in_sight(trial));
        price.words(self.namer(subject)).filter(|_| can_be_tried)
    }

    /// A pattern that shows the ways of its `price` as arrows, if they can be told apart.
    fn priced(&self, kind: DeadEndKind, marks: Marks, sentence: Sentence, price: Price) -> Pattern {
        let shifts = price.trials.iter().flat_map(|trial| &trial.pushes);
        let are_in_sight = price.trials.iter().all(|trial| self.is_in_sight(trial));
        let pushes: Vec<Push> = shifts.map(|it| it.as_push(self.inquiry.maze)).collect();
        let are_single = pushes.len() == price.trials.len();
        let is_route = price.trials.len() == 1
            && pushes.iter().tuple_windows().all(|(push, next)| push.to() == next.from);
        let pushes = if are_in_sight && (are_single || is_route) { pushes } else { Vec::new() };
        Pattern { trials: price.trials, ..Pattern::new(kind, Marks { pushes, ..marks }, sentence) }
    }
}

/// Given the goals that each box reaches, some goals that are all that too many boxes reach.
fn outnumbered(reached: &[CellSet]) -> Option<&CellSet> {
    let boxes_within = |goals: &CellSet| reached.iter().filter(|it| it.is_subset(goals)).count();
    reached.iter().filter(|goals| boxes_within(goals) > goals.len()).min_by_key(|goals| goals.len())
}
