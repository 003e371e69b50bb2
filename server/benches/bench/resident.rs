//! A process's resident memory, in MB, where `/proc` tells it.

use std::fs;

pub(crate) fn megabytes(process: u32) -> Option<f64> {
    status_field(process, "VmRSS:")
}

pub(crate) fn peak_megabytes(process: u32) -> Option<f64> {
    status_field(process, "VmHWM:")
}

fn status_field(process: u32, label: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once(label)?;
    let kilobytes: f64 = rest.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}
