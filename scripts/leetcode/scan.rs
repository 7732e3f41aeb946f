//! Macros that find the functions of the pasted code, and write a `main` that lists them.
//!
//! They look at each run of five tokens on its own, where a `{…}` or `(…)` is one token. So they
//! do not recurse over the code, and no length of it meets the compiler's recursion limit.

macro_rules! main {
    ($($code:tt)*) => {
        #[allow(warnings, clippy::all)]
        fn main() {
            use $crate::leetcode::call::{Borrowed, Owned, Printable, Unprintable, Unreadable};
            let mut whole = $crate::leetcode::program::Program::default();
            let program = &mut whole;
            $crate::leetcode::scan::windows! { item (program) $($code)* }
            whole.run();
        }
    };
}

/// Calls the macro `$visit` for each token, with the four before it.
macro_rules! windows {
    ($visit:ident $context:tt $($t:tt)*) => {
        $crate::leetcode::scan::windows! {
            @zip $visit $context
            [_ _ _ _ $($t)*] [_ _ _ $($t)* _] [_ _ $($t)* _ _] [_ $($t)* _ _ _] [$($t)* _ _ _ _]
        }
    };
    (
        @zip $visit:ident $context:tt
        [$($a:tt)*] [$($b:tt)*] [$($c:tt)*] [$($d:tt)*] [$($e:tt)*]
    ) => {
        $( $crate::leetcode::scan::$visit! { $context $a $b $c $d $e } )*
    };
}

/// A window of the top level.
macro_rules! item {
    ($context:tt $a:tt [cfg $($condition:tt)*] $c:tt $d:tt $e:tt) => {};
    (($program:ident) $a:tt -> impl $bound:tt $body:tt) => { $program.code(stringify!($body)); };
    (($program:ident) $a:tt $b:tt impl $owner:ident { $($members:tt)* }) => {{
        // Inside an `impl`, a parameter's type may say `Self`.
        trait Listed {
            fn list_members($program: &mut $crate::leetcode::program::Program);
        }
        impl Listed for $owner {
            fn list_members($program: &mut $crate::leetcode::program::Program) {
                $crate::leetcode::scan::windows! { member ($program $owner) $($members)* }
            }
        }
        <$owner as Listed>::list_members($program);
    }};
    (($program:ident) $a:tt $b:tt $c:tt $d:tt { $($code:tt)* }) => {
        $program.code(stringify!($($code)*));
    };
    ($($other:tt)*) => {};
}

/// A window of an `impl`. A generic function has `<` after its name, and so matches no rule.
macro_rules! member {
    ($context:tt [cfg $($condition:tt)*] pub fn $name:tt $parameters:tt) => {};
    ($context:tt $a:tt [cfg $($condition:tt)*] fn $name:tt $parameters:tt) => {};
    ($context:tt $a:tt unsafe fn $name:tt $parameters:tt) => {};
    ($context:tt $a:tt $b:tt fn $name:ident (& $(mut)? self $(, $($rest:tt)*)?)) => {
        $crate::leetcode::scan::function! { $context Method $name [] $($($rest)*)? }
    };
    ($context:tt $a:tt $b:tt fn new ($($parameters:tt)*)) => {
        $crate::leetcode::scan::function! { $context Constructor new [] $($parameters)* }
    };
    (($program:ident Solution) $a:tt pub fn $name:ident ($($parameters:tt)*)) => {
        $crate::leetcode::scan::function! { ($program Solution) Public $name [] $($parameters)* }
    };
    (($program:ident Solution) pub $(const)? $((crate))? fn $name:ident ($($parameters:tt)*)) => {
        $crate::leetcode::scan::function! { ($program Solution) Public $name [] $($parameters)* }
    };
    (($program:ident $owner:ident) $a:tt $b:tt $c:tt fn $name:ident) => {
        $program.enter(stringify!($name));
    };
    (($program:ident $owner:ident) $a:tt $b:tt $c:tt $d:tt { $($code:tt)* }) => {
        $program.code(stringify!($($code)*));
    };
    ($($other:tt)*) => {};
}

/// Moves the parameters into the brackets one by one, then lists the function. One that takes
/// `self` by value or an `impl Trait` is a helper, and is left out.
macro_rules! function {
    ($context:tt $role:ident $name:ident $done:tt mut $($rest:tt)*) => {
        $crate::leetcode::scan::function! { $context $role $name $done $($rest)* }
    };
    (
        $context:tt $role:ident $name:ident $done:tt
        $parameter:tt : $(&)? $(mut)? $(Vec<)? $(Option<)? $(Box<)? impl $($rest:tt)*
    ) => {};
    (
        $context:tt $role:ident $name:ident $done:tt
        $parameter:tt : $(&)? $(mut)? [impl $($bound:tt)*] $($rest:tt)*
    ) => {};
    (
        $context:tt $role:ident $name:ident $done:tt
        $parameter:tt : $(&)? $(mut)? (impl $($bound:tt)*) $($rest:tt)*
    ) => {};
    (
        $context:tt $role:ident $name:ident [$($done:tt)*]
        $parameter:tt : $type:ty $(, $($rest:tt)*)?
    ) => {
        // Each expansion's `held` is a variable of its own.
        $crate::leetcode::scan::function! {
            $context $role $name [$($done)* ($parameter held $type)] $($($rest)*)?
        }
    };
    (
        ($program:ident $owner:ident) $role:ident $name:ident
        [$(($parameter:tt $held:ident $type:ty))*]
    ) => {
        $crate::leetcode::scan::enable! { $role $program }
        $program.add($crate::leetcode::call::Function {
            owner: stringify!($owner),
            role: $crate::leetcode::call::Role::$role,
            name: stringify!($name),
            parameters: &[$(stringify!($parameter)),*],
            run: |call| {
                $( let mut $held = $crate::leetcode::call::slot::<$type>().read_argument(call)?; )*
                if call.begin() {
                    $crate::leetcode::scan::invoke! { $role call $name $($held)* }
                }
                ::std::result::Result::Ok(())
            },
        });
    };
    ($($other:tt)*) => {};
}

macro_rules! enable {
    (Public $program:ident) => {
        $program.entry.replace($crate::leetcode::entry::answer);
    };
    (Constructor $program:ident) => {
        $program.design.replace($crate::leetcode::design::answer);
    };
    (Method $program:ident) => {};
}

macro_rules! invoke {
    (Constructor $call:ident $name:ident $($held:ident)*) => {
        $call.keep(Self::$name($($held.pass()),*));
    };
    (Method $call:ident $name:ident $($held:ident)*) => {
        let object = $call.object::<Self>()?;
        let printed = $crate::leetcode::call::Returned(Self::$name(object, $($held.pass()),*))
            .print_result()?;
        $call.printed = printed;
    };
    (Public $call:ident $name:ident $($held:ident)*) => {
        $call.printed = $crate::leetcode::call::Returned(Self::$name($($held.pass()),*))
            .print_result()?;
        $( $held.print_changes($call); )*
    };
}

pub(crate) use {enable, function, invoke, item, main, member, windows};
