//! What the measured programs share. Each is run as `PROGRAM SHAPE SIZE FOLDER`, and prints `key value` lines.

use std::path::PathBuf;

use rustix::time::{ClockId, clock_gettime};

/// The rows and columns of each matrix of the model.
pub const WIDTH: i64 = 128;

/// What the harness asks for.
pub struct Job {
    /// `chain`, `functions` or `model`.
    pub shape: String,
    /// How many ops, functions or layers.
    pub size: usize,
    folder: PathBuf,
}

impl Job {
    pub fn from_arguments() -> Job {
        let arguments: Vec<_> = std::env::args().skip(1).collect();
        let [shape, size, folder] = arguments.try_into().expect("the arguments are SHAPE SIZE FOLDER");
        Job { shape, size: size.parse().expect("the size is a number"), folder: folder.into() }
    }

    /// Leaves a text for the harness to compare.
    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.join(name), text).expect("the folder can be written");
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder.join(name)).expect("an earlier step wrote the file")
    }

    /// The bytes of each layer's `f32` matrix, if the shape has layers. No two are alike.
    pub fn weights(&self) -> Vec<Vec<u8>> {
        let matrix =
            |layer| (0..WIDTH * WIDTH).flat_map(|at| ((layer + at % 251) as f32 / 1024.0).to_le_bytes()).collect();
        if self.shape == "model" { (0..self.size as i64).map(matrix).collect() } else { Vec::new() }
    }
}

/// Counts the ops of a walk, and those whose first operand is not the last one seen. All sides must agree on both.
pub struct Tally<V> {
    ops: usize,
    changes: usize,
    last: Option<V>,
}

impl<V: PartialEq> Tally<V> {
    /// Times `walk`, and reports what it saw.
    pub fn time(walk: impl FnOnce(&mut Self)) {
        let mut tally = Tally { ops: 0, changes: 0, last: None };
        time("walk", || walk(&mut tally));
        println!("ops {}\nchanges {}", tally.ops, tally.changes);
    }

    #[inline]
    pub fn see(&mut self, first_operand: Option<V>) {
        self.ops += 1;
        self.changes += usize::from(first_operand != self.last);
        self.last = first_operand;
    }
}

/// Reports seconds of CPU time, which is far steadier than wall-clock time on a busy machine.
pub fn time<R>(key: &str, work: impl FnOnce() -> R) -> R {
    growth(key, || seconds(ClockId::ProcessCPUTime), work)
}

/// Reports the time to create IR, and the bytes that it keeps resident, which count the allocator's overhead.
pub fn creation<R>(work: impl FnOnce() -> R) -> R {
    let resident = || {
        let status = std::fs::read_to_string("/proc/self/status").expect("the benchmarks need Linux");
        let kibibytes = status.split_whitespace().skip_while(|&word| word != "RssAnon:").nth(1);
        kibibytes.and_then(|it| it.parse::<f64>().ok()).expect("the status gives RssAnon") * 1024.0
    };
    growth("memory", resident, || time("create", work))
}

fn seconds(clock: ClockId) -> f64 {
    let time = clock_gettime(clock);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

fn growth<R>(key: &str, read: impl Fn() -> f64, work: impl FnOnce() -> R) -> R {
    let before = read();
    let result = std::hint::black_box(work());
    println!("{key} {}", read() - before);
    result
}
