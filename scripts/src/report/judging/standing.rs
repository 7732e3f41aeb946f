//! The last lines of a scored problem's run.

use crate::report::screen::{Screen, Style};
use crate::text::{clip, visible, width};
use crate::units::{count, grouped, show_duration};
use crate::verdict::scoreboard::{CaseScore, Run, Standing};
use crate::workspace::scores::{Attempt, Objective};

/// How many of the worst cases are named.
const WORST: usize = 3;
/// How many cases are shown side by side.
const COMPARED: usize = 10;

/// Short of 100, it is never rounded up to that.
pub fn per_cent(relative: f64) -> String {
    if relative >= 100.0 { "100%".into() } else { format!("{:.2}%", relative.min(99.99)) }
}

/// Without the noise that adding fractions leaves.
pub fn sum(score: f64) -> String {
    if score.fract() == 0.0 { score } else { (score * 1e9).round() / 1e9 }.to_string()
}

pub fn closing_lines(screen: Screen, standing: &Standing) -> String {
    let runs: Vec<&Run> = standing.runs.iter().filter(|run| !run.cases.is_empty()).collect();
    let Some(first) = runs.first() else { return String::new() };
    let objective = match standing.objective {
        None => "higher is better; if not, set objective = \"min\"",
        Some(Objective::Max) => "higher is better",
        Some(Objective::Min) => "lower is better",
    };
    let mut lines = if runs.len() > 1 { side_by_side(&runs) } else { alone(first, standing) };
    if let Some(change) = change(first, standing.objective.unwrap_or_default()) {
        let whose = if runs.len() > 1 { format!("{}: ", first.solution) } else { String::new() };
        lines.push(("change".into(), whose + &change));
    }
    if let Some(path) = &standing.best_source {
        let which = match runs.iter().find(|run| run.is_best_run) {
            Some(run) if runs.len() > 1 => &run.solution,
            Some(_) => "this one",
            None => "an earlier one",
        };
        lines.push(("best run".into(), format!("{which}, kept in {}", path.display())));
    }
    let mut text =
        format!("\n{}  {objective}\n", screen.paint(Style::Strong, visible(&standing.problem)));
    let margin = lines.iter().map(|(label, _)| width(label)).max().unwrap_or(0);
    for (label, line) in lines {
        let padding = " ".repeat(margin - width(&label));
        text += &format!("  {}{padding}  {}\n", screen.paint(Style::Faint, label), visible(line));
    }
    text
}

/// Each line with its label.
fn alone(run: &Run, standing: &Standing) -> Vec<(String, String)> {
    let before: Option<f64> = run.cases.iter().map(|case| case.before?.score()).sum();
    let note = match (failures(run), before) {
        (0, None) => String::new(),
        (0, Some(before)) => format!(", after {} in the run before", sum(before)),
        (failed, _) => format!(", without the {} that failed", count(failed, "case")),
    };
    let mut lines = vec![
        ("total".into(), format!("{}{note}", total(run))),
        ("relative".into(), format!("{} of the best so far, on average", mean_relative(run))),
    ];
    let shortfalls = run.cases.iter().map(|case| 100.0 - case.relative).collect();
    let mut worst = Vec::new();
    for case in greatest(shortfalls, WORST).into_iter().map(|position| &run.cases[position]) {
        if case.attempt == Attempt::Failed {
            worst.push(format!("{} (failed)", name(case)));
        } else if case.relative < 100.0 {
            worst.push(format!("{} ({})", name(case), per_cent(case.relative)));
        }
    }
    if !worst.is_empty() {
        lines.push(("worst".into(), worst.join(", ")));
    }
    let (slowest, limit) = (slowest(run), show_duration(standing.time_limit));
    let time = show_duration(slowest.time);
    lines.push(("slowest".into(), format!("{time} of {limit}, on case {}", name(slowest))));
    lines
}

/// A column for each solution. Of many cases, those on which some solution is furthest behind.
fn side_by_side(runs: &[&Run]) -> Vec<(String, String)> {
    let row = |label: &str, cell: &dyn Fn(&Run) -> String| -> (String, Vec<String>) {
        (label.into(), runs.iter().map(|run| cell(run)).collect())
    };
    let mut rows = vec![row("", &|run| clip(&run.solution, 20))];
    let shortfall = |case: &CaseScore| {
        let relatives = runs.iter().filter_map(|run| Some(run.case(case.position)?.relative));
        100.0 - relatives.fold(100.0, f64::min)
    };
    let cases = &runs[0].cases;
    let shown = greatest(cases.iter().map(shortfall).collect(), COMPARED);
    for (_, case) in cases.iter().enumerate().filter(|(at, _)| shown.contains(at)) {
        let score =
            |run: &Run| run.case(case.position).map_or("-".into(), |case| case.attempt.to_string());
        rows.push(row(&name(case), &score));
    }
    if cases.len() > COMPARED {
        rows.push(row("…", &|_| "…".into()));
    }
    rows.push(row("total", &total));
    rows.push(row("relative", &mean_relative));
    rows.push(row("at best", &|run| {
        grouped(run.cases.iter().filter(|case| case.relative == 100.0).count())
    }));
    if runs.iter().any(|run| failures(run) > 0) {
        rows.push(row("failed", &|run| grouped(failures(run))));
    }
    rows.push(row("slowest", &|run| show_duration(slowest(run).time)));

    let mut lines: Vec<_> = rows.iter().map(|(label, _)| (label.clone(), String::new())).collect();
    for column in 0..runs.len() {
        let widest = rows.iter().map(|(_, cells)| width(&cells[column])).max().unwrap_or(0);
        for ((_, line), (_, cells)) in lines.iter_mut().zip(&rows) {
            let gap = if column == 0 { 0 } else { 3 };
            *line += &(" ".repeat(gap + widest - width(&cells[column])) + &cells[column]);
        }
    }
    lines
}

/// Against the main solution's last whole run, on the cases that it had.
fn change(run: &Run, objective: Objective) -> Option<String> {
    let (mut better, mut worse, mut same) = (0, 0, 0);
    for case in &run.cases {
        match case.before {
            Some(before) if objective.prefers(case.attempt, before) => better += 1,
            Some(before) if objective.prefers(before, case.attempt) => worse += 1,
            Some(_) => same += 1,
            None => {}
        }
    }
    if !run.is_main || better + worse + same == 0 {
        return None;
    }
    let [better, worse, same] = [better, worse, same].map(grouped);
    Some(format!("{better} better, {worse} worse, {same} the same as in the run before"))
}

/// The positions of the `most` greatest values, the greatest first.
fn greatest(values: Vec<f64>, most: usize) -> Vec<usize> {
    let mut positions: Vec<usize> = Vec::new();
    for (position, &value) in values.iter().enumerate() {
        let rank = positions.iter().take_while(|&&earlier| values[earlier] >= value).count();
        positions.insert(rank, position);
        positions.truncate(most);
    }
    positions
}

fn name(case: &CaseScore) -> String {
    clip(&visible(&case.name), 12)
}

fn total(run: &Run) -> String {
    let scores = run.cases.iter().filter_map(|case| case.attempt.score());
    sum(scores.fold(0.0, |total, score| total + score))
}

fn mean_relative(run: &Run) -> String {
    per_cent(run.cases.iter().map(|case| case.relative).sum::<f64>() / run.cases.len() as f64)
}

fn failures(run: &Run) -> usize {
    run.cases.iter().filter(|case| case.attempt == Attempt::Failed).count()
}

fn slowest(run: &Run) -> &CaseScore {
    run.cases.iter().max_by_key(|case| case.time).expect("only runs with cases are shown")
}
