set positional-arguments
set quiet

judge := "exec " + quote(justfile_directory() / "scripts/run")

[private]
verbs:
    {{ quote(just_executable()) }} --justfile {{ quote(justfile()) }} --list --unsorted

# Build and judge: just test [NAME...] [--case CASE] [--all]
[no-cd]
[no-exit-message]
test *args:
    {{ judge }} test "$@"

# Judge again on every save: just watch NAME
[no-cd]
[no-exit-message]
watch *args:
    {{ judge }} watch "$@"

# Find the smallest failing input: just stress NAME
[no-cd]
[no-exit-message]
stress *args:
    {{ judge }} stress "$@"

# Make one proven file to submit: just bundle NAME [--judge J]
[no-cd]
[no-exit-message]
bundle *args:
    {{ judge }} bundle "$@"

# Start a problem: just new NAME [--with brute,gen]
[no-cd]
[no-exit-message]
new *args:
    {{ judge }} new "$@"

# Add cases from a statement, folder, zip or paste: just add NAME [SOURCE]
[no-cd]
[no-exit-message]
add *args:
    {{ judge }} add "$@"

# Receive problems from Competitive Companion
[no-cd]
[no-exit-message]
listen *args:
    {{ judge }} listen "$@"

# Lint and test the project itself
check:
    cargo fmt --check
    cargo clippy --workspace --all-targets -- -D warnings
    cargo test --workspace

# Measure the figures in docs/performance.md: just bench [PART...]
bench *parts:
    cargo bench --quiet --package judge --profile tool --bench bench -- "$@"

# Bundle every doctest of proconio, itertools and ac-library-rs (several minutes)
sweep:
    cargo test --package judge --profile tool --test product -- --ignored --nocapture
