//! The figures as Markdown tables.

use crate::figures::Row;

const LEGEND: &str = "\
Simulator operations of the standalone preset, with the stand-in's in parentheses.
page: newest + list, as the mean of all pages. gain: the stand-in's over ours, then in the worst game.
move: newest + list for each legal move, in the worst game.
h20 to h400: history for each earlier move at that ply, in the worst game. h max: the worst from ply 20 on.
";
const HISTORY_PLIES: [usize; 4] = [20, 40, 200, 400];

pub fn print_rows(rows: &[Row]) {
    let heading = [
        "definition",
        "page",
        "gain",
        "move",
        "h20",
        "h40",
        "h200",
        "h400",
        "h max",
        "setup",
        "KB",
        "build ms",
    ];
    println!("{LEGEND}");
    print_table(&heading, &rows.iter().map(cells).collect::<Vec<_>>());
}

fn cells(row: &Row) -> Vec<String> {
    let (ours, theirs) = (&row.ours, row.stand_in.as_ref());
    let beside = |first, second: Option<f64>, decimals| match second {
        Some(_) => format!("{} ({})", number(first, decimals), number(second, decimals)),
        None => number(first, decimals),
    };
    let mut cells = vec![
        row.entry.name.clone(),
        beside(ours.per_page(), theirs.and_then(|games| games.per_page()), 0),
        row.gain().map_or("-".into(), |gain| format!("{gain:.1}, {}", number(row.least_gain(), 1))),
        beside(ours.per_move(), theirs.and_then(|games| games.per_move()), 0),
    ];
    cells.extend(HISTORY_PLIES.map(|at| number(ours.history(|ply| ply == at), 0)));
    cells.extend([
        beside(ours.history(is_late), theirs.and_then(|games| games.history(is_late)), 0),
        row.setup.to_string(),
        number(kilobytes(row), 1),
        number(row.build_ms, 1),
    ]);
    cells
}

#[derive(Clone, Copy)]
enum Bound {
    AtMost(f64),
    AtLeast(f64),
}

use Bound::{AtLeast, AtMost};

pub fn print_targets(rows: &[Row], speed: Option<f64>) {
    let each = |figure: fn(&Row) -> Option<f64>| -> Vec<(&str, f64)> {
        rows.iter().filter_map(|row| Some((&*row.entry.name, figure(row)?))).collect()
    };
    let chess = |figure| each(figure).into_iter().filter(|&(name, _)| name == "chess").collect();
    let overall = |figure: Option<f64>| figure.map(|figure| ("all", figure)).into_iter().collect();
    let logarithms: Vec<f64> = rows.iter().filter_map(Row::gain).map(f64::ln).collect();
    let mean = (!logarithms.is_empty())
        .then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp());
    let targets = [
        ("gain, geometric mean", AtLeast(20.0), overall(mean)),
        ("gain, in each game", AtLeast(8.0), each(|row| row.least_gain())),
        ("for each legal move, chess", AtMost(100.0), chess(|row| row.ours.per_move())),
        ("for each legal move", AtMost(300.0), each(|row| row.ours.per_move())),
        ("history for each earlier move", AtMost(150.0), each(|row| row.ours.history(is_late))),
        ("setup", AtMost(5000.0), each(|row| Some(row.setup as f64))),
        ("all sections, KB", AtMost(64.0), each(kilobytes)),
        ("build, chess, ms", AtMost(10.0), chess(|row| row.build_ms)),
        ("build, ms", AtMost(50.0), each(|row| row.build_ms)),
        (
            "simulator, million operations a second",
            AtLeast(20.0),
            overall(speed.map(|speed| speed / 1e6)),
        ),
    ];
    println!();
    print_table(&["figure", "target", "worst", "verdict"], &targets.map(judge));
}

fn judge((figure, bound, values): (&str, Bound, Vec<(&str, f64)>)) -> Vec<String> {
    let (target, limit, sign) = match bound {
        AtMost(limit) => ("at most", limit, 1.0),
        AtLeast(limit) => ("at least", limit, -1.0),
    };
    let excess = |value: f64| sign * (value - limit);
    let worst = values.iter().max_by(|left, right| excess(left.1).total_cmp(&excess(right.1)));
    let misses = values.iter().filter(|&&(_, value)| excess(value) > 0.0);
    let misses: Vec<_> = misses.map(|&(name, _)| name).collect();
    let verdict = match worst {
        None => "not measured".to_owned(),
        Some(_) if misses.is_empty() => "met".to_owned(),
        Some(_) => format!("MISSED: {}", misses.join(", ")),
    };
    let worst = worst.map_or("-".into(), |(name, value)| format!("{value:.1} ({name})"));
    vec![figure.to_owned(), format!("{target} {limit}"), worst, verdict]
}

fn is_late(ply: usize) -> bool {
    ply >= HISTORY_PLIES[0]
}

fn kilobytes(row: &Row) -> Option<f64> {
    Some(row.bytes as f64 / 1000.0)
}

fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}

fn print_table(heading: &[&str], rows: &[Vec<String>]) {
    // A long list of misses would widen every line.
    const WIDEST: usize = 48;
    let width = |column: usize| {
        let lengths = rows.iter().map(|row| row[column].len()).filter(|&length| length <= WIDEST);
        lengths.fold(heading[column].len(), usize::max)
    };
    let widths: Vec<_> = (0..heading.len()).map(width).collect();
    let heading = heading.iter().map(ToString::to_string).collect();
    let rule = widths.iter().map(|&width| "-".repeat(width)).collect();
    for line in [heading, rule].iter().chain(rows) {
        let cells: Vec<_> =
            line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        println!("| {} |", cells.join(" | "));
    }
}
