//! Takes figures, and prints them as the `row value` lines that the comparison reads.

use rustix::time::{ClockId, clock_gettime};

/// Divides each figure by the number of ops.
pub struct Meter {
    pub count: usize,
}

impl Meter {
    /// CPU time is far steadier than wall-clock time on a busy machine.
    pub fn time<R>(&self, row: &str, work: impl FnOnce() -> R) -> R {
        let now = || {
            let time = clock_gettime(ClockId::ProcessCPUTime);
            time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
        };
        self.growth(row, now, work)
    }

    /// Resident memory counts the allocator's own overhead, and means the same for every peer.
    pub fn memory<R>(&self, row: &str, work: impl FnOnce() -> R) -> R {
        let now = || {
            let status = std::fs::read_to_string("/proc/self/status").expect("the benchmarks need Linux");
            let kibibytes = status.split_whitespace().skip_while(|&word| word != "RssAnon:").nth(1);
            kibibytes.and_then(|it| it.parse::<f64>().ok()).expect("the status gives RssAnon") * 1024.0
        };
        self.growth(row, now, work)
    }

    fn growth<R>(&self, row: &str, read: impl Fn() -> f64, work: impl FnOnce() -> R) -> R {
        let before = read();
        let result = std::hint::black_box(work());
        println!("{row} {}", (read() - before) / self.count as f64);
        result
    }
}
