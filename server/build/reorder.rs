//! Puts each function of the browser bundle beside the one that is most like it.
//!
//! Generic code gives many functions that differ in a few bytes, and Brotli encodes a repeat more
//! cheaply when it is near. This saves 4 KB after compression.

use std::collections::{BTreeSet, HashMap};
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{Error, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionSectionReader, Parser, Payload, TypeRef};

/// Two functions are alike if they share many runs of this many bytes.
const RUN_BYTES: usize = 4;

pub(crate) fn functions(wasm: &[u8]) -> Result<Vec<u8>> {
    let mut imported = 0;
    let mut bodies = Vec::new();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(section) => {
                for import in section.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => bodies.push(body.as_bytes()),
            _ => {}
        }
    }

    let order = order_by_likeness(&bodies);
    // The imported functions come first, and keep their indices.
    let mut new_index = Vec::from_iter(0..imported + order.len() as u32);
    for (new, old) in (imported..).zip(&order) {
        new_index[imported as usize + old] = new;
    }
    let mut module = Module::new();
    Reordering { order, new_index }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

/// Follows each function with the most similar of those that are left, by Jaccard's index.
fn order_by_likeness(bodies: &[&[u8]]) -> Vec<usize> {
    let runs = Vec::from_iter(
        bodies
            .iter()
            .map(|body| BTreeSet::from_iter(body.windows(RUN_BYTES))),
    );
    let mut holders: HashMap<&[u8], Vec<usize>> = HashMap::new();
    for (function, runs) in runs.iter().enumerate() {
        for run in runs {
            holders.entry(run).or_default().push(function);
        }
    }

    let mut left = Vec::from_iter(0..bodies.len());
    let mut order = Vec::from_iter(left.pop());
    while let Some(&last) = order.last()
        && !left.is_empty()
    {
        let mut shared = vec![0; bodies.len()];
        for &function in runs[last].iter().flat_map(|run| &holders[run]) {
            shared[function] += 1;
        }
        let likeness = |other: usize| {
            let all = runs[last].len() + runs[other].len() - shared[other];
            shared[other] * 10_000 / all.max(1)
        };
        let best = (0..left.len()).max_by_key(|place| likeness(left[*place]));
        order.extend(best.map(|place| left.remove(place)));
    }
    order
}

struct Reordering {
    /// The old places of the module's own functions, in their new order.
    order: Vec<usize>,
    /// By each function's old index.
    new_index: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_index[old as usize])
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader<'_>,
    ) -> Result<(), Error> {
        let types: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for &old in &self.order {
            functions.function(types[old]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader<'_>,
    ) -> Result<(), Error> {
        let bodies: Vec<_> = section.into_iter().collect::<Result<_, _>>()?;
        for old in self.order.clone() {
            self.parse_function_body(code, bodies[old].clone())?;
        }
        Ok(())
    }
}
