//! Imports go one way: a module may use only those that `main.rs` lists before it.

use std::fs;
use std::path::Path;

use regex::Regex;

use crate::harness::files_under;

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

fn captured<'t>(pattern: &str, text: &'t str) -> Vec<&'t str> {
    let pattern = Regex::new(pattern).unwrap();
    let matches = pattern.captures_iter(text);
    matches
        .map(|found| found.get(1).unwrap().as_str())
        .collect()
}

/// The first names of the paths that start at the crate's root. `depth` is 1 for a top-level module.
fn names_from_root(code: &str, depth: usize) -> Vec<&str> {
    let root = format!("(?:crate::|[^:]{})", "super::".repeat(depth));
    let mut names = captured(&format!(r"{root}(\w+)"), code);
    for group in captured(&format!(r"{root}(\{{[^;]*);"), code) {
        names.extend(captured(r"[{,]\s*(\w+)", group));
    }
    names
}

#[test]
fn every_form_of_import_is_found() {
    let code = "use crate::db::Sql;\nuse crate::{ledger::Page, users};\nuse super::super::cli;";
    assert_eq!(names_from_root(code, 2), ["db", "cli", "ledger", "users"]);
    assert_eq!(names_from_root(code, 3), ["db", "ledger", "users"]);
}

#[test]
fn a_module_imports_only_those_listed_before_it() {
    let main = fs::read_to_string(Path::new(SOURCE).join("main.rs")).unwrap();
    let modules = captured(r"(?m)^mod (\w+);", &main);
    let mut faults = Vec::new();

    for file in files_under(Path::new(SOURCE), "rs") {
        let path = file.strip_prefix(SOURCE).unwrap().with_extension("");
        let module_path = Vec::from_iter(path.iter().filter(|name| *name != "mod"));
        if module_path == ["main"] {
            continue;
        }
        let place = modules.iter().position(|name| *name == module_path[0]);
        let later_modules = &modules[place.expect("main.rs lists every module") + 1..];

        let code = fs::read_to_string(&file).unwrap();
        for name in names_from_root(&code, module_path.len()) {
            if later_modules.contains(&name) {
                faults.push(format!("{} imports {name}", file.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
