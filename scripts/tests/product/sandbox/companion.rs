//! Stands in for the Competitive Companion extension.

use serde_json::{Value, json};
use std::io::{Read, Write};
use std::net::TcpStream;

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
