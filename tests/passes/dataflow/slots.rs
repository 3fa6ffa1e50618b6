//! `sroa` and `mem2reg` on a user's own memory, with untyped pointers, structs and debug notes.

use ods_core::prelude::*;
use ods_core::slots::{Access, Aggregate, Allocation, PartAccess, Slot, SlotAccess};
use ods_dialects::{arith, ub};

/// Memory whose addresses are of type `index`, and whose structs are tuples.
#[derive(Dialect)]
#[dialect(name = "m", ops(Reserve, Get, Put, Add, Member, Transfer, Declare, Holds))]
pub struct Memory;

/// Makes room for a value.
#[derive(Op)]
#[op(dialect = Memory, interfaces(Allocation, Aggregate), format = "$held attr-dict")]
pub struct Reserve {
    #[attr]
    held: Type,
    #[result(index)]
    address: Value,
}

/// Loads.
#[derive(Op)]
#[op(dialect = Memory, interfaces(SlotAccess, PartAccess), format = "$address attr-dict `:` type($value)")]
pub struct Get {
    #[operand(index)]
    address: Value,
    #[result]
    value: Value,
}

/// Stores.
#[derive(Op)]
#[op(dialect = Memory, interfaces(SlotAccess, PartAccess), format = "$address `,` $value attr-dict `:` type($value)")]
pub struct Put {
    #[operand(index)]
    address: Value,
    #[operand]
    value: Value,
}

/// Adds to what is stored.
#[derive(Op)]
#[op(dialect = Memory, interfaces(SlotAccess), format = "$address `,` $value attr-dict")]
pub struct Add {
    #[operand(index)]
    address: Value,
    #[operand(i32)]
    value: Value,
}

/// The address of a member of a struct. Member 0 has the address of the struct.
#[derive(Op)]
#[op(dialect = Memory, interfaces(SlotAccess, PartAccess), format = "$address `[` $place `]` attr-dict")]
pub struct Member {
    #[operand(index)]
    address: Value,
    #[attr]
    place: i64,
    #[result(index)]
    member: Value,
}

/// Copies an `i32`.
#[derive(Op)]
#[op(dialect = Memory, interfaces(SlotAccess), format = "$source `to` $target attr-dict")]
pub struct Transfer {
    #[operand(index)]
    source: Value,
    #[operand(index)]
    target: Value,
}

/// Tells a debugger where a variable is.
#[derive(Op)]
#[op(dialect = Memory, interfaces(SlotAccess), format = "$address attr-dict")]
pub struct Declare {
    #[operand(index)]
    address: Value,
}

/// Tells a debugger what a variable is.
#[derive(Op)]
#[op(dialect = Memory, format = "$value attr-dict")]
pub struct Holds {
    #[operand(i32)]
    value: Value,
}

impl Allocation for ReserveOp {
    fn slots(&self, ir: &Ir) -> List<Slot> {
        [Slot::new(*self, self.held(ir))].into()
    }

    fn initial_value(&self, b: &mut Builder<'_>, slot: Slot) -> Value {
        ub::PoisonOp::builder(slot.ty).build(b).into()
    }
}

impl Aggregate for ReserveOp {
    fn aggregates(&self, ir: &Ir) -> List<Slot> {
        self.slots(ir).into_iter().filter(|slot| slot.ty.is_tuple()).collect()
    }

    fn allocate_part(&self, b: &mut Builder<'_>, slot: Slot, part: usize) -> Value {
        reserve(b, slot.ty.as_tuple().unwrap()[part])
    }
}

impl SlotAccess for GetOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        self.stays_within(ir, slot).then_some(Access::Read)
    }
}

impl SlotAccess for PutOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        self.stays_within(ir, slot).then_some(Access::Write)
    }

    fn write(&self, b: &mut Builder<'_>, _: Slot, _: Option<Value>) -> Option<Value> {
        Some(self.value(b))
    }
}

impl SlotAccess for AddOp {
    fn access(&self, _: &Ir, slot: Slot) -> Option<Access> {
        (slot.ty == Type::I32).then_some(Access::Update)
    }

    fn write(&self, b: &mut Builder<'_>, _: Slot, held: Option<Value>) -> Option<Value> {
        Some(arith::addi(b, held?, self.value(b)))
    }
}

impl SlotAccess for MemberOp {
    fn access(&self, ir: &Ir, _: Slot) -> Option<Access> {
        (self.place(ir) == 0).then_some(Access::Alias)
    }
}

impl SlotAccess for TransferOp {
    fn access(&self, ir: &Ir, slot: Slot) -> Option<Access> {
        (slot.ty == Type::I32).then(|| if self.source(ir) == slot.pointer { Access::Read } else { Access::Write })
    }

    fn read(&self, b: &mut Builder<'_>, _: Slot, held: Value) -> Values {
        put(b, self.target(b), held);
        Values::new()
    }

    fn write(&self, b: &mut Builder<'_>, slot: Slot, _: Option<Value>) -> Option<Value> {
        Some(get(b, slot.ty, self.source(b)))
    }
}

impl SlotAccess for DeclareOp {
    fn access(&self, _: &Ir, _: Slot) -> Option<Access> {
        Some(Access::Description)
    }

    fn describe(&self, b: &mut Builder<'_>, _: Slot, held: Value) {
        holds(b, held);
    }
}

macro_rules! accesses_a_whole_part {
    ($($op:ty),*) => {$(
        impl PartAccess for $op {
            fn parts(&self, _: &Ir, _: Slot) -> Option<Vec<usize>> {
                None
            }

            fn use_parts(&self, _: &mut Builder<'_>, _: Slot, _: &[Value]) {
                unreachable!("it names no parts");
            }

            fn stays_within(&self, ir: &Ir, slot: Slot) -> bool {
                self.value(ir) != slot.pointer && ir.type_of(self.value(ir)) == slot.ty
            }
        }
    )*};
}

accesses_a_whole_part!(GetOp, PutOp);

impl MemberOp {
    fn member_type(self, ir: &Ir, slot: Slot) -> Option<Type> {
        slot.ty.as_tuple()?.get(self.place(ir) as usize).copied()
    }
}

impl PartAccess for MemberOp {
    fn parts(&self, ir: &Ir, slot: Slot) -> Option<Vec<usize>> {
        self.stays_within(ir, slot).then(|| vec![self.place(ir) as usize])
    }

    fn use_parts(&self, b: &mut Builder<'_>, _: Slot, pointers: &[Value]) {
        b.replace(*self, pointers);
    }

    fn derived_pointers(&self, ir: &Ir, slot: Slot) -> List<Slot> {
        self.member_type(ir, slot).map(|ty| Slot::new(*self, ty)).into()
    }

    fn stays_within(&self, ir: &Ir, slot: Slot) -> bool {
        self.member_type(ir, slot).is_some()
    }
}

#[track_caller]
fn check(before: &str, after: &str) {
    let function = |body| format!("func.func @f(%x: i32, %c: i1, %out: index) -> i32 {{ {body} return %r : i32 }}");
    let after = function(after).replace("%r ", if after.contains("%r") { "%r " } else { "%x " });
    super::assert_makes(&ods_dialects::registry().with::<Memory>(), "sroa,mem2reg", &function(before), &after);
}

#[test]
fn nested_structs_become_values() {
    check(
        "%s = m.reserve tuple<f32, tuple<i1, i32>>  m.declare %s
        %inner = m.member %s[1]  %a = m.member %inner[1]  m.put %a, %x : i32
        %again = m.member %s[1]  %b = m.member %again[1]  %r = m.get %b : i32",
        "",
    );
}

#[test]
fn a_struct_stays_whole_if_an_access_may_leave_its_member() {
    for user in ["%r = m.get %a : i32", "m.put %out, %a : index  %r = arith.addi %x, %x : i32"] {
        let text = format!("%s = m.reserve tuple<i16, i16>  %a = m.member %s[1]  {user}");
        check(&text, &text);
    }
}

#[test]
fn a_slot_is_promoted_once_the_slot_that_holds_its_address_is() {
    check(
        "%v = m.reserve i32  %p = m.reserve index  %pp = m.reserve index
        m.put %p, %v : index  m.put %pp, %p : index
        %p2 = m.get %pp : index  %v2 = m.get %p2 : index  %same = m.member %v2[0]
        m.put %same, %x : i32  %r = m.get %v : i32",
        "",
    );
}

#[test]
fn a_slot_whose_address_is_passed_to_a_block_stays() {
    check(
        "%p = m.reserve index  %v = m.reserve i32  m.put %p, %out : index  cf.cond_br %c, ^set, ^end
        ^set: m.put %p, %v : index  cf.br ^end
        ^end: %a = m.get %p : index  m.put %a, %x : i32  %r = m.get %v : i32",
        "%v = m.reserve i32  cf.cond_br %c, ^set, ^end(%out : index)
        ^set: cf.br ^end(%v : index)
        ^end(%a: index): m.put %a, %x : i32  %r = m.get %v : i32",
    );
}

#[test]
fn copies_become_loads_and_stores_of_what_is_not_promoted() {
    check(
        "%a = m.reserve i32  %b = m.reserve i32
        m.transfer %out to %a  m.transfer %a to %b  m.transfer %b to %out  %r = m.get %b : i32",
        "%r = m.get %out : i32  m.put %out, %r : i32",
    );
}

#[test]
fn a_debugger_is_told_of_each_new_value() {
    check(
        "%v = m.reserve i32  m.declare %v  m.put %v, %x : i32  cf.br ^loop
        ^loop: m.add %v, %x  cf.cond_br %c, ^loop, ^end
        ^end: %r = m.get %v : i32",
        "m.holds %x  cf.br ^loop(%x : i32)
        ^loop(%v: i32): m.holds %v  %r = arith.addi %v, %x : i32  m.holds %r  cf.cond_br %c, ^loop(%r : i32), ^end
        ^end:",
    );
}
