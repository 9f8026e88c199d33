package python

import (
	"strings"

	"example.com/graph/resolve/internal/rules"
)

var testRules = rules.Testing{
	Declarations: "test* Test*", Cases: "test*.py *_test.py *_tests.py",
	SetUp: "conftest.py", Leading: "__init__.py",
	Protocols: `__init__ __new__ __del__ __repr__ __str__ __bytes__ __format__ __lt__ __le__ __eq__ __ne__ __gt__ __ge__ __hash__ __bool__
		__get*__ __set*__ __del*__ __dir__ __*class*__ __instancecheck__ __mro_entries__ __prepare__ __post_init__ __call__ __len*__ __missing__
		__*iter__ __*next__ __reversed__ __contains__ __*add__ __*sub__ __*mul__ __*div__ __*mod__ __*pow__ __*shift__ __*and__ __*or__
		__neg__ __pos__ __abs__ __invert__ __complex__ __int__ __float__ __index__ __round__ __trunc__ __ceil__ __*enter__ __*exit__ __await__
		__*buffer__ __*copy__ __replace__ __reduce*__ __sizeof__ __fspath__ __conform__ _missing_ _generate_next_value_
		read read1 readable readinto readline readlines write writable writelines flush close fileno isatty
		seek seekable tell truncate keys items values get send throw find_spec exec_module create_module`,
	Hooks: "_*_", IsStandard: func(specifier string) bool {
		top, _, _ := strings.Cut(specifier, ".")
		return rules.Listed(standardModules, top)
	},
	Passive: `pytest property setter getter deleter staticmethod classmethod abstractmethod overload override final cached_property
		cache lru_cache wraps contextmanager asynccontextmanager dataclass total_ordering runtime_checkable unique no_type_check
		partial fixture object ABC Generic Protocol NamedTuple TypedDict Exception *Error *Warning __slots__ mark.* pytest.mark.*`,
	Structural: "Protocol", DoctestOption: "--doctest",
	Evaluators: "exec eval .getmembers", Loaders: ".import_module import_module __import__ .run_module .run_path .exec_module",
	Starters: "subprocess os.system os.popen pexpect playwright* selenium* pytester", NameArgument: 1,
	Discovers: true,
}
