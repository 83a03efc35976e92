//! `sokoban explain`: why a position is dead, or what each step of its solution is for.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use itertools::Itertools;
use serde::Serialize;

use crate::cli::answer::{Answer, Status, describe};
use crate::cli::exit::{Exit, Interrupt};
use crate::cli::limits::LimitFlags;
use crate::cli::output::{self, ListFormat};
use crate::cli::search::{self, Task};
use crate::cli::selection::{self, Levels, Name, SOURCE};
use crate::cli::solutions::Steps;
use crate::explain::{DeadEnd, DeadEndKind, Diagram, Explanation, Idea, Plan, Step};
use crate::rules::{Metric, Square};
use crate::solver::{Aim, Cancel, Limits};
use crate::words::pushes;

/// Say why a position is a dead end, or give its ideas and the steps of its solution
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  sokoban explain first-steps --level 5
  sokoban explain levels.sok --level 9 --after urD
  sokoban explain levels.sok --time-limit 1 --format json")]
pub struct Explain {
    #[arg(help = SOURCE)]
    source: PathBuf,
    #[command(flatten)]
    levels: Levels,
    /// Play these moves (l, u, r, d) first, and explain from there
    #[arg(long, value_name = "MOVES", value_parser = Steps::parse)]
    after: Option<Steps>,
    #[command(flatten)]
    limits: LimitFlags,
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: ListFormat,
}

pub fn run(arguments: &Explain, interrupt: Interrupt) -> Result<Exit> {
    let (source, exit) = selection::open(&arguments.source)?;
    let entries = arguments.levels.select(&source)?;
    let task = |_: &_, start| Task::after(start, arguments.after.as_ref());
    let mut out = output::results();
    let print = |answer: &Answer, explanation: Option<Explanation>| {
        answer.remark(true);
        match arguments.format {
            ListFormat::Text => write_text(&mut out, answer, explanation.as_ref()),
            ListFormat::Json => write_json(&mut out, answer, explanation.as_ref()),
        }?;
        out.flush()
    };
    let limits = arguments.limits.limits(Aim::FewestPushes);
    Ok(exit.max(search::each(&entries, limits, Metric::Pushes, interrupt, task, explain, print)?))
}

fn explain(answer: &Answer, limits: &Limits, cancel: &Cancel) -> Option<Explanation> {
    let (position, report) = answer.searched()?;
    Some(Explanation::new(&position, report.clone(), limits, cancel))
}

fn write_text(
    out: &mut impl Write,
    answer: &Answer,
    explanation: Option<&Explanation>,
) -> io::Result<()> {
    let Some(Explanation { report, dead_end, plan, ideas }) = explanation else {
        return answer.write_text(out);
    };
    writeln!(out, "{}: {}", Name(answer.entry), describe(report, answer.metric))?;
    dead_end.iter().try_for_each(|dead_end| write_dead_end(out, dead_end))?;
    for idea in ideas {
        write!(out, "Idea: ")?;
        write_diagram(out, idea.diagram())?;
    }
    plan.iter().try_for_each(|plan| write_plan(out, plan))
}

/// The sentence with its board, and the lesson. Where no pattern fits, the pushes tell the story.
fn write_dead_end(out: &mut impl Write, dead_end: &DeadEnd) -> io::Result<()> {
    let Some((lesson, diagrams)) = dead_end.account.split_last() else { return Ok(()) };
    let shown = if dead_end.kind == DeadEndKind::Tangled { diagrams.len() } else { 1 };
    diagrams.iter().take(shown).try_for_each(|diagram| write_diagram(out, diagram))?;
    writeln!(out, "{}", lesson.sentence)
}

fn write_diagram(out: &mut impl Write, diagram: &Diagram) -> io::Result<()> {
    let Diagram { position, marks, sentence } = diagram;
    let this = Vec::from_iter(marks.this);
    let legend = [
        ('X', "at fault", &marks.blamed),
        ('T', "this box", &this),
        ('O', "other box", &marks.others),
        ('!', "marked goal", &marks.goals),
        (':', "shaded", &marks.area),
    ];
    let arrows = marks
        .pushes
        .iter()
        .filter(|it| !marks.goals.contains(&it.to()))
        .map(|it| (it.to(), ['<', '^', '>', 'v'][it.direction as usize]));
    let marked = legend
        .iter()
        .rev()
        .flat_map(|&(sign, _, squares)| squares.iter().map(move |&it| (it, sign)));
    let is_seen = |&(square, sign): &(Square, char)| {
        sign.is_ascii_uppercase() || square != position.player() && !position.has_box(square)
    };
    let signs: HashMap<Square, char> = marked.chain(arrows).filter(is_seen).collect();
    let sign = |square| signs.get(&square).copied().unwrap_or_else(|| position.sign(square));
    writeln!(out, "{sentence}")?;
    for row in 0..position.board().height() {
        let line: String =
            (0..position.board().width()).map(|it| sign(Square::new(row, it))).collect();
        writeln!(out, "  {}", line.trim_end())?;
    }
    for (sign, meaning, squares) in legend.into_iter().filter(|(.., squares)| !squares.is_empty()) {
        match sign {
            ':' => writeln!(out, "  {sign} {meaning}"),
            _ => writeln!(out, "  {sign} {meaning}: {}", named(squares)),
        }?;
    }
    Ok(())
}

fn write_plan(out: &mut impl Write, plan: &Plan) -> io::Result<()> {
    for (number, step) in (1..).zip(plan.steps()) {
        let (from, to) = (named(&[step.from]), named(&[step.to]));
        write!(out, "{number:>3}. {from} to {to}, {}", pushes(step.pushes))?;
        for (meaning, squares) in [("other box", &step.marks.others), ("marked", &step.marks.goals)]
        {
            if !squares.is_empty() {
                write!(out, "; {meaning} {}", named(squares))?;
            }
        }
        writeln!(out, "\n     {}", step.text)?;
    }
    Ok(())
}

/// "[2,3] [2,4]".
fn named(squares: &[Square]) -> String {
    squares.iter().map(|Square { row, column }| format!("[{row},{column}]")).join(" ")
}

type Pair = [u16; 2];

const fn pair(square: Square) -> Pair {
    [square.row, square.column]
}

#[derive(Serialize)]
struct DeadEndRecord<'a> {
    kind: &'static str,
    boxes: Vec<Pair>,
    others: Vec<Pair>,
    goals: Vec<Pair>,
    area: Vec<Pair>,
    text: &'a str,
}

impl<'a> DeadEndRecord<'a> {
    fn new(dead_end: &'a DeadEnd) -> Self {
        let [boxes, others, goals, area] =
            [&dead_end.boxes, &dead_end.others, &dead_end.goals, &dead_end.area]
                .map(|squares| squares.iter().copied().map(pair).collect());
        Self { kind: dead_end.kind.name(), boxes, others, goals, area, text: &dead_end.text }
    }
}

#[derive(Serialize)]
struct StepRecord<'a> {
    from: Pair,
    to: Pair,
    pushes: u32,
    purpose: &'static str,
    r#for: Option<Pair>,
    text: &'a str,
}

impl<'a> StepRecord<'a> {
    fn new(step: &'a Step) -> Self {
        Self {
            from: pair(step.from),
            to: pair(step.to),
            pushes: step.pushes.0,
            purpose: step.purpose.name(),
            r#for: step.serves.map(pair),
            text: &step.text,
        }
    }
}

#[derive(Serialize)]
struct IdeaRecord<'a> {
    kind: &'static str,
    squares: Vec<Pair>,
    holds: &'static str,
    text: &'a str,
}

impl<'a> IdeaRecord<'a> {
    fn new(idea: &'a Idea) -> Self {
        let squares = idea.squares.iter().copied().map(pair).collect();
        Self { kind: idea.kind.name(), squares, holds: idea.holds.name(), text: &idea.text }
    }
}

fn write_json(
    out: &mut impl Write,
    answer: &Answer,
    explanation: Option<&Explanation>,
) -> io::Result<()> {
    #[derive(Serialize)]
    struct Fields<'a> {
        status: Status,
        stopped_by: Option<&'static str>,
        dead_end: Option<DeadEndRecord<'a>>,
        plan: Option<Vec<StepRecord<'a>>>,
        ideas: Option<Vec<IdeaRecord<'a>>>,
        error: Option<&'a str>,
    }
    let plan = explanation.and_then(|explanation| explanation.plan.as_ref());
    let fields = Fields {
        status: answer.status(),
        stopped_by: answer.stopped_by(),
        dead_end: explanation.and_then(|it| it.dead_end.as_ref()).map(DeadEndRecord::new),
        plan: plan.map(|plan| plan.steps().iter().map(StepRecord::new).collect()),
        ideas: plan.and(explanation).map(|it| it.ideas.iter().map(IdeaRecord::new).collect()),
        error: answer.finding.error(),
    };
    output::write_record(out, answer.entry, fields)
}
