//! The loopback HTTP server that Competitive Companion posts to.
//!
//! The extension gives up after 500 ms, so each connection has a thread that only parses and
//! replies. The posts are handed on, in order, to whoever writes the files.

use super::post::Post;
use crate::text::{clip, decode};
use crate::units::Size;
use anyhow::{Context, Result, anyhow, bail};
use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

const MOST_HEAD: usize = 16 << 10;
const MOST_BODY: Size = Size::mb(16);
const READ_TIMEOUT: Duration = Duration::from_secs(5);

/// Gives the port, and then each post or the reason that it was refused.
pub fn serve(port: u16) -> Result<(u16, Receiver<Result<Post>>)> {
    let taken = |port| {
        let advice = "stop that, or try --port 10045";
        anyhow!("port {port} is taken, perhaps by another `just listen`; {advice}")
    };
    let first = match TcpListener::bind((Ipv4Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(taken(port)),
        bound => bound.with_context(|| format!("cannot listen on port {port}"))?,
    };
    // To a browser `localhost` may mean either address, but a machine may lack the second.
    let port = first.local_addr()?.port();
    let second = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(taken(port)),
        bound => bound.ok(),
    };
    let (sender, posts) = mpsc::channel();
    for listener in [first].into_iter().chain(second) {
        let sender = sender.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let sender = sender.clone();
                let _ = thread::Builder::new().spawn(move || answer(stream, &sender));
            }
        });
    }
    Ok((port, posts))
}

enum NoPost {
    /// The client said nothing, or went away.
    Silence,
    Refused(&'static str, String),
}

fn answer(mut stream: TcpStream, posts: &Sender<Result<Post>>) {
    let _ = stream.set_read_timeout(Some(READ_TIMEOUT));
    let (status, result) = match receive(&mut stream) {
        Ok(post) => ("200 OK", Ok(post)),
        Err(NoPost::Refused(status, why)) => (status, Err(anyhow!("refused a post: {why}"))),
        Err(NoPost::Silence) => return,
    };
    let _ = posts.send(result);
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = stream.write_all(reply.as_bytes());
    // Closing with a body unread would reset the connection, and the reply could be lost.
    let _ = stream.shutdown(Shutdown::Write);
    let _ = std::io::copy(&mut stream.take(16 * MOST_BODY.0), &mut std::io::sink());
}

fn receive(stream: &mut TcpStream) -> Result<Post, NoPost> {
    let bad = |why: String| NoPost::Refused("400 Bad Request", why);
    let mut bytes = Vec::new();
    let (start, length) = loop {
        let mut buffer = [0; 4096];
        let read = stream.read(&mut buffer).ok().filter(|&read| read > 0).ok_or(NoPost::Silence)?;
        bytes.extend(&buffer[..read]);
        let mut headers = [httparse::EMPTY_HEADER; 64];
        let mut request = httparse::Request::new(&mut headers);
        match request.parse(&bytes).map_err(|error| bad(format!("it is not HTTP ({error})")))? {
            httparse::Status::Complete(start) => break (start, admit(&request, stream)?),
            httparse::Status::Partial if bytes.len() > MOST_HEAD => {
                return Err(bad("its headers are too long".into()));
            }
            httparse::Status::Partial => {}
        }
    };
    let mut body = Vec::new();
    let _ = (&bytes[start..]).chain(stream).take(length).read_to_end(&mut body);
    let body = decode(body).map_err(|error| bad(error.to_string()))?;
    let json: serde_json::Value =
        serde_json::from_slice(&body).map_err(|error| bad(format!("it is not JSON ({error})")))?;
    let name = json.get("name").map_or("with no name".into(), |name| clip(&name.to_string(), 80));
    Post::read(json).map_err(|error| bad(format!("the problem {name} cannot be read ({error})")))
}

/// Gives the length of the body, if the request may have come from the extension.
fn admit(request: &httparse::Request, mut stream: &TcpStream) -> Result<u64, NoPost> {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(found.value).trim().to_lowercase())
    };
    let refuse = |status, why: &str| Err(NoPost::Refused(status, why.into()));
    let is_extension = |origin: &String| {
        origin.split_once("://").is_some_and(|parts| parts.0.ends_with("-extension"))
    };
    if let Some(origin) = header("origin").filter(|origin| !is_extension(origin)) {
        return refuse("403 Forbidden", &format!("it came from a web page ({origin})"));
    }
    match header("content-length").and_then(|length| length.parse::<u64>().ok()) {
        _ if request.method != Some("POST") => refuse("405 Method Not Allowed", "it is not a POST"),
        _ if !header("content-type").is_some_and(|kind| kind.starts_with("application/json")) => {
            refuse("415 Unsupported Media Type", "its type is not application/json")
        }
        None => refuse("411 Length Required", "it has no Content-Length"),
        Some(length) if length > MOST_BODY.0 => {
            refuse("413 Content Too Large", &format!("it is over {MOST_BODY}"))
        }
        Some(length) => {
            if header("expect").is_some() {
                let _ = stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
            }
            Ok(length)
        }
    }
}
