package python

const standardModules = `
__future__ _thread abc aifc annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop
base64 bdb binascii bisect builtins bz2 cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections
colorsys compileall compression concurrent configparser contextlib contextvars copy copyreg crypt csv ctypes curses
dataclasses datetime dbm decimal difflib dis distutils doctest email encodings ensurepip enum errno faulthandler
fcntl filecmp fileinput fnmatch fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp
gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json keyword
lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap modulefinder msilib msvcrt
multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os ossaudiodev pathlib pdb
pickle pickletools pipes pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd py_compile
pyclbr pydoc pydoc_data pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets
select selectors shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile
sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog
tabnanny tarfile telnetlib tempfile termios textwrap this threading time timeit tkinter token tokenize tomllib
trace traceback tracemalloc tty turtle turtledemo types typing unicodedata unittest urllib uu uuid venv warnings
wave weakref webbrowser winreg winsound wsgiref xdrlib xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`

// typedModules are those whose names the prelude describes.
const typedModules = `typing typing_extensions collections builtins contextlib copy itertools functools weakref queue abc types enum dataclasses`

const prelude = `
names ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError BrokenPipeError
names BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionError ConnectionRefusedError
names ConnectionResetError DeprecationWarning EOFError Ellipsis EncodingWarning EnvironmentError Exception ExceptionGroup
names False FileExistsError FileNotFoundError FloatingPointError FutureWarning GeneratorExit IOError ImportError
names ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError
names MemoryError ModuleNotFoundError NameError None NotADirectoryError NotImplemented NotImplementedError OSError
names OverflowError PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError RecursionError
names ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration StopIteration SyntaxError
names SyntaxWarning SystemError SystemExit TabError TimeoutError True TypeError UnboundLocalError UnicodeDecodeError
names UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError
names ZeroDivisionError __annotations__ __build_class__ __builtins__ __class__ __debug__ __doc__ __file__ __import__
names __loader__ __module__ __name__ __package__ __path__ __qualname__ __spec__ abs aiter all anext any ascii bin
names breakpoint bytearray callable chr classmethod compile complex copyright credits delattr dir divmod eval exec exit
names format getattr globals hasattr hash help hex id input isinstance issubclass len license locals memoryview oct open
names ord pow print property quit range repr reveal_type round setattr slice staticmethod sum vars
names super
type object { __init__, __init_subclass__, __setattr__, __getattribute__, __delattr__, __eq__, __ne__, __hash__(_...)
	__repr__, __str__, __format__, __reduce__, __reduce_ex__, __dir__, __sizeof__, __subclasses__, mro(_...)
	__new__<T>(typeof T, _...) T; __class__: typeof Self; __dict__, __doc__, __module__, __name__, __qualname__, __mro__, __bases__: _ }
final str, bytes { $elem, $index: Self }
final int, float, bool { }
type $guard<T> { $guards: T }
type Iterable, Collection, Container, Reversible, AsyncIterable, KeysView, ValuesView<T> { $elem: T }
type Iterator, AsyncIterator, Generator, AsyncGenerator<T> : Iterable<T> { $enter: T; __next__, __anext__, send(_...) T }
type Sequence, MutableSequence<T> : Iterable<T> { $index: T; pop(_?) T; copy() Self }
type list, deque<T> : Sequence<T> { new(Iterable<T>?, _?); popleft() T }
type tuple<T> : Sequence<T> { new(Iterable<T>?) }
type $tuple<T> : tuple<T>
type set, frozenset, AbstractSet, MutableSet, WeakSet<T> : Iterable<T> { new(Iterable<T>?); pop() T
	copy, union, difference, intersection, symmetric_difference(_...) Self }
type Mapping, MutableMapping<K, V> : Iterable<K> { $index: V; get, pop, setdefault(_...) V; copy() Self
	keys() Iterable<K>; values() Iterable<V>; items() Iterable<(K, V)>; popitem(_...) (K, V) }
type dict, OrderedDict, ChainMap, MappingProxyType, WeakKeyDictionary, WeakValueDictionary<K, V> : Mapping<K, V> { new(Mapping<K, V>?) }
type defaultdict<K, V> : Mapping<K, V> { new(fn() V?, _?) }
type Queue, SimpleQueue, LifoQueue, PriorityQueue<T> { get, get_nowait(_...) T }
type ContextManager, AbstractContextManager, AsyncContextManager, AbstractAsyncContextManager, closing<T> { new(T); $enter: T }
type Awaitable<T> { $await: T }
type ref, ReferenceType<T> { new(T, _?); $call() T }
alias Coroutine<Y, S, T> = Awaitable<T>
alias ItemsView<K, V> = Iterable<(K, V)>
alias List<T> = list<T>
alias Deque<T> = deque<T>
alias Set, FrozenSet<T> = set<T>
alias Dict, DefaultDict<K, V> = dict<K, V>
alias Optional, ClassVar, Final, Annotated, Required, NotRequired, ReadOnly, InitVar<T> = T
alias Union<A, B, C, D, E, F, G, H> = A | B | C | D | E | F | G | H
alias Type, type<T> = typeof T
alias TypeGuard, TypeIs<T> = $guard<T>
alias Any<T> = T
func type<T>(T) typeof T
func cast<T>(typeof T, _) T
func copy, deepcopy, replace, proxy<T>(T, _...) T
func sorted<T>(Iterable<T>, key: fn(T)?, reverse: _?) list<T>
func min, max<T>(Iterable<T>, _..., key: fn(T)?, default: _?) T
func next, anext<T>(Iterable<T>, _?) T
func iter, reversed, islice, cycle, chain<T>(Iterable<T>, _...) Iterator<T>
func filter, filterfalse, takewhile, dropwhile<T>(fn(T), Iterable<T>) Iterator<T>
func map<T, R>(fn(T) R, Iterable<T>, _...) Iterator<R>
func enumerate<T>(Iterable<T>, start: _?) Iterator<(int, T)>
func zip, zip_longest, product<A, B, C>(Iterable<A>, Iterable<B>?, Iterable<C>?, _...) Iterator<(A, B, C)>
func groupby<T, K>(Iterable<T>, key: fn(T) K?) Iterator<(K, Iterator<T>)>
func getattr<T>(_...) T
`
