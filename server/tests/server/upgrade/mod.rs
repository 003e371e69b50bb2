//! What earlier releases stored still opens whole. The READMEs in `format_1` and `format_2` say what
//! the samples hold.

mod answers;
mod changelog;
mod child_redis;
mod compare;
mod crowd;
mod damage;
mod files;
mod interruptions;
mod other_servers;
mod safeguards;
mod sample;
mod whole;
