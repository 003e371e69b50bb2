mod cell;
pub(super) mod grid;
pub(super) mod legend;
pub(super) mod month_bar;
pub(super) mod panel;
mod week_cell;
