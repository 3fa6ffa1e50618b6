use std::hash::{BuildHasher, RandomState};

use crate::*;

#[test]
fn values_stay_small() {
    assert_eq!(size_of::<Option<Attr>>(), 24);
    assert_eq!(size_of::<Option<Type>>(), 8);
    assert_eq!(size_of::<DictionaryAttr>(), 8);
    assert_eq!(size_of::<Location>(), 16);
}

#[test]
fn integers_wrap_to_their_width() {
    for width in [1, 3, 8, 63, 64, 65, 128, 200] {
        let modulus = BigInt::from(1) << width;
        for ty in [Type::integer(width), Type::signed(width), Type::unsigned(width)] {
            let edges = [0, 1, -1, 5, i64::MIN.into(), u64::MAX.into(), i128::MIN, i128::MAX];
            for value in edges.map(BigInt::from) {
                let bits: BigInt = &value & (&modulus - 1);
                let negative = !ty.is_unsigned() && ty != Type::I1 && bits.bit(u64::from(width) - 1);
                let expected = if negative { &bits - &modulus } else { bits.clone() };
                let int = IntegerAttr::from_big(ty, value.clone());
                assert_eq!(int.to_big(), expected);
                assert_eq!(int.to_i64(), expected.try_into().ok());
                assert_eq!(int.to_u64(), bits.try_into().ok());
                if let Ok(small) = value.try_into() {
                    assert_eq!(IntegerAttr::new(ty, small), int);
                }
                let dense = DenseElementsAttr::splat(Type::tensor([2], ty), int.clone()).unwrap();
                assert_eq!(dense.get(1), int.into());
            }
        }
    }
}

#[test]
fn dense_bytes_are_those_of_mlir() {
    let from_bytes = |len, element, bytes: &[u8]| DenseElementsAttr::from_bytes(Type::tensor([len], element), bytes);
    let bits = DenseElementsAttr::from_i64s(Type::tensor([3], Type::I1), &[1, 0, 1]).unwrap();
    assert_eq!(bits.bytes(), [0b101]);
    assert_eq!(from_bytes(3, Type::I1, &[0b1000_0101]), Ok(bits));
    assert_eq!(from_bytes(30, Type::I1, &[0xFF]).unwrap().splat_value(), Some(true.into()));
    assert!(from_bytes(30, Type::I1, &[1]).is_err());
    assert!(from_bytes(3, Type::I1, &[1, 0, 1]).is_err());
    let odd = from_bytes(2, Type::integer(17), &[1, 2, 3, 4, 5, 6]).unwrap();
    assert_eq!(odd.to_i64s(), Some(vec![-65023, 1284]));
    assert_eq!(from_bytes(2, Type::integer(3), &[0x0F, 0x07]).unwrap().bytes(), [7]);
    let complex = from_bytes(1, Type::complex(Type::I8), &[1, 2]).unwrap();
    assert_eq!(complex.get(0), Attr::array([1, 2].map(|part| Attr::int(Type::I8, part))));
}

#[test]
fn a_splat_is_stored_once() {
    let ty = Type::tensor([3], Type::F64);
    assert_eq!(DenseElementsAttr::from_f64s(ty, &[1.5; 3]), DenseElementsAttr::splat(ty, 1.5));
    assert!(!DenseElementsAttr::from_f64s(ty, &[0.0, 0.0, -0.0]).unwrap().is_splat());
    assert!(DenseElementsAttr::from_f64s(ty, &[1.5; 2]).is_err());
    assert!(DenseElementsAttr::splat(ty, 1).is_err());
    let huge = DenseElementsAttr::splat(Type::tensor([1 << 60, 1 << 60], Type::I64), 7).unwrap();
    assert_eq!((huge.bytes().len(), huge.get(1 << 40)), (8, 7.into()));
    let words = Type::tensor([2], Type::opaque("x", "string"));
    let same = DenseElementsAttr::from_attrs(words, ["a", "a"].map(Attr::from));
    assert_eq!(same.unwrap().splat_value(), Some("a".into()));
}

#[test]
fn sparse_indices_must_be_in_bounds() {
    let sparse = |row: [i64; 2]| {
        let indices = DenseElementsAttr::from_i64s(Type::tensor([1, 2], Type::I64), &row)?;
        let values = DenseElementsAttr::splat(Type::tensor([1], Type::I64), 5)?;
        SparseElementsAttr::new(Type::tensor([3, 2], Type::I64), indices, values)
    };
    assert_eq!([[2, 1], [0, 2], [2, 2], [-1, 0]].map(|row| sparse(row).is_ok()), [true, false, false, false]);
}

#[test]
fn dense_arrays_read_back() {
    assert_eq!(DenseArrayAttr::from_i64s(Type::I8, &[1, -2, 256]).to_i64s(), Some(vec![1, -2, 0]));
    assert_eq!(DenseArrayAttr::from_i64s(Type::I1, &[1, 0]).bytes(), [1, 0]);
    assert_eq!(DenseArrayAttr::from_f64s(Type::BF16, &[1.5]).to_f64s(), Some(vec![1.5]));
    assert!(DenseArrayAttr::from_attrs(Type::integer(3), []).is_err());
}

#[test]
fn a_dictionary_is_sorted_and_keeps_the_last_of_a_name() {
    let collected = DictionaryAttr::from_iter([("b", 1.into()), ("a", 2.into()), ("b", 3.into())]);
    assert_eq!(collected, DictionaryAttr::default().with("b", 3).with("a", 2));
    assert_eq!(collected.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(collected.without("a").without("b"), DictionaryAttr::default());
}

#[test]
fn identities_equal_only_their_clones() {
    let distinct = DistinctAttr::new(Attr::Unit);
    assert_eq!(distinct, distinct.clone());
    assert_ne!(distinct, DistinctAttr::new(Attr::Unit));
    assert_ne!(Resource::new("blob"), Resource::new("blob"));
}

#[test]
fn deep_doubling_is_never_unfolded() {
    let doubled = |leaf: i64| (0..MAX_NESTING).fold(Attr::from(leaf), |a, _| Attr::array([a.clone(), a]));
    let (a, b) = (doubled(1), doubled(1));
    assert!(a == b && a != doubled(2));
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&a), hasher.hash_one(&b));
    assert!(a.walk().count() < 2 * MAX_NESTING);

    let calls = || (0..MAX_NESTING).fold(Location::UNKNOWN, |l, _| Location::call_site(l.clone(), l));
    assert!(calls() == calls());
    assert_eq!(calls().position(), None);
}

#[test]
fn locations_fuse_as_in_mlir() {
    let [a, b] = ["a", "b"].map(|file| Location::file(Name::new(file), 1, 1 << 30));
    let both = Location::fused([a.clone(), b.clone()], None);
    assert_eq!(Location::fused([a.clone(), Location::UNKNOWN, both.clone()], None), both);
    assert_eq!(Location::fused([a.clone(), a.clone()], None), a);
    assert_ne!(Location::fused([a.clone()], Some(Attr::Unit)), a);
    assert_eq!(both.position(), Some(("a", 1, 1 << 30)));

    let here = Location::caller();
    let (file, line, column) = here.position().unwrap();
    assert_eq!((file, line), (file!(), line!() - 2));
    assert_eq!(here, Location::range(Name::new(file), (line, column), (line, column)));
}
