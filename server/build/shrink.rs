//! Removes what the browser bundle does not need, which the compiler cannot tell.

use std::mem;

use walrus::{FunctionKind, Module};

use crate::traps::trap_early;

/// Parts of the names of the streams' functions. Only they turn a future into a promise, so take
/// that name out if the calendar comes to do so.
const STREAMS: [&str; 2] = ["wasm_streams", "future_to_promise"];

/// Parts of the names of functions that word a panic and then trap. The words are never shown,
/// because the bundle sets no panic hook.
const PANICS: [&str; 3] = [
    "panicking::panic_fmt",
    "panicking::assert_failed",
    "slice_error_fail",
];

/// An import of the module, which the script must provide under its new name.
pub(crate) struct RenamedImport {
    old: String,
    new: String,
}

pub(crate) fn module(module: &mut Module) -> Vec<RenamedImport> {
    let renamed = number_imports(module);
    drop_stream_code(module);
    trap_in(module, &PANICS);
    trap_early(module);
    walrus::passes::gc::run(module);
    renamed
}

/// Each generated name ends in a hash, which does not compress, and is in the script as well.
fn number_imports(module: &mut Module) -> Vec<RenamedImport> {
    let mut renamed = Vec::new();
    for (number, import) in module.imports.iter_mut().enumerate() {
        let new = format!("i{number}");
        let old = mem::replace(&mut import.name, new.clone());
        renamed.push(RenamedImport { old, new });
    }
    renamed
}

/// Leptos links in `wasm-streams` for server functions, which daybit has none of. That crate's own
/// exports keep its code alive, and so does the table of functions that are called indirectly.
fn drop_stream_code(module: &mut Module) {
    let exports = module.exports.iter();
    let unused = exports.filter(|export| export.name.contains("intounderlying"));
    for id in Vec::from_iter(unused.map(walrus::Export::id)) {
        module.exports.delete(id);
    }
    trap_in(module, &STREAMS);
}

/// Replaces the code of the functions that have one of these in their names with a trap.
fn trap_in(module: &mut Module, name_parts: &[&str]) {
    for function in module.funcs.iter_mut() {
        let name = function.name.as_deref().unwrap_or_default();
        // Functions that are alike get merged, so a destructor may serve other types as well.
        let is_destructor = name.contains("drop");
        if !is_destructor
            && name_parts.iter().any(|part| name.contains(part))
            && let FunctionKind::Local(local) = &mut function.kind
        {
            let mut body = local.builder_mut().func_body();
            body.instrs_mut().clear();
            body.unreachable();
        }
    }
}

/// The script with the imports' new names, and without its indentation or the streams' classes.
pub(crate) fn script(generated: &str, renamed: &[RenamedImport]) -> String {
    let mut kept = String::new();
    for part in generated.split_inclusive("prototype.free;\n") {
        let stream_class = part.find("export class IntoUnderlying");
        for line in part[..stream_class.unwrap_or(part.len())].lines() {
            kept.push_str(line.trim_start());
            kept.push('\n');
        }
    }
    for RenamedImport { old, new } in renamed {
        kept = kept.replace(old, new);
    }
    kept
}
