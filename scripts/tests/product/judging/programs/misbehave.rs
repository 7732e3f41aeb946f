use proconio::input;
use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::Duration;

fn depth(n: u64) -> u64 {
    let frame = black_box([n; 8]);
    if n == 0 { 0 } else { depth(n - 1) + black_box(frame)[0].min(1) }
}

fn leave(name: &str, command: &mut Command) {
    std::fs::write(format!("{name}.pid"), command.spawn().unwrap().id().to_string()).unwrap();
}

fn main() {
    input! { act: String }
    match act.as_str() {
        "loop" => loop {},
        "sleep" => std::thread::sleep(Duration::from_secs(9999)),
        "nap" => std::thread::sleep(Duration::from_millis(300)),
        "child" => leave("child", Command::new("sleep").arg("9999")),
        "quiet_child" => leave("quiet_child", Command::new("sleep").arg("9999").stdout(Stdio::null())),
        "daemon" => leave("daemon", std::os::unix::process::CommandExt::process_group(Command::new("sleep").arg("9999"), 0)),
        "hang" => {
            leave("hang", Command::new("sleep").arg("9999"));
            loop {}
        }
        "flood" => loop { println!("{}", "x".repeat(9999)) },
        "flood_stderr" => loop { eprintln!("{}", "x".repeat(9999)) },
        "drip" => loop { println!("x") },
        "fill" => drop(black_box(vec![1_u8; 2 << 30])),
        "fill_100" => drop(black_box(vec![1_u8; 100 << 20])),
        "reserve" => black_box(vec![0_u8; 1 << 30])[5] = 1,
        "impossible" => drop(black_box(vec![0_u8; 1 << 60])),
        "recurse" => assert_eq!(depth(400_000), 400_000),
        "bottomless" => drop(black_box(depth(u64::MAX))),
        "debug" => eprintln!("thinking \x1b[2J"),
        "panic" => panic!("on purpose"),
        "overflow" => drop(black_box(black_box(255_u8) + 1)),
        "read" => {
            input! { number: usize }
            black_box(number);
        }
        "thread" => return drop(std::thread::spawn(|| panic!("in a thread")).join()),
        "recover" => drop(std::panic::catch_unwind(|| panic!("caught"))),
        "alone" => {
            std::fs::write("alone.pid", format!("{} {}", std::process::id(), std::os::unix::process::parent_id())).unwrap();
            loop {}
        }
        "abort" => std::process::abort(),
        "status" => std::process::exit(7),
        _ => {}
    }
    println!("ok");
}
