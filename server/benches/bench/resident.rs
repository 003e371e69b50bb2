/// A line of `/proc/PID/status`, in MB.
pub(crate) fn megabytes(process: u32, field: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(
        status
            .split_once(field)?
            .1
            .split_whitespace()
            .nth(1)?
            .parse::<f64>()
            .ok()?
            / 1024.0,
    )
}
