//! When two spellings are one name: a statement's `N` and `maxJump` are Rust's `n` and `max_jump`.

/// What a rule calls a value's position in its list. In a table they are its row and its column.
pub const POSITIONS: [&str; 2] = ["i", "j"];

/// Whether they differ only in case and underscores.
pub fn alike(one: &str, other: &str) -> bool {
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    bare(one) == bare(other)
}

/// The one of `names` that `typed` means. The nearest spelling wins, since `a` may be beside `A`.
pub fn find<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let likenesses: [fn(&str, &str) -> bool; 3] = [str::eq, str::eq_ignore_ascii_case, alike];
    likenesses.iter().find_map(|is_like| names.iter().copied().find(|name| is_like(name, typed)))
}

#[test]
fn the_nearest_spelling_wins() {
    let names = ["max_jump", "MaxJump", "A", "a"];
    let found = ["a", "A", "maxJump", "MAX_JUMP", "max__jump", "b"].map(|name| find(name, &names));
    let [underscored, joined] = [Some("max_jump"), Some("MaxJump")];
    assert_eq!(found, [Some("a"), Some("A"), joined, underscored, underscored, None]);
}
