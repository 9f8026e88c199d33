package jvm

var javaConversions = map[string]string{
	"byte": "short int long float double Byte Number", "short": "int long float double Short Number",
	"char": "int long float double Character", "int": "long float double Integer Number Comparable",
	"long": "float double Long Number Comparable", "float": "double Float Number", "double": "Double Number", "boolean": "Boolean",
	"Byte": "byte short int long", "Short": "short int long", "Character": "char int long", "Integer": "int long float double",
	"Long": "long float double", "Float": "float double", "Double": "double", "Boolean": "boolean",
}

const javaPrelude = `
type Object { toString() String; hashCode() int; equals(_) boolean; getClass() Class; clone() Object; wait, notify, notifyAll, finalize(_...) }
final byte, short, char, int, long, float, double, boolean { }
final $array<E> { $elem, $index: E; length: int; clone() Self }
type CharSequence { length() int; charAt(_) char }
final String : CharSequence, Comparable {
	substring, trim, strip, toLowerCase, toUpperCase, replace, replaceAll, replaceFirst, concat, intern, repeat, formatted(_...) String
	static format, valueOf, join(_...) String; isEmpty, isBlank, startsWith, endsWith, contains, matches, equalsIgnoreCase(_...) boolean
	indexOf, lastIndexOf(_...) int; split(_...) $array<String>; getBytes(_...) $array<byte>; toCharArray() $array<char> }
final StringBuilder, StringBuffer : CharSequence { append, insert(_...) Self }
type Number { intValue() int; longValue() long; doubleValue() double }
final Integer : Number { static MAX_VALUE, MIN_VALUE: int; static parseInt, compare(_...) int; static toString, toHexString(_...) String; static valueOf(_...) Integer }
final Long : Number { static MAX_VALUE, MIN_VALUE: long; static parseLong(_...) long; static toString, toHexString(_...) String; static valueOf(_...) Long }
final Byte, Short, Float, Double : Number { }
final Boolean, Character { }
final Math { static min, max, abs<T>(T, _...) T }
final System { static nanoTime, currentTimeMillis() long; static getProperty, lineSeparator(_...) String }
type Enum { name() String; ordinal() int; compareTo(_) int; static values() $array<Self>; static valueOf(_) Self }
type Iterable<T> { $elem: T; iterator() Iterator<T>; forEach(fn(T)) }
type Iterator, ListIterator<T> { next, previous() T; hasNext() boolean; forEachRemaining(fn(T)) }
type Collection<T> : Iterable<T> { size() int; isEmpty, contains, add, addAll(_...) boolean; stream, parallelStream() Stream<T>; removeIf(fn(T)) boolean
	toArray<A>(A) A }
type List<T> : Collection<T> { get, set, remove, getFirst, getLast(_...) T; subList(_, _) List<T>; listIterator(_?) Iterator<T>; sort(fn(T, T))
	static of<E>(E...) List<E>; static copyOf<E>(Collection<E>) List<E> }
type Set<T> : Collection<T> { static of<E>(E...) Set<E>; static copyOf<E>(Collection<E>) Set<E> }
type Map<K, V> { get, put, remove, putIfAbsent, getOrDefault, replace(_...) V; computeIfAbsent(K, fn(K) V) V; compute, computeIfPresent(K, fn(K, V) V) V
	merge(K, V, fn(V, V) V) V; keySet() Set<K>; values() Collection<V>; entrySet() Set<Entry<K, V>>; forEach(fn(K, V)); size() int
	isEmpty, containsKey(_?) boolean; static of<A, B>(A?, B?, _...) Map<A, B>; static entry<A, B>(A, B) Entry<A, B> }
type Comparable<T> { compareTo(T) int }
`

// libraryPrelude is the part of Java's library that Kotlin uses under the same names.
const libraryPrelude = `
type Entry<K, V> { getKey() K; getValue() V; key: K; value: V }
final Class<T> { getName, getSimpleName() String; cast, newInstance(_?) T; isInstance(_) boolean }
type Throwable { getMessage() String; getCause() Throwable }
type Exception, Error : Throwable
type RuntimeException, IOException, InterruptedException, ExecutionException, TimeoutException : Exception
type IllegalArgumentException, IllegalStateException, NullPointerException, UnsupportedOperationException, UncheckedIOException : RuntimeException
type IndexOutOfBoundsException, SecurityException, CompletionException, CancellationException : RuntimeException
type EOFException, ProtocolException, SocketException, ConnectException, FileNotFoundException : IOException
type AssertionError, InternalError : Error
type Runnable { $call, run() }
type Callable<T> { $call, call() T }
type PrivilegedAction, PrivilegedExceptionAction<T> { $call, run() T }
type Supplier<T> { $call, get() T }
type BooleanSupplier { $call, getAsBoolean() boolean }
type IntSupplier { $call, getAsInt() int }
type LongSupplier { $call, getAsLong() long }
type Consumer<T> { $call, accept(T) }
type IntConsumer { $call, accept(int) }
type LongConsumer { $call, accept(long) }
type BiConsumer<T, U> { $call, accept(T, U) }
type Predicate<T> { $call, test(T) boolean }
type BiPredicate<T, U> { $call, test(T, U) boolean }
type Function<T, R> { $call, apply(T) R; andThen<V>(fn(R) V) Function<T, V> }
type IntFunction<R> { $call, apply(int) R }
type BiFunction<T, U, R> { $call, apply(T, U) R }
type UnaryOperator<T> : Function<T, T>
type BinaryOperator<T> : BiFunction<T, T, T>
type ToIntFunction, ToLongFunction<T> { $call(T) }
type Comparator<T> { $call, compare(T, T) int; reversed() Self; thenComparing, thenComparingInt, thenComparingLong(fn(T), _?) Self
	static comparing, comparingInt, comparingLong, comparingDouble<E>(fn(E), _?) Comparator<E> }
type Queue<T> : Collection<T> { poll, peek, remove, element, take(_...) T }
type Deque<T> : Queue<T> { pop, pollFirst, pollLast, peekFirst, peekLast, getFirst, getLast, removeFirst, removeLast(_...) T; descendingIterator() Iterator<T> }
type ArrayList, CopyOnWriteArrayList, Vector, AbstractList<T> : List<T> { new(Collection<T>?) }
type Stack<T> : List<T> { pop, peek() T }
type LinkedList<T> : List<T>, Deque<T> { new(Collection<T>?) }
type ArrayDeque, ConcurrentLinkedDeque, LinkedBlockingDeque, BlockingDeque<T> : Deque<T>
type BlockingQueue, LinkedBlockingQueue, ArrayBlockingQueue, ConcurrentLinkedQueue, PriorityQueue<T> : Queue<T>
type HashSet, LinkedHashSet, EnumSet, CopyOnWriteArraySet, AbstractSet<T> : Set<T> { new(Collection<T>?) }
type TreeSet, SortedSet, NavigableSet<T> : Set<T> { first, last, pollFirst, pollLast, floor, ceiling, lower, higher(_?) T }
type HashMap, LinkedHashMap, ConcurrentMap, ConcurrentHashMap, WeakHashMap, IdentityHashMap, EnumMap, Hashtable, AbstractMap<K, V> : Map<K, V> { new(Map<K, V>?) }
type TreeMap, SortedMap, NavigableMap<K, V> : Map<K, V> { firstKey, lastKey() K; firstEntry, lastEntry, floorEntry, ceilingEntry(_?) Entry<K, V> }
final Optional<T> { get, orElse, orElseGet, orElseThrow(_?) T; isPresent, isEmpty() boolean; ifPresent, ifPresentOrElse(fn(T), _?); filter(fn(T)) Self; or(_) Self
	map<R>(fn(T) R) Optional<R>; flatMap<R>(fn(T) Optional<R>) Optional<R>; stream() Stream<T>; static of, ofNullable<E>(E) Optional<E> }
type Collector<T, A, R>
final Collectors { static toList, toUnmodifiableList<E>() Collector<E, _, List<E>>; static toSet, toUnmodifiableSet<E>() Collector<E, _, Set<E>>
	static toMap<E, K, V>(fn(E) K, fn(E) V, _...) Collector<E, _, Map<K, V>>; static groupingBy, partitioningBy<E, K>(fn(E) K) Collector<E, _, Map<K, List<E>>>
	static joining(_...) Collector<_, _, String> }
type Stream<T> { filter, peek, takeWhile, dropWhile(fn(T)) Self; sorted(fn(T, T)?) Self; distinct, limit, skip, parallel(_?) Self
	map<R>(fn(T) R) Stream<R>; flatMap<R>(fn(T) Stream<R>) Stream<R>; forEach, forEachOrdered, mapToInt, mapToLong, mapToDouble(fn(T))
	anyMatch, allMatch, noneMatch(fn(T)) boolean; findFirst, findAny() Optional<T>; min, max, reduce(fn(T, T)) Optional<T>
	toList() List<T>; iterator() Iterator<T>; count() long; collect<R>(Collector<T, _, R>) R; static of<E>(E...) Stream<E> }
final Arrays { static asList<E>(E...) List<E>; static stream<E>($array<E>) Stream<E>; static sort<E>($array<E>, Comparator<E>?); static copyOf, copyOfRange<A>(A, _...) A; static toString(_) String }
final Collections { static unmodifiableList, unmodifiableSet, unmodifiableMap, unmodifiableCollection, synchronizedList, synchronizedMap, synchronizedSet<C>(C) C
	static sort, min, max<E>(Collection<E>, Comparator<E>?) E; static singletonList<E>(E) List<E>; static singleton<E>(E) Set<E> }
final Objects { static requireNonNull, requireNonNullElse<T>(T, _?) T; static toString(_...) String }
final AccessController { static doPrivileged<T>(fn() T, _...) T }
type AtomicReference, ThreadLocal, WeakReference, SoftReference, Reference<T> { new(T?, _?); get, getAndSet(_?) T; updateAndGet(fn(T)) T }
type AtomicInteger { get, incrementAndGet, decrementAndGet, getAndIncrement, addAndGet(_?) int }
type AtomicLong { get, incrementAndGet, decrementAndGet, getAndIncrement, addAndGet(_?) long }
type AtomicBoolean { get, compareAndSet(_...) boolean }
type Future<T> { get(_...) T }
type CompletionStage<T> { thenApply, thenApplyAsync<R>(fn(T) R, _?) CompletableFuture<R>
	thenCompose, thenComposeAsync<R>(fn(T) CompletionStage<R>, _?) CompletableFuture<R>; thenAccept, thenAcceptAsync(fn(T), _?) CompletableFuture
	handle, handleAsync<R>(fn(T, Throwable) R, _?) CompletableFuture<R>; whenComplete, whenCompleteAsync(fn(T, Throwable), _?) CompletableFuture<T>
	exceptionally(fn(Throwable) T) CompletableFuture<T>; toCompletableFuture() CompletableFuture<T> }
type CompletableFuture<T> : Future<T>, CompletionStage<T> { join, getNow(_?) T; isDone, complete, completeExceptionally(_?) boolean
	static completedFuture<E>(E) CompletableFuture<E>; static supplyAsync<E>(fn() E, _?) CompletableFuture<E> }
type ByteBuffer { remaining, capacity, getInt(_?) int; hasRemaining() boolean; getLong(_?) long; getShort(_?) short; get(_?) byte
	slice, duplicate, flip, asReadOnlyBuffer, put(_...) ByteBuffer; static allocate, allocateDirect, wrap(_...) ByteBuffer }
`
