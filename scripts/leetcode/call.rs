//! One call of one of the solution's functions: its arguments, and what it gives back.
//!
//! Helpers are listed too, with any types at all. So each step has a trait for the types that it
//! knows, and one on `&` that fails, which the compiler takes only where the first does not apply.

use super::print::{Print, printed};
use super::read::{Read, Reader};
use std::any::{Any, type_name};
use std::marker::PhantomData;

pub struct Function {
    pub owner: &'static str,
    pub role: Role,
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub run: fn(&mut Call) -> Result<(), String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A `pub fn` of `Solution`.
    Public,
    Constructor,
    Method,
}

pub struct Call<'a, 'text> {
    pub reader: &'a mut Reader<'text>,
    pub function: &'a Function,
    /// Where each argument starts, if they do not simply follow one another.
    pub places: Vec<usize>,
    /// It only reads the arguments, to see whether they fit.
    pub is_trial: bool,
    /// A design problem's struct.
    pub object: Option<Box<dyn Any>>,
    pub printed: Printed,
    arguments_read: usize,
}

#[derive(Default)]
pub struct Printed {
    /// None for `()`.
    pub text: Option<String>,
    /// The value of a tree's top node.
    pub node: Option<i32>,
}

impl<'a, 'text> Call<'a, 'text> {
    pub fn new(reader: &'a mut Reader<'text>, function: &'a Function) -> Self {
        let (places, object, printed) = Default::default();
        Call { reader, function, places, is_trial: false, object, printed, arguments_read: 0 }
    }

    pub fn run(&mut self) -> Result<(), String> {
        (self.function.run)(self)
    }

    /// Whether to go on and call the function, now that its arguments are read.
    pub fn begin(&mut self) -> bool {
        self.reader.forget_tree();
        !self.is_trial
    }

    pub fn keep(&mut self, object: impl Any) {
        self.object = Some(Box::new(object));
    }

    pub fn object<T: Any>(&mut self) -> Result<&mut T, String> {
        let object = self.object.as_mut().and_then(|object| object.downcast_mut());
        object.ok_or_else(|| format!("`{}::new` must return `Self`", self.function.owner))
    }

    fn parameter(&self) -> &'static str {
        self.function.parameters[self.arguments_read].trim_start_matches("r#")
    }

    fn argument<T: Read>(&mut self) -> Result<T, String> {
        if let Some(&place) = self.places.get(self.arguments_read) {
            self.reader.at = place;
        }
        self.reader.skip_label();
        let value = T::read(self.reader).map_err(|why| format!("`{}`, {why}", self.parameter()));
        self.arguments_read += 1;
        value
    }
}

/// A parameter of type `T`.
pub struct Slot<T>(PhantomData<T>);

pub fn slot<T>() -> Slot<T> {
    Slot(PhantomData)
}

pub trait Owned<T> {
    fn read_argument(self, call: &mut Call) -> Result<Moved<T>, String>;
}

impl<T: Read> Owned<T> for Slot<T> {
    fn read_argument(self, call: &mut Call) -> Result<Moved<T>, String> {
        Ok(Moved(Some(call.argument()?)))
    }
}

pub trait Borrowed<T: Read + Print>: Sized {
    fn read_argument(self, call: &mut Call) -> Result<Lent<T>, String> {
        let (name, value): (_, T) = (call.parameter(), call.argument()?);
        Ok(Lent { name, length: value.items().len(), value })
    }
}

impl<T: Read + Print> Borrowed<T> for Slot<&mut T> {}
impl<T: Read + Print> Borrowed<Vec<T>> for Slot<&mut [T]> {}

pub trait Unreadable<T>: Sized {
    fn read_argument(self, call: &mut Call) -> Result<Moved<T>, String> {
        Err(format!("`{}`: the type `{}` is not supported", call.parameter(), type_name::<T>()))
    }
}

impl<T> Unreadable<T> for &Slot<T> {}

/// An argument that the function takes for its own.
pub struct Moved<T>(Option<T>);

impl<T> Moved<T> {
    pub fn pass(&mut self) -> T {
        self.0.take().expect("an argument is passed once")
    }

    pub fn print_changes(&self, _: &mut Call) {}
}

/// An argument that the function changes in place.
pub struct Lent<T> {
    name: &'static str,
    /// Of a list, before the call.
    length: usize,
    value: T,
}

impl<T: Print> Lent<T> {
    pub fn pass(&mut self) -> &mut T {
        &mut self.value
    }

    /// Without a result, the first such argument is the answer. A result that counts the items to
    /// keep is followed by them, as in a statement: `2, nums = [1,2,_]`.
    pub fn print_changes(&self, call: &mut Call) {
        let Some(result) = &mut call.printed.text else {
            call.printed.text = Some(printed(&self.value));
            return;
        };
        let items = self.value.items();
        if let Some(kept) = result.parse().ok().and_then(|count| items.get(..count)) {
            let mut shown: Vec<_> = kept.iter().map(|&item| printed(item)).collect();
            shown.resize(self.length.max(kept.len()), "_".into());
            *result += &format!(", {} = [{}]", self.name, shown.join(","));
        }
    }
}

pub struct Returned<T>(pub T);

pub trait Printable {
    fn print_result(self) -> Result<Printed, String>;
}

impl<T: Print> Printable for Returned<T> {
    fn print_result(self) -> Result<Printed, String> {
        let text = Some(printed(&self.0)).filter(|text| !text.is_empty());
        Ok(Printed { text, node: self.0.node() })
    }
}

pub trait Unprintable {
    fn print_result(self) -> Result<Printed, String>;
}

impl<T> Unprintable for &Returned<T> {
    fn print_result(self) -> Result<Printed, String> {
        Err(format!("a result of the type `{}` is not supported", type_name::<T>()))
    }
}
