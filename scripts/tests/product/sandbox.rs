//! A temporary workspace, and ways to run the tool in it.

use serde_json::{Value, json};
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// Long enough for any machine: it only ends a test that would otherwise hang.
const PATIENCE: Duration = Duration::from_secs(180);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Every file below a folder.
pub fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

pub struct Sandbox {
    _folder: TempDir,
    pub root: PathBuf,
    /// Borrowed from a pool, so that the dependencies are built once and not for each test.
    pub target: PathBuf,
    _lease: File,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        let lease = (0..).find_map(|slot| {
            let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("sandbox-{slot}"));
            fs::create_dir_all(&target).unwrap();
            let lease = File::create(target.join("lease")).unwrap();
            lease.try_lock().is_ok().then_some((target, lease))
        });
        let ((target, lease), folder) = (lease.unwrap(), TempDir::new().unwrap());
        let root = folder.path().canonicalize().unwrap().join("work space");
        fs::create_dir_all(root.join("problems")).unwrap();
        let mut copy = Command::new("cp");
        copy.current_dir(repository()).args([
            "-pR",
            "Cargo.toml",
            "Cargo.lock",
            "justfile",
            "scripts",
        ]);
        run(copy.arg(&root), "").exits(0);
        Sandbox { _folder: folder, root, target, _lease: lease }
    }

    /// With one of the repository's problems, its companions and its cases.
    pub fn with(self, problem: &str) -> Sandbox {
        let files = ["problems", "testcases"]
            .into_iter()
            .flat_map(|top| fs::read_dir(repository().join(top).join(problem)).unwrap());
        for path in files
            .map(|file| file.unwrap().path())
            .chain([repository().join(format!("problems/{problem}.rs"))])
        {
            self.write(
                path.strip_prefix(repository()).unwrap().to_str().unwrap(),
                fs::read(&path).unwrap(),
            );
        }
        self
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.root.join(path).parent().unwrap()).unwrap();
        fs::write(self.root.join(path), contents).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.root.join(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `settings` are lines of TOML.
    pub fn problem(&self, name: &str, settings: &str, code: &str) {
        let block: String = settings.lines().map(|line| format!("//! {line}\n")).collect();
        self.write(&format!("problems/{name}.rs"), format!("//! ```toml\n{block}//! ```\n{code}"));
    }

    pub fn case(&self, path: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) {
        self.write(&format!("testcases/{path}.in"), input);
        self.write(&format!("testcases/{path}.out"), answer);
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.root)
            .env("CARGO_TARGET_DIR", &self.target)
            .env_remove("LD_LIBRARY_PATH");
        command
    }

    /// `arguments` are split at spaces.
    pub fn judge(&self, arguments: &str) -> Ran {
        run(self.command(JUDGE).args(arguments.split(' ')), "")
    }

    /// The server, and the free port that it chose.
    pub fn listen(&self) -> (Running, u16) {
        let running = self.start("listen --port 0");
        let port = running.until("listening").split([':', ';']).nth(1).unwrap().parse().unwrap();
        (running, port)
    }

    pub fn start(&self, arguments: &str) -> Running {
        Running::start(self.command(JUDGE).args(arguments.split(' ')))
    }
}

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
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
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

/// The status of the reply.
pub fn request(port: u16, headers: &str, body: &str) -> u16 {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    write!(
        stream,
        "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply[9..12].parse().unwrap()
}

pub fn post(port: u16, problem: &Value) -> u16 {
    request(
        port,
        "Origin: chrome-extension://abc\r\nContent-Type: application/json",
        &problem.to_string(),
    )
}

pub fn problem(title: &str, url: &str) -> Value {
    json!({"name": title, "url": url, "memoryLimit": 64, "timeLimit": 1500, "input": {"type": "stdin"},
           "output": {"type": "stdout"}, "tests": [{"input": "3\n1 5 2\n", "output": "5\n"}]})
}

pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }";
