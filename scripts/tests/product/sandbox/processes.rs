//! Runs a command to its end or in the background, and checks what it says.

use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Long enough for any machine: it only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
    std::thread::spawn(move || pipe.write_all(&stdin));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Ran {
        assert_eq!(self.status, Some(status), "\n{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Ran {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no {text:?} in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks `--json` output. Each row is `PROBLEM/CASE VERDICT`, then any part of the message.
    #[track_caller]
    pub fn gives(self, rows: &[&str]) -> Ran {
        let results = self.json();
        for row in rows {
            let mut parts = row.splitn(3, ' ');
            let (problem, case) = parts.next().unwrap().split_once('/').unwrap();
            let is_it = |result: &&Value| {
                result["problem"] == problem && result["case"].as_str().unwrap_or("") == case
            };
            let result = results
                .iter()
                .find(is_it)
                .unwrap_or_else(|| panic!("no {row} in\n{}{}", self.stdout, self.stderr));
            assert_eq!(result["verdict"], parts.next().unwrap(), "{result}");
            assert!(
                result["message"].as_str().unwrap_or("").contains(parts.next().unwrap_or("")),
                "{row}: {result}"
            );
        }
        self
    }
}

/// The tool in the background, killed when dropped.
pub struct Running {
    pub child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Running {
        let (reader, writer) = std::io::pipe().unwrap();
        let child = command
            .stdin(Stdio::null())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Running { child, lines }
    }

    /// All that is printed up to a line with `text` in it.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        let mut printed = String::new();
        let deadline = Instant::now() + PATIENCE;
        while let Ok(line) =
            self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {
            printed += &format!("{line}\n");
            if line.contains(text) {
                return printed;
            }
        }
        panic!("no {text:?} in\n{printed}");
    }

    pub fn signal(&mut self, name: &str) -> Option<i32> {
        run(Command::new("kill").args(["-s", name, &self.child.id().to_string()]), "").exits(0);
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "never: {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub fn is_alive(pid: &str) -> bool {
    let state = run(Command::new("ps").args(["-o", "stat=", "-p", pid.trim()]), "").stdout;
    !state.trim().is_empty() && !state.trim().starts_with('Z')
}
