package javascript

import (
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// The engine follows a type test through if, ?: and the logical operators. TypeScript follows it
// further: through loops, switch (true), a constant that holds it, an assertion, or a call that never
// returns. After such a test a value is narrowed to a type that is not known, which leaves its
// links as they are, and tells the checks that its declaration is not the whole truth.

// loosen narrows the subject of a test so, to the end of the block that the test is in.
func loosen(w *Walker, test, subject Node) {
	if !w.Language().Typed || !subject.Is("identifier", "member_expression", "this") {
		return
	}
	block := test
	for block.Parent().Ok() && !block.Is("statement_block") {
		block = block.Parent()
	}
	w.Narrow(subject, w.Opaque(), test.End(), block.End())
}

// guard records a test of a subject's type.
func guard(w *Walker, test, subject Node, typ ID) {
	if w.Guard(test, subject, typ); !isFollowed(test) {
		loosen(w, test, subject)
	}
}

// isFollowed reports whether a test is the condition of an if or a ?:, alone or among others that must all hold.
func isFollowed(test Node) bool {
	outer := test.Parent()
	for outer.Is("parenthesized_expression") || outer.Is("binary_expression") && outer.Has("&&") {
		outer = outer.Parent()
	}
	return outer.Is("if_statement", "ternary_expression")
}

// guardByCall records what a call, whose value is id, may say of the types of its operands. What the
// function declares is in another file, so outside a condition its name decides.
func guardByCall(w *Walker, n, function Node, id ID) {
	args, name := n.Field("arguments"), function.Field("property").Or(function).Text()
	subject := args.Child(0)
	if !subject.Ok() && isPredicate(name) && w.Language().Typed { // isLeaf(): this is Leaf
		subject = function.Field("object")
	}
	if subject.Is("identifier", "member_expression", "this") && n.Parent().Is("parenthesized_expression", "binary_expression", "unary_expression", "ternary_expression") {
		w.Guard(n, subject, w.Of(facts.TypeOf, w.Via(id, "$guards")))
	}
	asserts := func() bool { return n.Parent().Is("expression_statement") && isAssertion(function) }
	if !w.Language().Typed || !isPredicate(name) && !asserts() {
		return
	}
	if !isFollowed(n) {
		loosen(w, n, subject)
	}
	loosen(w, n, args.Child(1)) // isKind(kind, node)
	if !args.Child(0).Ok() && !subject.Ok() {
		loosen(w, n, function.Field("object")) // assertOpen(): asserts this is Open
	}
}

// isPredicate reports whether a function is named as type guards are: isLeaf, $isLeaf, hasChildren.
func isPredicate(name string) bool {
	name = strings.TrimLeft(name, "$_#")
	rest, ok := strings.CutPrefix(name, "is")
	if !ok {
		rest, ok = strings.CutPrefix(name, "has")
	}
	return ok && capitalised(rest) || name == "is"
}

// isAssertion reports whether a function is named as those are that declare "asserts x is T".
func isAssertion(function Node) bool {
	name := strings.TrimLeft(function.Field("property").Or(function).Text(), "$_#")
	for _, verb := range [...]string{"assert", "ensure", "validate", "verify", "check", "instanceOf"} {
		if strings.HasPrefix(name, verb) {
			return name != "assert" // which takes the condition itself
		}
	}
	return false
}
