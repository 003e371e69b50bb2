//! Changes of the rules that reach the users who are stored.

mod days_off;
