//! The work that mlirformat can do: it reads and prints text, and neither resolves values nor verifies.

use meter::{Job, time};
use mlirformat::MlirOpt;

fn main() {
    let (job, opt) = (Job::from_arguments(), MlirOpt::upstream());
    let [generic, custom] = ["mlir-generic.mlir", "mlir-custom.mlir"].map(|name| job.read(name));
    let first = time("parse-generic", || opt.parse(&generic).expect("it reads the generic form"));
    let second = time("parse-custom", || opt.parse(&custom).expect("it reads the custom form"));
    let texts = [time("print-generic", || first.to_string()), time("print-custom", || opt.show(&second).to_string())];
    std::mem::forget((first, second, texts));
}
