package javascript

// The grammar reads "await f<A<string, unknown>>(x)" as comparisons, so the keywords of types are names here.
// Chai and should.js give every object a should.
const prelude = `
names undefined NaN Infinity globalThis global window self document navigator location history console process require module exports
names unknown never any
names __dirname __filename arguments eval isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent encodeURI encodeURIComponent
names escape unescape setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask structuredClone
names requestAnimationFrame cancelAnimationFrame requestIdleCallback fetch alert confirm prompt atob btoa getComputedStyle performance crypto
names localStorage sessionStorage indexedDB customElements addEventListener removeEventListener postMessage Buffer Deno Bun NodeJS JSX Intl
names Function Boolean Symbol Number BigInt Math Date String RegExp JSON Reflect Proxy Atomics WebAssembly FinalizationRegistry
names Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError DOMException
names ArrayBuffer SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
names Float32Array Float64Array BigInt64Array BigUint64Array ArrayBufferView ArrayBufferLike RegExpExecArray RegExpMatchArray
names URL URLSearchParams Request Response Headers FormData Blob File FileReader AbortController AbortSignal TextEncoder TextDecoder
names ReadableStream WritableStream TransformStream WebSocket XMLHttpRequest Worker MessageChannel EventSource Image RequestInit ResponseInit
names Event EventTarget CustomEvent MouseEvent KeyboardEvent PointerEvent TouchEvent FocusEvent MessageEvent ErrorEvent ProgressEvent DragEvent
names Node Element Document Window Text NodeList HTMLElement HTMLInputElement HTMLDivElement HTMLButtonElement HTMLFormElement SVGElement
names HTMLAnchorElement HTMLCanvasElement HTMLImageElement HTMLTextAreaElement HTMLSelectElement MutationObserver ResizeObserver IntersectionObserver
names describe it test expect beforeEach afterEach beforeAll afterAll before after context suite jest vi cy define
names ReturnType Parameters ConstructorParameters ThisType ThisParameterType Uppercase Lowercase Capitalize PropertyKey PropertyDescriptor TemplateStringsArray
final string { $elem, $index: string }
final number, boolean, bigint, symbol { }
type Object { constructor: typeof Self; prototype: Self; should: _; hasOwnProperty, toString, valueOf, isPrototypeOf, propertyIsEnumerable, toLocaleString(_...)
	static values<V>(Record<_, V>) Array<V>; static entries<V>(Record<_, V>) Array<(string, V)>
	static freeze, seal, assign<T>(T, _...) T }
type $guard<T> { $guards: T }
type $function<F> { bind(_...) F; call, apply<T>(_...) T }
type Iterable, AsyncIterable<T> { $elem: T }
type IteratorResult<T> { value: T }
type Iterator, IterableIterator, Generator, AsyncIterator, AsyncIterableIterator, AsyncGenerator<T> : Iterable<T> { next(_?) IteratorResult<T> }
type ArrayLike<T> : Iterable<T> { $index: T }
type Array<T> : ArrayLike<T> { at, pop, shift(_?) T; find, findLast(fn(T), _?) T
	slice, splice, concat, reverse, toReversed, fill, flat(_...) Array<T>; filter(fn(T), _?) Array<T>; sort, toSorted(fn(T, T)?) Array<T>
	forEach, some, every, findIndex, findLastIndex(fn(T), _?); map<R>(fn(T) R, _?) Array<R>; flatMap<R>(fn(T) Array<R> | R, _?) Array<R>
	reduce, reduceRight<R>(fn(R, T) R, R?) R; values() Iterator<T>; entries() Iterator<(number, T)>
	static from<E>(Iterable<E>) Array<E>; static from<E, R>(Iterable<E>, fn(E) R) Array<R>; static of<E>(E...) Array<E> }
type $tuple<T> : Array<T>
type Set, WeakSet<T> : Iterable<T> { new(Iterable<T>?); add(_) Self; forEach(fn(T), _?); values, keys() Iterator<T> }
type Map, WeakMap<K, V> : Iterable<(K, V)> { new(Iterable<(K, V)>?); get(_) V; set(_, _) Self; forEach(fn(V, K), _?)
	keys() Iterator<K>; values() Iterator<V>; entries() Iterator<(K, V)> }
type Record<K, V> { $index: V }
type WeakRef<T> { new(T); deref() T }
type Promise<T> { $await: T; then<R>(fn(T) Promise<R> | R?, _?) Promise<R>; catch, finally(_?) Promise<T>
	static resolve<R>(Promise<R> | R?) Promise<R>; static all<R>(Iterable<Promise<R> | R>) Promise<Array<R>> }
alias ReadonlyArray<T> = Array<T>
alias ReadonlySet<T> = Set<T>
alias ReadonlyMap<K, V> = Map<K, V>
alias PromiseLike<T> = Promise<T>
alias Partial, Required, Readonly, NonNullable, Pick, Omit, Exclude, Extract, NoInfer, Awaited, InstanceType<T> = T
`
