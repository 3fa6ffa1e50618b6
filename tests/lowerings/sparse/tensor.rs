//! Random tensors, and which of their elements a format stores.

use std::collections::BTreeMap;

use fastrand::Rng;

pub type Point = Vec<usize>;
pub type Elements = BTreeMap<Point, i64>;

/// All points of a shape, in order.
pub fn points(shape: &[usize]) -> Vec<Point> {
    let extend = |points: Vec<Point>, &size: &usize| {
        points.iter().flat_map(|point| (0..size).map(move |index| [&point[..], &[index]].concat())).collect()
    };
    shape.iter().fold(vec![Point::new()], extend)
}

pub fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub struct Tensor {
    pub shape: Vec<usize>,
    /// The dimension and the type of each level. A dense tensor has none.
    levels: Vec<(usize, &'static str)>,
    widths: [u32; 2],
    is_dynamic: Vec<bool>,
    /// Some may be zero.
    pub listed: Elements,
}

impl Tensor {
    pub fn random(rng: &mut Rng, shape: Vec<usize>, is_sparse: bool) -> Self {
        let mut dimensions = Vec::from_iter((0..shape.len()).filter(|_| is_sparse));
        rng.shuffle(&mut dimensions);
        let mut levels: Vec<_> =
            dimensions.iter().map(|&it| (it, ["dense", "compressed", "compressed"][rng.usize(..3)])).collect();
        if let ([first, second], 0) = (&mut levels[..], rng.u8(..8)) {
            (first.1, second.1) = ("compressed(nonunique)", "singleton(soa)");
        }
        let fill = [0.0, 0.2, 0.4, 0.4, 0.7, 1.0][rng.usize(..6)];
        let listed =
            points(&shape).into_iter().filter_map(|it| (rng.f64() < fill).then(|| (it, rng.i64(-3..5)))).collect();
        let widths = [(); 2].map(|()| [0, 8, 16, 32, 64][rng.usize(..5)]);
        Self { is_dynamic: shape.iter().map(|_| rng.u8(..4) == 0).collect(), shape, levels, widths, listed }
    }

    pub fn is_sparse(&self) -> bool {
        !self.levels.is_empty()
    }

    /// Whether it is a sparse `tensor.empty`. As an output, that has no entries even if its levels are dense.
    pub fn is_new(&self) -> bool {
        self.is_sparse() && self.listed.is_empty()
    }

    /// What it stores if it is given these elements: a dense level fills up with zeros.
    pub fn stored(&self, elements: &Elements) -> Elements {
        let chosen = self.levels.iter().rposition(|&(_, ty)| ty != "dense").map_or(0, |last| last + 1);
        let shares =
            |a: &Point, b: &Point| self.levels[..chosen].iter().all(|&(dimension, _)| a[dimension] == b[dimension]);
        let stored =
            points(&self.shape).into_iter().filter(|it| chosen == 0 || elements.keys().any(|key| shares(key, it)));
        stored.map(|point| (point.clone(), elements.get(&point).copied().unwrap_or(0))).collect()
    }

    fn type_with(&self, is_dynamic: impl Fn(usize) -> bool, encoding: &str) -> String {
        let size = |dimension| if is_dynamic(dimension) { "?x".into() } else { format!("{}x", self.shape[dimension]) };
        format!("tensor<{}f64{encoding}>", (0..self.shape.len()).map(size).collect::<String>())
    }

    pub fn ty(&self) -> String {
        let dimensions = joined((0..self.shape.len()).map(|dimension| format!("d{dimension}")));
        let levels = joined(self.levels.iter().map(|(dimension, ty)| format!("d{dimension} : {ty}")));
        let [pos, crd] = self.widths;
        let encoding = format!(
            ", #sparse_tensor.encoding<{{ map = ({dimensions}) -> ({levels}), posWidth = {pos}, crdWidth = {crd} }}>"
        );
        self.type_with(|dimension| self.is_dynamic[dimension], if self.is_sparse() { &encoding } else { "" })
    }

    /// The ops that define it under this name.
    pub fn definition(&self, name: &str) -> String {
        let (ty, plain) = (self.ty(), self.type_with(|_| false, ""));
        if self.is_new() {
            let dynamic = (0..self.shape.len()).filter(|&dimension| self.is_dynamic[dimension]);
            return format!(
                "{name} = tensor.empty({}) : {ty}\n",
                joined(dynamic.map(|it| format!("%c{}", self.shape[it])))
            );
        }
        if self.is_sparse() {
            let (points, values) = (self.listed.keys().map(|it| format!("{it:?}")), self.listed.values());
            let (points, values) = (joined(points), joined(values.map(|value| format!("{value}.0"))));
            return format!(
                "{name}_ = arith.constant sparse<[{points}], [{values}]> : {plain}
                 {name} = sparse_tensor.convert {name}_ : {plain} to {ty}\n"
            );
        }
        let values = self.stored(&self.listed).into_values().flat_map(|value| (value as f64).to_le_bytes());
        let bytes: String = values.map(|byte| format!("{byte:02X}")).collect();
        let elements = if bytes.is_empty() { bytes } else { format!("\"0x{bytes}\"") };
        format!(
            "{name}_ = arith.constant dense<{elements}> : {plain}\n{name} = tensor.cast {name}_ : {plain} to {ty}\n"
        )
    }

    /// The ops that print the indices and the value of each entry of a tensor of its type.
    pub fn printing(&self, name: &str) -> String {
        let (ty, indices) = (self.ty(), (0..self.shape.len()).map(|dimension| format!("%i{dimension}")));
        let prints: String = indices.clone().map(|index| format!("vector.print {index} : index\n")).collect();
        let prints = format!("{prints} %n = arith.fptosi %v : f64 to i64\n vector.print %n : i64\n");
        if self.is_sparse() {
            let arguments = joined(indices.map(|index| format!("{index}: index")));
            return format!("sparse_tensor.foreach in {name} : {ty} do {{ ^bb0({arguments}, %v: f64):\n{prints} }}\n");
        }
        let body = format!("%v = tensor.extract {name}[{}] : {ty}\n{prints}", joined(indices));
        let nest = |body, (loop_, size)| format!("scf.for %i{loop_} = %c0 to %c{size} step %c1 {{\n{body} }}\n");
        format!("scf.for %once = %c0 to %c1 step %c1 {{\n{} }}\n", self.shape.iter().enumerate().rev().fold(body, nest))
    }

    /// What [`printing`](Self::printing) prints, for a tensor that was given these elements.
    pub fn printed(&self, elements: &Elements) -> String {
        let mut entries = Vec::from_iter(self.stored(elements));
        entries.sort_by_key(|(point, _)| Vec::from_iter(self.levels.iter().map(|&(dimension, _)| point[dimension])));
        let numbers = entries.iter().flat_map(|(point, value)| point.iter().map(|&it| it as i64).chain([*value]));
        numbers.map(|number| format!("{number}\n")).collect()
    }
}
