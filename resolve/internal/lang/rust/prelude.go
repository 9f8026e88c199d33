package rust

const prelude = `
names None ToString ToOwned Extend FromIterator Fn FnMut FnOnce AsyncFn AsyncFnMut AsyncFnOnce IntoFuture size_of size_of_val align_of align_of_val
final $Serialize { serialize(_) }
final $Deserialize { static deserialize(_) }
final Send, Sync, Sized, Unpin, Copy, Clone, Drop, Debug, Display, Default, Eq, PartialEq, Hash, From, TryFrom, FromStr { }
final Ord, PartialOrd { min, max, clamp(_...) Self }
names println! print! eprintln! eprint! format! write! writeln! panic! assert! assert_eq! assert_ne! debug_assert! debug_assert_eq! debug_assert_ne!
names vec! todo! unimplemented! unreachable! matches! dbg! cfg! env! option_env! concat! stringify! include! include_str! include_bytes! format_args!
names line! file! column! module_path! compile_error! thread_local!
type $pointer { cast, cast_mut, cast_const, is_null, offset, add, sub, read, write, read_unaligned, write_unaligned, drop_in_place(_...) }
type $any { clone, to_owned, borrow, borrow_mut() Self; to_string() String; default, from(_?) Self; try_from(_) Result<Self>
	into, try_into, eq, ne, cmp, partial_cmp, lt, le, gt, ge, hash, fmt, type_id, clone_from<T>(_...) T }
final bool, char, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64 { }
final str { parse<T>() Result<T> }
final String { $deref: str; static new, with_capacity(_?) String; as_str() str }
type $tuple<T>
final Option<T> { $try, $elem: T; unwrap, expect, unwrap_or, unwrap_or_default, unwrap_or_else, get_or_insert, get_or_insert_with, insert(_?) T
	as_ref, as_mut, as_deref, as_deref_mut, take, replace, cloned, copied, or, or_else, xor(_?) Self; filter, inspect(fn(T)) Self; is_some_and, is_none_or(fn(T)) bool
	map<R>(fn(T) R) Option<R>; and_then<R>(fn(T) R) R; map_or, map_or_else<R>(_, fn(T) R) R; ok_or<E>(E) Result<T, E>; ok_or_else<E>(fn() E) Result<T, E>
	iter, iter_mut, into_iter() Iterator<T>; flatten() T; context, with_context(_) Result<T> }
final Result<T, E> { $try, $elem: T; unwrap, expect, unwrap_or, unwrap_or_default(_?) T; unwrap_or_else(fn(E)) T; unwrap_err, expect_err(_?) E
	as_ref, as_mut, or, inspect_err(_?) Self; ok() Option<T>; err() Option<E>; map<R>(fn(T) R) Result<R, E>; map_err<R>(fn(E) R) Result<T, R>
	and_then<R>(fn(T) R) R; or_else(fn(E)) Result<T>; map_or, map_or_else<R>(_, fn(T) R) R; context, with_context(_) Result<T> }
func Some<T>(T) Option<T>
func Ok<T, E>(T) Result<T, E>
func Err<T, E>(E) Result<T, E>
func drop(_)
func take, replace<T>(T, _?) T
func min, max<T>(T, T) T
func once, repeat<T>(T) Iterator<T>
type IntoIterator<T> { $elem: T; into_iter() Iterator<T> }
type Iterator<T> : IntoIterator<T> { next, last, nth, min, max, peek, next_back(_?) Option<T>; find, min_by_key, max_by_key(fn(T)) Option<T>
	filter, take_while, skip_while, inspect(fn(T)) Iterator<T>; rev, cloned, copied, skip, take, chain, peekable, by_ref, step_by, fuse, cycle(_?) Iterator<T>
	map<R>(fn(T) R) Iterator<R>; filter_map, flat_map, map_while<R>(fn(T) IntoIterator<R>) Iterator<R>; find_map<R>(fn(T) R) R
	any, all, position, for_each, try_for_each(fn(T)); fold<R>(R, fn(R, T)) R; enumerate() Iterator<(usize, T)>; zip<U>(IntoIterator<U>) Iterator<(T, U)>
	collect() Vec<T>; flatten() Iterator<_> }
alias Iter, IterMut, IntoIter, Drain, DoubleEndedIterator, ExactSizeIterator<T> = Iterator<T>
alias Peekable<I> = I
type $sequence<T> : IntoIterator<T> { $index: T; iter, iter_mut, drain(_?) Iterator<T>
	first, last, first_mut, last_mut, get, get_mut, pop, pop_front, pop_back, front, back, front_mut, back_mut, peek(_?) Option<T>
	retain, retain_mut, sort_by_key, sort_unstable_by_key(fn(T)); sort_by, sort_unstable_by(fn(T, T)); to_vec, split_off(_?) Vec<T>
	as_slice, as_mut_slice, as_ref, as_mut() $slice<T>; chunks, windows(_) Iterator<$slice<T>>; split_at(_) ($slice<T>, $slice<T>)
	split_first, split_last() Option<(T, $slice<T>)>; static new, with_capacity(_?) Self }
final $slice<T> : $sequence<T>
final Vec<T> : $sequence<T> { $deref: $slice<T>; remove, swap_remove(_) T }
final VecDeque, HashSet, BTreeSet, BinaryHeap, LinkedList<T> : $sequence<T> { remove(_) Option<T> }
final HashMap, BTreeMap<K, V> : IntoIterator<(K, V)> { $index: V; get, get_mut, remove, shift_remove, swap_remove, insert(_...) Option<V>; iter, iter_mut, drain() Iterator<(K, V)>
	keys, into_keys() Iterator<K>; values, values_mut, into_values() Iterator<V>; entry(_) $entry<V>; retain(fn(K, V)); static new, with_capacity(_?) Self }
type $entry<V> { or_insert, or_insert_with, or_default(_?) V; and_modify(fn(V)) Self }
final Box, Rc, Arc, Pin, Cow, Ref, RefMut, MutexGuard, RwLockReadGuard, RwLockWriteGuard, ManuallyDrop, LazyLock<T> { $deref: T; as_ref, as_mut, deref, deref_mut, into_owned() T
	clone() Self; static new, pin<E>(E) Box<E> }
final Weak<T> { upgrade() Option<Arc<T>> }
final RefCell, Cell, UnsafeCell<T> { borrow, borrow_mut, get, get_mut, take, into_inner, replace(_?) T; static new<E>(E) RefCell<E> }
final Mutex, RwLock<T> { lock, read, write, try_lock, get_mut, into_inner() $locked<T>; static new<E>(E) Mutex<E> }
type $locked<T> { $deref, $try, $await: T; unwrap, expect, unwrap_or_else(_?) T; ok() Option<T>; map_err(_) Self }
alias IndexMap, FxHashMap, AHashMap, DashMap<K, V> = HashMap<K, V>
alias IndexSet, FxHashSet, Slab<T> = HashSet<T>
alias Lazy<T> = Box<T>
alias BoxFuture<T> = Future<T>
final OnceLock, OnceCell<T> { get() Option<T>; get_or_init(_) T }
type Into, TryInto<T> { into() T }
type AsRef, AsMut, Borrow<T> { as_ref, as_mut, borrow() T }
final Deref, DerefMut<T> { deref() T }
type Future<T> { $await: T }
`
