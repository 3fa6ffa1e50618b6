//! A dialect uses the types, enums, ops and interfaces of one in another crate, through its public items.

mod text;

use ods_core::attach_op_interface;
use ods_core::prelude::*;
use ods_tests_user::units::{self, Checks, Measured, Quantity, Timed, Unit};

mod derived {
    use ods_core::prelude::*;
    use ods_tests_user::units;

    #[derive(Dialect)]
    #[dialect(ops(Weigh, Shelf), types(Parcel), depends(units::UnitsDialect))]
    pub struct ShopDialect;

    #[derive(Type)]
    #[ty(dialect = ShopDialect, interfaces(units::Measured))]
    pub struct Parcel {
        pub content: units::Quantity,
        pub tolerance: Option<units::Tolerance>,
    }

    #[derive(Op)]
    #[op(dialect = ShopDialect, parent(units::Scope), interfaces(units::Timed))]
    #[op(format = "$goods (`in` $unit^)? (`checks` $checks^)? attr-dict `:` type($goods) `->` type($weight)")]
    pub struct Weigh {
        #[operand(implements(units::Measured))]
        goods: Value,
        #[attr(default = Gram)]
        unit: units::Unit,
        #[attr(default = None)]
        checks: Flags<units::Checks>,
        #[result(units::Quantity)]
        weight: Value,
    }

    #[derive(Op)]
    #[op(dialect = ShopDialect, implicit_terminator = units::Done, format = "$body attr-dict")]
    pub struct Shelf {
        #[region]
        body: Region,
    }
}

mod toml {
    ods_core::include_dialect!("shop");
}

macro_rules! implement {
    ($($shop:ident)*) => {$(
        impl Measured for $shop::Parcel {
            fn unit(&self) -> Unit {
                self.content.unit
            }
        }

        impl Timed for $shop::WeighOp {
            fn seconds(&self, ir: &Ir) -> i64 {
                1 + self.checks(ir).iter().count() as i64
            }
        }
    )*};
}
implement!(derived toml);

const TEXT: &str = "module {
  units.scope {
  ^bb0(%arg0: !shop.parcel<<gram>, <5>>):
    %0 = shop.weigh %arg0 checks <bias, drift> : !shop.parcel<<gram>, <5>> -> <gram>
    %1 = shop.weigh %0 in <metre> : !units.quantity<gram> -> <metre>
    shop.shelf {
    }
  }
}
";

fn check<Shop: Dialect>() {
    let (mut ir, mut registry) = (Ir::new(), Registry::new());
    registry.add::<Shop>();
    let module = ir.parse(&registry, TEXT).unwrap();
    assert_eq!(ir.display(module).to_string(), TEXT);
    assert_eq!(units::total_seconds(&ir, module), 4);

    let faults = [
        ("!shop.parcel<<gram>, <5>>", "f32", "implements `Measured`"),
        ("units.scope", "shop.shelf", "directly in 'units.scope'"),
    ];
    for (good, bad, fault) in faults {
        let errors = ir.parse(&registry, &TEXT.replace(good, bad)).unwrap_err();
        assert!(errors[0].message().contains(fault), "{errors}");
    }
}

#[test]
fn a_derived_dialect_uses_another_crates() {
    check::<derived::ShopDialect>();
}

#[test]
fn a_toml_dialect_uses_another_crates() {
    check::<toml::ShopDialect>();
}

#[test]
fn builders_take_another_crates_values() {
    let (mut ir, grams) = (Ir::new(), Quantity { unit: Unit::Gram });
    let parcel = Type::from(toml::Parcel { content: grams.clone(), tolerance: None });
    let scope = units::ScopeOp::builder().body([parcel], |b, goods| {
        let first = toml::WeighOp::builder(grams.clone(), goods[0]).checks(Checks::Bias).build(b);
        let second = derived::WeighOp::builder(grams.clone(), first).unit(Unit::Metre).build(b);
        assert_eq!((first.checks(b), second.unit(b)), (Checks::Bias.into(), Unit::Metre));
    });
    let scope = scope.build(&mut Builder::new(&mut ir));
    ir.verify(scope).unwrap();
}

#[test]
fn an_interface_is_attached_to_another_crates_op() {
    trait Empty {
        fn is_empty(&self, ir: &Ir) -> bool;
    }
    impl Empty for units::ScopeOp {
        fn is_empty(&self, ir: &Ir) -> bool {
            ir.descendants(self.body(ir)).all(|op| ir.is::<units::DoneOp>(op))
        }
    }
    let mut ir = Ir::new();
    let scope = units::ScopeOp::builder().body([], |_, _| ()).build(&mut Builder::new(&mut ir));
    assert!(ir.interface::<dyn Empty>(scope).is_none());
    attach_op_interface::<units::ScopeOp, dyn Empty>(|op| Box::new(op));
    assert_eq!(ir.interface::<dyn Empty>(scope).map(|it| it.is_empty(&ir)), Some(true));
}
