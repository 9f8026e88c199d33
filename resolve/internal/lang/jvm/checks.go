package jvm

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

var javaChecks = rules.Checks{
	Rejects: rules.Rejects{
		Names: rules.Proven, Members: rules.Proven, Exports: rules.Proven, Arguments: rules.Proven, Implementations: rules.Proven,
		Overrides: rules.Proven, Types: rules.Proven, Variants: rules.Proven, Duplicates: rules.Proven,
	},
	ImplicitConstructor: true, Matches: rules.SameCount, Clashes: clashes,
	Plain:       []string{"String", "$array", "boolean Boolean", "byte short char int long float double Byte Short Character Integer Long Float Double"},
	Predeclared: javaLang, Lacks: rules.LacksUnlisted(standardMembers), NeedsImport: needsImport,
	Excluded:    func(file rules.Source) bool { return rules.InFolder(file.Path, "resources", "testData") },
	ChecksArity: true, DependencyLists: "pom.xml *.gradle *.gradle.kts *.versions.toml",
}

func kotlinChecks() rules.Checks {
	c := javaChecks
	c.Rejects = rules.Rejects{
		Implementations: rules.Proven, Overrides: rules.Proven, Variants: rules.Proven,
		Arguments: rules.Likely, Duplicates: rules.Likely,
		Types: rules.Possible,
	}
	c.Plain = []string{"String", "Boolean", "Char", "Int Long Short Byte Double Float"}
	// Any library may bring an extension, and Kotlin imports hundreds of names unasked.
	c.Predeclared, c.ImplicitConstructor, c.Clashes = "", false, rules.SameSignature
	c.UnnamedReceivers = true
	return c
}

func clashes(a, b *facts.Def) bool {
	if a.Kind == facts.Method && b.Kind == facts.Method {
		// Within a file, types that are written alike are one expression.
		return a.Is(facts.Constructor) == b.Is(facts.Constructor) && slices.EqualFunc(a.Params, b.Params, func(p, q facts.Param) bool { return p.Type != 0 && p.Type == q.Type && p.Flags == q.Flags })
	}
	return a.Kind != facts.Method && b.Kind != facts.Method && a.Kind.IsType() == b.Kind.IsType()
}

// needsImport is false for what is in the file's own package, or in one that every file imports.
func needsImport(file rules.Source, imp *facts.Import) bool {
	pkg := imp.Specifier[:max(0, strings.LastIndexByte(imp.Specifier, '.'))]
	const kotlinDefaults = "kotlin kotlin.annotation kotlin.collections kotlin.comparisons kotlin.io kotlin.ranges kotlin.sequences kotlin.text " +
		"kotlin.jvm kotlin.js kotlin.native kotlin.wasm" // each on its platform
	// Kotlin has its own List and Exception, so an import from Java's library is often redundant.
	if file.Language == "kotlin" && (rules.Listed(kotlinDefaults, pkg) || strings.HasPrefix(pkg, "java.") && rules.Listed(kotlinPrelude+" ArrayList HashMap HashSet LinkedHashMap LinkedHashSet Comparator NoSuchElementException ConcurrentModificationException RandomAccess", imp.Name)) {
		return false
	}
	// A script is given more imports by whatever runs it.
	return !strings.HasSuffix(file.Path, ".kts") && pkg != file.Module && pkg != "java.lang" && !rules.Listed(javaLang, imp.Alias)
}

// standardMembers lists what the commonest standard bases have, besides Object's.
func standardMembers(base string) (string, bool) {
	const throwable = "addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace getSuppressed initCause printStackTrace setStackTrace message cause "
	const input = "available close mark markSupported nullInputStream read readAllBytes readNBytes reset skip skipNBytes transferTo "
	switch base {
	case "Object", "Serializable":
		return "", true
	case "Cloneable":
		return "clone", true
	case "AutoCloseable", "Closeable":
		return "close", true
	case "Comparable":
		return "compareTo", true
	case "Runnable":
		return "run", true
	case "Iterable":
		return "forEach iterator spliterator", true
	case "Iterator":
		return "forEachRemaining hasNext next remove", true
	case "Enum":
		return "compareTo describeConstable entries getDeclaringClass name ordinal valueOf values EnumDesc", true
	case "InputStream", "FilterInputStream":
		return input + "in", true
	case "Throwable", "Exception", "Error", "RuntimeException", "IOException", "IllegalArgumentException", "IllegalStateException":
		return throwable, true
	}
	return "", false
}

// javaLang has the public types of java.lang, as of Java 25.
const javaLang = `
AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException AssertionError AutoCloseable
Boolean BootstrapMethodError Byte CharSequence Character Class ClassCastException ClassCircularityError ClassFormatError ClassLoader
ClassNotFoundException ClassValue CloneNotSupportedException Cloneable Comparable Compiler Deprecated Double Enum
EnumConstantNotPresentException Error Exception ExceptionInInitializerError Float FunctionalInterface IO IllegalAccessError
IllegalAccessException IllegalArgumentException IllegalCallerException IllegalMonitorStateException IllegalStateException
IllegalThreadStateException IncompatibleClassChangeError IndexOutOfBoundsException InheritableThreadLocal InstantiationError
InstantiationException Integer InternalError InterruptedException Iterable LayerInstantiationException LinkageError Long
MatchException Math Module ModuleLayer NegativeArraySizeException NoClassDefFoundError NoSuchFieldError NoSuchFieldException
NoSuchMethodError NoSuchMethodException NullPointerException Number NumberFormatException Object OutOfMemoryError Override Package
Process ProcessBuilder ProcessHandle Readable Record ReflectiveOperationException Runnable Runtime RuntimeException RuntimePermission
SafeVarargs ScopedValue SecurityException SecurityManager Short StableValue StackOverflowError StackTraceElement StackWalker
StrictMath String StringBuffer StringBuilder StringIndexOutOfBoundsException SuppressWarnings System Thread ThreadDeath ThreadGroup
ThreadLocal Throwable TypeNotPresentException UnknownError UnsatisfiedLinkError UnsupportedClassVersionError
UnsupportedOperationException VerifyError VirtualMachineError Void WrongThreadException`
