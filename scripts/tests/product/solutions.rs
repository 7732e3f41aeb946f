//! The shipped solutions, against independent oracles, and on every form of input.

use crate::sandbox::{JUDGE, Ran, Sandbox, eventually, repository, run, utf16};
use std::collections::{HashMap, VecDeque};
use std::io::Write;
use std::process::{Command, Stdio};

fn built(problem: &str) -> Sandbox {
    let sandbox = Sandbox::new().with(problem);
    sandbox.judge("test --all").exits(0);
    sandbox
}

fn feed(sandbox: &Sandbox, program: &str, input: impl AsRef<[u8]>) -> Ran {
    run(&mut Command::new(sandbox.target.join("debug").join(program)), input)
}

#[track_caller]
fn assert_refused(ran: Ran, answered: &str, error: &str) {
    let ran = ran.exits(2).says(error);
    assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), (answered, 1), "{}", ran.stderr);
}

#[test]
fn every_sample_in_this_workspace_passes() {
    run(Command::new(JUDGE).current_dir(repository()).args(["test", "--all"]), "").exits(0);
}

#[test]
fn stones_agrees_with_a_search_over_all_grids() {
    let (mut moves, mut queue) = (HashMap::from([([1_u8; 9], 0)]), VecDeque::from([[1_u8; 9]]));
    while let Some(grid) = queue.pop_front() {
        for (from, to) in (0..81_usize).map(|pair| (pair / 9, pair % 9)) {
            if grid[from] > 0 && (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3) == 1 {
                let (mut next, further) = (grid, moves[&grid] + 1);
                next[from] -= 1;
                next[to] += 1;
                moves.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    further
                });
            }
        }
    }
    assert_eq!((moves.len(), moves.values().sum()), (24_310, 163_168));
    let input: String = moves.keys().flatten().map(|count| format!("{count} ")).collect();
    let sandbox = built("stones");
    for (program, wrong) in [
        ("stones", 0),
        ("examples/stones-brute", 0),
        ("examples/stones-greedy_from_piles", 5556),
        ("examples/stones-greedy_from_holes", 2204),
    ] {
        let answers = feed(&sandbox, program, &input).exits(0).stdout;
        let right = answers
            .lines()
            .zip(moves.values())
            .filter(|(got, expected)| *got == expected.to_string());
        assert_eq!(right.count(), 24_310 - wrong, "{program}");
    }
}

#[test]
fn stones_reads_every_form_and_misreads_none() {
    let sandbox = built("stones");
    let list = "[[1,1,0],[1,1,1],[1,2,1]]";
    for form in [
        "\u{feff}\r\n1 1 0 \r\n\r\n1\u{3000}1 1\r\n1 2 1",
        &format!("\u{feff}{list}"),
        "grid = [ [1, 1, 0],\n [1, 1, 1],\n [1, 2, 1] ]",
        &format!("Input: grid = {list}"),
        "输入：grid ＝ ［［1，1，0］，［1，1，1］，［1，2，1］］",
    ] {
        assert_eq!(
            feed(&sandbox, "stones", format!("{form}\n1 3 0 1 0 0 1 0 3")).exits(0).stdout,
            "3\n4\n",
            "{form}"
        );
    }
    for (bad, cause) in [
        ("1 1 1 1 1 1 1 1 2", "it holds 10 stones"),
        ("-1 2 2 1 1 1 1 1 1", "a count is a whole number from 0 to 9, not \"-1\""),
        ("[[1.5,1,1],[1,1,1],[1,1,0.5]]", "a count is a whole number from 0 to 9, not \"1.5\""),
        ("1 1 1 1", "only 4 of 9"),
        ("[[1,1],[1,1,1,1],[1,1,1]]", "\"[[1,1],[1,1,1,1],[1,1,1]]\" is not three rows of three"),
        ("[[1 1 1],[1,1,1],[1,1,1]]", "\"[[1 1 1]"),
        ("Output: 3", "stray text \"Output:\""),
    ] {
        assert_refused(
            feed(&sandbox, "stones", format!("{list}\n{bad}")),
            "3\n",
            &format!("grid 2: {cause}"),
        );
    }
    assert_refused(feed(&sandbox, "stones", " \n"), "", "empty");
    assert_refused(feed(&sandbox, "stones", utf16(list)), "", "UTF-16");
    assert_refused(feed(&sandbox, "stones", &utf16("1 1 0")[2..]), "", "UTF-16");
}

#[test]
fn tiles_agrees_with_its_reference_on_random_rooms() {
    let (mut rng, mut input) = (fastrand::Rng::with_seed(1), String::new());
    for _ in 0..3000 {
        let (w, h, walls) = (rng.usize(1..=20), rng.usize(1..=20), rng.f64() * 0.6);
        let mut tiles: Vec<_> =
            (0..w * h).map(|_| if rng.f64() < walls { '#' } else { '.' }).collect();
        tiles[rng.usize(..w * h)] = '@';
        input += &format!(
            "{w} {h}\n{}\n",
            tiles.chunks(w).map(String::from_iter).collect::<Vec<_>>().join("\n")
        );
    }
    let sandbox = built("tiles");
    let answers = feed(&sandbox, "tiles", &input).exits(0).stdout;
    assert_eq!(answers.lines().count(), 3000);
    assert_eq!(answers, feed(&sandbox, "examples/tiles-brute", &input).stdout);
}

#[test]
fn tiles_reads_every_form_and_misreads_none() {
    let sandbox = built("tiles");
    for form in
        ["\u{feff}2 2 \r\n\r\n@. \r\n#.\r\n0 0", "\u{feff}\n2 2\n@.\n#.", "2 2 @. #. 0 0 anything"]
    {
        assert_eq!(feed(&sandbox, "tiles", form).exits(0).stdout, "3\n", "{form}");
    }
    let turn = |row: usize| {
        if row % 4 == 1 {
            format!("{}.", "#".repeat(1999))
        } else {
            format!(".{}", "#".repeat(1999))
        }
    };
    let snake: Vec<_> =
        (0..2000).map(|row| if row % 2 == 0 { ".".repeat(2000) } else { turn(row) }).collect();
    assert_eq!(
        feed(&sandbox, "tiles", format!("2000 2000\n@{}", &snake.join("\n")[1..])).stdout,
        "2001000\n"
    );
    for (bad, cause) in [
        ("10001 1", "a side is a number from 1 to 10000, not \"10001\""),
        ("-1 1", "a side is"),
        ("2 x", "a side is"),
        ("0 3", "the size is 0 3"),
        ("3", "the height is missing"),
        ("3 2 @.. ..", "row 2 is 2 wide, not 3"),
        ("3 2 @.. 0 0", "row 2 of 2 is missing"),
        ("2 1 @é", "row 1 has \"é\""),
        ("2 1 ..", "no row has an `@`"),
        ("1 2 @ @", "row 2 has a second `@`"),
        ("3 2 @. .. ..", "row 1 is 2 wide, not 3; the width comes first"),
        ("2 2 @ . . .", "row 1 is 1 wide, not 2; write a row without spaces"),
    ] {
        assert_refused(
            feed(&sandbox, "tiles", format!("1 1 @ {bad}")),
            "1\n",
            &format!("room 2: {cause}"),
        );
    }
    assert_refused(feed(&sandbox, "tiles", b"1 1\n@\n\xff"), "1\n", "not UTF-8");
    assert_refused(feed(&sandbox, "tiles", utf16("1 1\n@\n")), "", "UTF-16");

    let mut child =
        Command::new(sandbox.target.join("debug/tiles")).stdin(Stdio::piped()).spawn().unwrap();
    let mut still_open = child.stdin.take().unwrap();
    still_open.write_all(b"0 0\n").unwrap();
    let waiter = std::thread::spawn(move || child.wait().unwrap());
    eventually("it ends at `0 0`", || waiter.is_finished());
}
