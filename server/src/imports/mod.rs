//! Takes imports back.

mod undo;

pub(crate) use self::undo::ImportUndoer;
