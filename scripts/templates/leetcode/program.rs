//! The solution's functions, and the calls that an input asks for.

use super::call::{Call, Function, Role};
use super::print::printed;
use super::read::{Read, Reader};
use std::{env, io, process, thread};

/// Dropping a list or a tree recurses once for each level.
const STACK: usize = 256 << 20;

/// The methods of a design problem whose input is one value, to be written and read back.
const ROUND_TRIPS: [[&str; 2]; 2] = [["serialize", "deserialize"], ["encode", "decode"]];

#[derive(Default)]
pub struct Program {
    functions: Vec<Function>,
    /// The text of each block of the code, with the name of the member whose body it is.
    blocks: Vec<(&'static str, &'static str)>,
    member: &'static str,
}

impl Program {
    pub fn add(&mut self, function: Function) {
        self.functions.push(function);
    }

    pub fn enter(&mut self, member: &'static str) {
        self.member = member;
    }

    pub fn code(&mut self, block: &'static str) {
        self.blocks.push((std::mem::take(&mut self.member), block));
    }

    /// A malformed input ends in one line and status 2.
    pub fn run(&self) {
        let answer = || {
            if let Err(cause) = self.answer_stdin() {
                eprintln!("error: {cause}");
                process::exit(2);
            }
        };
        // `just` sets this, along with the stack that the judge or the header gives.
        if env::var_os("LEETCODE").is_some() {
            return answer();
        }
        thread::scope(|scope| {
            let thread = thread::Builder::new().name("main".into()).stack_size(STACK);
            if thread.spawn_scoped(scope, answer).expect("a thread starts").join().is_err() {
                process::exit(101);
            }
        });
    }

    /// The console takes any number of cases in a row.
    fn answer_stdin(&self) -> Result<(), String> {
        let text = io::read_to_string(io::stdin()).map_err(|why| format!("the input: {why}"))?;
        let is_design = self.with_role(Role::Public).next().is_none()
            || self.with_role(Role::Constructor).any(|new| new.owner == "Solution");
        let entry = if is_design { None } else { Some(self.entry(&text)?) };
        let reader = &mut Reader::new(&text);
        loop {
            let start = reader.at;
            let answer = match entry {
                Some(entry) => call_entry(entry, reader)?,
                None => self.design(reader)?,
            };
            println!("{answer}");
            if reader.is_done() {
                return Ok(());
            } else if reader.at == start {
                return Err(reader.expected("no argument"));
            }
        }
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(move |function| function.role == role)
    }

    fn member(&self, owner: &str, name: &str) -> Option<&Function> {
        let is_it = |own: &&Function| own.owner == owner && same_name(own.name, name);
        self.with_role(Role::Method).find(is_it)
    }

    /// The `pub fn` that the site calls. Each test narrows the choice, unless it leaves nothing.
    fn entry(&self, text: &str) -> Result<&Function, String> {
        let mut choices: Vec<_> = self.with_role(Role::Public).collect();
        let trial = |function: &Function| {
            let reader = &mut Reader::new(text);
            let mut call = Call::new(reader, function);
            call.is_trial = true;
            call.run().ok().map(|()| reader.is_done())
        };
        let is_variant = |function: &Function| {
            let base = |other: &Function| function.name.strip_prefix(other.name).unwrap_or("");
            self.with_role(Role::Public).any(|other| !base(other).is_empty())
        };
        let tests: [&dyn Fn(&Function) -> bool; 5] = [
            &|function| !self.is_called(function),
            &|function| labelled_places(function, &mut Reader::new(text)).is_some(),
            &|function| trial(function) == Some(true),
            &|function| trial(function).is_some(),
            &|function| !is_variant(function),
        ];
        for test in tests {
            if choices.len() > 1 && choices.iter().any(|function| test(function)) {
                choices.retain(|function| test(function));
            }
        }
        match choices[..] {
            [first, second, ..] if trial(first).is_some() => Err(format!(
                "both `{}` and `{}` could be the site's function; take `pub` off the other",
                first.name, second.name
            )),
            _ => Ok(choices[0]),
        }
    }

    fn is_called(&self, function: &Function) -> bool {
        let others = self.blocks.iter().filter(|(member, _)| *member != function.name);
        others.flat_map(|(_, block)| block.split("::").skip(1)).any(|after| {
            let mut words = after.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_');
            words.next() == Some(function.name)
        })
    }

    /// Reads a list of names and a list of argument lists, and makes one call for each.
    fn design(&self, reader: &mut Reader) -> Result<String, String> {
        if self.with_role(Role::Constructor).next().is_none() {
            return Err("the code has no `pub fn` in `impl Solution`, and no struct with `new`; \
                        a problem with a supplied API is not supported"
                .into());
        }
        let start = reader.at;
        reader.skip_label();
        let names = Vec::<String>::read(reader);
        let first = names.as_ref().ok().and_then(|names| names.first());
        let is_first = |new: &&Function| first.is_some_and(|name| same_name(new.owner, name));
        let Some(new) = self.with_role(Role::Constructor).find(is_first) else {
            let cause = match &names {
                Ok(_) => format!("no struct `{}` has a `new`", first.map_or("", |name| name)),
                Err(cause) => {
                    format!("{cause}; a problem with a driver of its own is not supported")
                }
            };
            reader.at = start;
            return self.round_trip(reader).unwrap_or(Err(format!("the list of calls, {cause}")));
        };
        let names = names?;
        let (mut object, mut results) = (None, Vec::new());
        reader.skip_label();
        let listed = reader.list(&mut |reader| {
            let name = names.get(results.len()).ok_or_else(|| reader.expected("no more calls"))?;
            let function =
                if results.is_empty() { Some(new) } else { self.member(new.owner, name) };
            let function = function.ok_or_else(|| format!("`{}` has no such method", new.owner))?;
            reader.expect('[', "a list of arguments")?;
            if function.parameters.is_empty() {
                reader.eat_null();
            }
            let mut call = Call::new(reader, function);
            call.object = object.take();
            call.run()?;
            let result = call.printed.text.take();
            object = call.object;
            reader.expect(']', "`]` after the last argument")?;
            results.push(result.unwrap_or("null".into()));
            Ok(())
        });
        match (listed, names.get(results.len())) {
            (Ok(()), None) => Ok(format!("[{}]", results.join(","))),
            (Err(cause), None) => Err(format!("the list of arguments, {cause}")),
            (listed, Some(name)) => {
                let missing = format!("{}: its arguments are missing", reader.place());
                let cause = listed.err().unwrap_or(missing);
                Err(format!("call {} ({}), {cause}", results.len() + 1, printed(name)))
            }
        }
    }

    fn round_trip(&self, reader: &mut Reader) -> Option<Result<String, String>> {
        let steps = self.with_role(Role::Constructor).find_map(|new| {
            ROUND_TRIPS.iter().find_map(|[write, read]| {
                Some([new, self.member(new.owner, write)?, self.member(new.owner, read)?])
            })
        });
        let [new, write, read] = steps?;
        let mut object = None;
        let mut step = |function, reader: &mut Reader| {
            let mut call = Call::new(reader, function);
            call.object = object.take();
            call.run()?;
            object = call.object;
            Ok::<_, String>(call.printed.text.unwrap_or_default())
        };
        let written = step(new, reader).and_then(|_| step(write, reader));
        Some(written.and_then(|written| step(read, &mut Reader::new(&written))))
    }
}

fn call_entry(entry: &Function, reader: &mut Reader) -> Result<String, String> {
    let start = reader.at;
    let places = labelled_places(entry, reader);
    let end = std::mem::replace(&mut reader.at, start);
    let mut call = Call::new(reader, entry);
    call.places = places.unwrap_or_default();
    call.run()?;
    let (printed, was_labelled) = (call.printed, !call.places.is_empty());
    if was_labelled {
        reader.at = end;
    }
    // Where the input names nodes by their values, so does the answer.
    let node = printed.node.filter(|_| reader.named_a_node).map(|value| value.to_string());
    Ok(node.or(printed.text).unwrap_or("null".into()))
}

/// Where each argument starts, if the next ones bear the parameters' names, in any order.
fn labelled_places(function: &Function, reader: &mut Reader) -> Option<Vec<usize>> {
    let mut labels = Vec::new();
    for _ in function.parameters {
        labels.push((reader.skip_label()?, reader.at));
        reader.skip_value();
    }
    let place = |name| Some(labels.iter().find(|label| same_name(label.0, name))?.1);
    let places: Option<Vec<_>> = function.parameters.iter().map(|name| place(name)).collect();
    places.filter(|places| !places.is_empty())
}

/// `maxJump` is `max_jump`.
fn same_name(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| {
        let letters = name.trim_start_matches("r#").bytes().filter(|&letter| letter != b'_');
        letters.map(|letter| letter.to_ascii_lowercase())
    });
    one.eq(other)
}
