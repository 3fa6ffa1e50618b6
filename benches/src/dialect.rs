//! The ops that the work needs. They have the names and traits of MLIR's, so that both sides check, print and read
//! alike.

pub mod arith {
    use ods_core::prelude::*;

    #[derive(Dialect)]
    #[dialect(name = "arith", ops(Addi, Xori), attrs(Overflow))]
    pub struct Arith;

    #[derive(Enum, Clone, Copy, Debug, PartialEq)]
    #[attr(dialect = Arith)]
    pub enum Overflow {
        Wrap,
        Nsw,
        Nuw,
    }

    #[derive(Op)]
    #[op(dialect = Arith, traits(pure, commutative, elementwise))]
    pub struct Addi {
        #[operand(signless)]
        pub lhs: Value,
        #[operand(same(lhs))]
        pub rhs: Value,
        #[attr(default = Wrap)]
        pub overflow: Overflow,
        #[result(same(lhs))]
        pub result: Value,
    }

    #[derive(Op)]
    #[op(dialect = Arith, traits(pure, commutative, elementwise))]
    pub struct Xori {
        #[operand(signless)]
        pub lhs: Value,
        #[operand(same(lhs))]
        pub rhs: Value,
        #[result(same(lhs))]
        pub result: Value,
    }
}

pub mod func {
    use ods_core::prelude::*;

    #[derive(Dialect)]
    #[dialect(name = "func", ops(Func, Return))]
    pub struct Functions;

    #[derive(Op)]
    #[op(dialect = Functions, traits(isolated))]
    pub struct Func {
        #[region]
        pub body: Region,
    }

    #[derive(Op)]
    #[op(dialect = Functions, traits(terminator))]
    pub struct Return {
        #[operand]
        pub value: Value,
    }
}
