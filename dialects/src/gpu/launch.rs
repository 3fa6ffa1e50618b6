//! `gpu.launch`.

use ods_core::prelude::*;
use ods_core::syntax::{Argument, OpParser, OpPrinter, Parsed, RegionStyle};
use ods_core::{Bodies, BodyResult, Built};

use super::buffers::{self, WORKGROUP_BUFFER_COUNT};
use super::syntax::{parse_async, print_async};
use super::{AsyncToken, LaunchFuncOp, LaunchOp, LaunchOpBuilder, TerminatorOp, terminator};
use crate::control::{entry_arguments, same_types};

/// Where a thread is, and how large the launch is: the first arguments of the body of a `gpu.launch`. Each array has x, y
/// and z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coordinates {
    /// The place of the block in the grid.
    pub block: [Value; 3],
    /// The place of the thread in its block.
    pub thread: [Value; 3],
    /// How many blocks the grid has.
    pub grid_size: [Value; 3],
    /// How many threads a block has.
    pub block_size: [Value; 3],
    /// The place of the cluster, if the launch has clusters.
    pub cluster: Option<[Value; 3]>,
    /// How large a cluster is, if the launch has clusters.
    pub cluster_size: Option<[Value; 3]>,
}

impl Coordinates {
    const fn count(has_clusters: bool) -> usize {
        if has_clusters { 18 } else { 12 }
    }

    #[track_caller]
    fn of(arguments: &[Value], has_clusters: bool) -> Self {
        let [block, thread, grid_size, block_size, ref rest @ ..] = *arguments.as_chunks::<3>().0 else {
            panic!("the body of the launch lacks its coordinates");
        };
        let mut of_clusters = rest.iter().copied().filter(|_| has_clusters);
        Self { block, thread, grid_size, block_size, cluster: of_clusters.next(), cluster_size: of_clusters.next() }
    }
}

/// Builds a launch that the host waits for. `grid` counts the blocks in x, y and z, and `block` the threads in each.
#[track_caller]
pub fn launch<R: BodyResult<()>>(
    b: &mut Builder<'_>,
    grid: [Value; 3],
    block: [Value; 3],
    body: impl FnOnce(&mut Builder<'_>, Coordinates) -> R,
) -> Built<R, LaunchOp, ()> {
    let bodies = Bodies::new(b);
    let op = builder(None, Values::new(), grid, block)
        .body([Type::INDEX; Coordinates::count(false)], |b, arguments| {
            bodies.fill(b, |b| body(b, Coordinates::of(arguments, false)), |b, ()| _ = terminator(b));
        })
        .build(b);
    b.set_attr(op, WORKGROUP_BUFFER_COUNT, 0_i64);
    bodies.finish(b, op, |_| op)
}

fn builder<'a>(token: Option<Type>, dependencies: Values, grid: [Value; 3], block: [Value; 3]) -> LaunchOpBuilder<'a> {
    let ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]) = (grid, block);
    LaunchOp::builder(token, dependencies, grid_x, grid_y, grid_z, block_x, block_y, block_z)
}

impl LaunchOp {
    /// How many blocks it runs, in x, y and z.
    pub fn grid_size(self, ir: &Ir) -> [Value; 3] {
        [self.grid_size_x(ir), self.grid_size_y(ir), self.grid_size_z(ir)]
    }

    /// How many threads each block has.
    pub fn block_size(self, ir: &Ir) -> [Value; 3] {
        [self.block_size_x(ir), self.block_size_y(ir), self.block_size_z(ir)]
    }

    /// How large a cluster is, if it has clusters.
    pub fn cluster_size(self, ir: &Ir) -> Option<[Value; 3]> {
        Some([self.cluster_size_x(ir)?, self.cluster_size_y(ir)?, self.cluster_size_z(ir)?])
    }

    /// The first arguments of its body.
    ///
    /// # Panics
    /// If the body lacks them, which does not verify.
    #[track_caller]
    pub fn coordinates(self, ir: &Ir) -> Coordinates {
        Coordinates::of(&entry_arguments(ir, self.body(ir)), self.cluster_size(ir).is_some())
    }

    fn coordinate_count(self, ir: &Ir) -> usize {
        Coordinates::count(self.cluster_size(ir).is_some())
    }

    pub(super) fn buffers(self, ir: &Ir) -> Values {
        entry_arguments(ir, self.body(ir)).into_iter().skip(self.coordinate_count(ir)).collect()
    }
}

fn verify_clusters(sizes: [Option<Value>; 3]) -> Check {
    let count = sizes.iter().flatten().count();
    ensure!(count == 0 || count == 3, "should have 3 sizes of a cluster or none, but has {count}");
    Ok(())
}

pub(super) fn verify_clusters_of_call(op: LaunchFuncOp, ir: &Ir) -> Check {
    verify_clusters([op.cluster_size_x(ir), op.cluster_size_y(ir), op.cluster_size_z(ir)])
}

pub(super) fn verify(op: LaunchOp, ir: &Ir) -> Check {
    verify_clusters([op.cluster_size_x(ir), op.cluster_size_y(ir), op.cluster_size_z(ir)])?;
    let (body, count) = (op.body(ir), op.coordinate_count(ir));
    let leading: Types = ir.types_of(&entry_arguments(ir, body)).into_iter().take(count).collect();
    same_types("body arguments", &leading, "its coordinates", &vec![Type::INDEX; count])?;
    buffers::verify(ir, op, &op.buffers(ir))?;

    let mut ends = ir.blocks(body).filter_map(|block| ir.last_op(block));
    if let Some(end) = ends.find(|&end| ir.successor_count(end) == 0 && !ir.is::<TerminatorOp>(end)) {
        let fault =
            Diagnostic::new(format!("should be left by 'gpu.terminator', but is left by '{}'", ir.op_name(end)));
        return Err(fault.note(ir.location(end), "it is here"));
    }
    Ok(())
}

/// One level of the launch, as the text has it.
struct Level {
    places: Vec<Argument>,
    sizes_inside: Vec<Argument>,
    sizes: [Value; 3],
}

/// Reads `keyword(%x, %y, %z) in (%a = %i, %b = %j, %c = %k)`.
fn parse_level(p: &mut OpParser<'_>, keyword: &str) -> Parsed<Level> {
    let start = p.position();
    p.expect(keyword)?;
    let places = p.delimited("(", ")", |p| Ok(p.untyped_argument()?.typed(Type::INDEX)))?;
    p.expect("in")?;
    let (mut sizes_inside, names) = p.assignments()?;
    let sizes = p.resolve_assignments(&mut sizes_inside, &names, &vec![Type::INDEX; names.len()])?;
    match sizes[..] {
        [x, y, z] if places.len() == 3 => Ok(Level { places, sizes_inside, sizes: [x, y, z] }),
        _ => Err(p.error_at(start, format_args!("`{keyword}` needs 3 places and 3 sizes"))),
    }
}

fn print_level(p: &mut OpPrinter<'_>, keyword: &str, places: [Value; 3], sizes_inside: [Value; 3], sizes: [Value; 3]) {
    write!(p, " {keyword}");
    p.values_in("(", ") in ", &places);
    p.assignments(&sizes_inside, &sizes);
}

/// Reads `keyword(@name)` if it is next.
fn parse_name(p: &mut OpParser<'_>, keyword: &str) -> Parsed<Option<String>> {
    if !p.eat(keyword) {
        return Ok(None);
    }
    p.expect("(")?;
    let name = p.symbol_name()?.into_owned();
    p.expect(")")?;
    Ok(Some(name))
}

pub(super) fn parse(p: &mut OpParser<'_>) -> Parsed<LaunchOpBuilder<'static>> {
    let (token, dependencies) = parse_async(p)?;
    let dependencies = p.resolve_each(&dependencies, AsyncToken.into())?;
    let clusters = if p.at("clusters") { Some(parse_level(p, "clusters")?) } else { None };
    let (blocks, threads) = (parse_level(p, "blocks")?, parse_level(p, "threads")?);
    let shared_size = if p.eat("dynamic_shared_memory_size") { Some(p.value(Type::I32)?) } else { None };
    let mut builder = builder(token, dependencies, blocks.sizes, threads.sizes)
        .dynamic_shared_memory_size(shared_size)
        .module(parse_name(p, LaunchOp::MODULE)?)
        .function(parse_name(p, LaunchOp::FUNCTION)?);

    // The body has its arguments in another order than the text.
    let mut arguments = [blocks.places, threads.places, blocks.sizes_inside, threads.sizes_inside].concat();
    if let Some(Level { places, sizes_inside, sizes: [x, y, z] }) = clusters {
        arguments.extend([places, sizes_inside].concat());
        builder = builder.cluster_size_x(x).cluster_size_y(y).cluster_size_z(z);
    }
    arguments.extend(buffers::parse(p)?.concat());
    if let Some(buffer) = arguments.iter().find(|argument| !argument.attrs.is_empty()) {
        return Err(p.error_at(buffer.position(), "a buffer of a launch cannot have attributes"));
    }
    p.region(&arguments)?;
    p.attr_dict()?;
    Ok(builder)
}

pub(super) fn print(op: LaunchOp, p: &mut OpPrinter<'_>) {
    let ir = p.ir();
    // MLIR reads no dependencies without `async`, so such a launch is left to the generic form.
    if let Some(token) = op.async_token(ir) {
        p.text(" ");
        print_async(p, Some(ir.type_of(token)), op.async_dependencies(ir));
    }
    let inside = op.coordinates(ir);
    if let (Some(places), Some(sizes_inside), Some(sizes)) = (inside.cluster, inside.cluster_size, op.cluster_size(ir))
    {
        print_level(p, "clusters", places, sizes_inside, sizes);
    }
    print_level(p, "blocks", inside.block, inside.grid_size, op.grid_size(ir));
    print_level(p, "threads", inside.thread, inside.block_size, op.block_size(ir));
    if let Some(size) = op.dynamic_shared_memory_size(ir) {
        p.text(" dynamic_shared_memory_size ");
        p.value(size);
    }
    for (keyword, name) in [(LaunchOp::MODULE, op.module(ir)), (LaunchOp::FUNCTION, op.function(ir))] {
        if let Some(name) = name {
            write!(p, " {keyword}(");
            p.symbol_name(&name);
            p.text(")");
        }
    }
    buffers::print(p, buffers::split(ir, op, &op.buffers(ir)), Default::default());
    p.text(" ");
    p.region_with(op.body(ir), RegionStyle::BODY);
    p.attr_dict(op, &[LaunchOp::MODULE, LaunchOp::FUNCTION, WORKGROUP_BUFFER_COUNT]);
}
