//! Removes the code that only prepares a panic's message, since every panic ends in a bare trap.
//! That makes the compressed bundle about 2 KB smaller.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};

/// A function that is cut down to a trap lets its callers be cut down in the next round.
pub(crate) fn trap_early(module: &mut Module) {
    let mut trapping = HashSet::new();
    loop {
        let known = trapping.len();
        for (id, function) in module.funcs.iter_local_mut() {
            let entry = function.entry_block();
            dfs_pre_order_mut(&mut Cutter(&trapping), function, entry);
            if let [(Instr::Unreachable(_), _)] = function.block(entry).instrs[..] {
                trapping.insert(id);
            }
        }
        if trapping.len() == known {
            return;
        }
    }
}

/// Has the functions that do nothing but trap.
struct Cutter<'a>(&'a HashSet<FunctionId>);

impl VisitorMut for Cutter<'_> {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        let instructions = &mut sequence.instrs;
        let traps = |instruction: &Instr| match instruction {
            Instr::Call(call) => self.0.contains(&call.func),
            other => matches!(other, Instr::Unreachable(_)),
        };
        let Some(trap) = instructions
            .iter()
            .position(|(instruction, _)| traps(instruction))
        else {
            return;
        };
        instructions.truncate(trap);
        while instructions.pop_if(|(last, _)| is_plain(last)).is_some() {}
        instructions.push((Unreachable {}.into(), Default::default()));
    }
}

/// Whether it can neither lead away from the trap, nor be seen from outside the module.
fn is_plain(instruction: &Instr) -> bool {
    matches!(
        instruction,
        Instr::Const(_)
            | Instr::LocalGet(_)
            | Instr::LocalSet(_)
            | Instr::LocalTee(_)
            | Instr::GlobalGet(_)
            | Instr::GlobalSet(_)
            | Instr::Load(_)
            | Instr::Store(_)
            | Instr::Unop(_)
            | Instr::Binop(_)
    )
}
