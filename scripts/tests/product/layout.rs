//! The rules of docs/architecture.md that a machine can check.

use crate::sandbox::{repository, sources};

/// A module may import those in earlier layers only.
const LAYERS: [&str; 8] = [
    "text units",
    "process",
    "input",
    "workspace",
    "verdict",
    "report",
    "stress bundle import",
    "commands main.rs",
];

#[test]
fn imports_run_one_way_and_only_process_is_unsafe() {
    let layer = |module: &str| {
        LAYERS.iter().position(|layer| {
            layer.split(' ').any(|name| name == module || format!("{name}.rs") == module)
        })
    };
    let root = repository().join("scripts/src");
    let mut imports = 0;
    for path in sources(&root) {
        let module = path.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        let code = std::fs::read_to_string(&path).unwrap();
        for used in code
            .split("crate::")
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next())
        {
            assert!(
                used == module || layer(used) < layer(module),
                "{} imports {used}",
                path.display()
            );
            imports += usize::from(layer(used).is_some());
        }
        assert!(
            module == "process" || !(code.contains("unsafe {") || code.contains("libc::")),
            "{}",
            path.display()
        );
    }
    assert!(imports > 100, "{imports}");
}
