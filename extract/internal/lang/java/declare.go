package java

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

var kinds = map[string]facts.Kind{
	"class_declaration": facts.Class, "record_declaration": facts.Class, "enum_declaration": facts.Enum,
	"interface_declaration": facts.Interface, "annotation_type_declaration": facts.Interface,
}

// generators are the annotations that add members to a type when it is compiled.
var generators = []string{
	"Data", "Value", "Getter", "Setter", "Builder", "SuperBuilder", "With", "Slf4j", "Log", "Log4j2", "Delegate",
	"AllArgsConstructor", "RequiredArgsConstructor", "NoArgsConstructor",
}

// define records a declaration with its modifiers.
func define(w *Walker, kind facts.Kind, name, n Node) *Def {
	owner := w.Owner()
	d := w.Define(kind, name, n)
	if owner == nil || owner.Kind != facts.Interface {
		d.Visibility = facts.Package
	}
	w.Within(d)
	for modifier := range n.Find("modifiers").All() {
		switch modifier.Type() {
		case "public":
			d.Visibility = facts.Public
		case "protected":
			d.Visibility = facts.Protected
		case "private":
			d.Visibility = facts.Private
		case "static":
			d.Flags |= facts.Static
		case "abstract":
			d.Flags |= facts.Abstract
		case "final":
			d.Flags |= facts.Final
		case "annotation", "marker_annotation":
			w.Expr(modifier)
			w.Annotate(d, modifier)
			annotation := modifier.Field("name")
			d.Annotations = append(d.Annotations, annotation.Field("name").Or(annotation).Text())
		}
	}
	w.Leave()
	for _, annotation := range d.Annotations {
		switch {
		case annotation == "Override":
			d.Flags |= facts.Override
		case annotation == "Test" || annotation == "ParameterizedTest":
			d.Flags |= facts.Test
		case slices.Contains(generators, annotation) && kind.IsType():
			if d.Flags |= facts.Dynamic; strings.HasSuffix(annotation, "Constructor") {
				d.Flags |= facts.Wrapped
			}
		case slices.Contains(generators, annotation) && annotation != "Value" && owner != nil:
			owner.Flags |= facts.Dynamic
		}
	}
	return d
}

func typeParams(w *Walker, d *Def, n Node) {
	for param := range n.Field("type_parameters").Children() {
		id := w.TypeParam(param.Find("type_identifier"))
		w.Bound(id, w.Type(param.Find("type_bound")))
		d.TypeParams = append(d.TypeParams, id)
	}
}

func class(w *Walker, n Node) ID {
	d := define(w, kinds[n.Type()], n.Field("name"), n)
	d.Body = n.Field("body")
	w.Enter(d)
	typeParams(w, d, n)
	w.Base(d, n.Field("superclass").Child(0), facts.RefExtends)
	for base := range n.Field("interfaces").Or(n.Find("extends_interfaces")).Child(0).Children() {
		w.Interface(d, base, facts.RefExtends)
	}
	w.Expr(n.Field("permits"))
	if d.Kind == facts.Enum {
		d.Bases = append(d.Bases, w.Builtin("Enum"))
	}
	if n.Is("record_declaration") {
		d.Flags |= facts.Record
	}
	w.Members()
	for component := range n.Field("parameters").Children() { // of a record: a field, and a method of its name
		name, typ, flags := parameter(w, component)
		d.Params = append(d.Params, facts.Param{Name: name.Text(), Type: typ, Flags: flags})
		field := w.Define(facts.Field, name, component)
		field.Type, field.Flags = typ, facts.Accessor
	}
	w.Walk(d.Body)
	w.Leave()
	return 0
}

func anonymous(w *Walker, body Node, base ID) ID {
	d := w.Define(facts.Class, Node{}, body)
	d.Bases = []ID{base}
	w.Enter(d)
	w.Members()
	w.Walk(body)
	w.Leave()
	return w.Ref(d)
}

func enumConstant(w *Walker, n Node) ID {
	d := define(w, facts.Constant, n.Field("name"), n)
	d.Visibility, d.Flags = facts.Public, facts.Static|facts.Variant
	w.Within(d)
	w.New(w.Self(0), n.Field("arguments"))
	if body := n.Field("body"); body.Ok() {
		if d.Body = body; w.SelfType() != nil {
			w.SelfType().Flags |= facts.Abstract // its constants supply what it lacks
		}
		anonymous(w, body, w.Of(facts.TypeOf, w.Self(0)))
	}
	w.Leave()
	return 0
}

func parameter(w *Walker, n Node) (name Node, typ ID, flags facts.ParamFlags) {
	w.Expr(n.Find("modifiers"))
	if declarator := n.Find("variable_declarator"); declarator.Ok() {
		return declarator.Field("name"), w.Type(declarator.Prev()), facts.Variadic
	}
	return n.Field("name"), arrayOf(w, w.Type(n.Field("type")), n.Field("dimensions")), 0
}

func method(w *Walker, n Node) ID {
	owner := w.Owner()
	d := define(w, facts.Method, n.Field("name"), n)
	if d.Body = n.Field("body"); !d.Body.Ok() && !n.Find("modifiers").Has("native") {
		d.Flags |= facts.Abstract
	}
	if !n.Field("type").Ok() {
		d.Flags |= facts.Constructor
	}
	if n.Is("compact_constructor_declaration") && owner != nil {
		d.Params = slices.Clone(owner.Params)
	}
	w.Enter(d)
	typeParams(w, d, n)
	for param := range n.Field("parameters").Children() {
		name, typ, flags := parameter(w, param)
		if name.Ok() {
			d.Params = append(d.Params, facts.Param{Name: name.Text(), Type: typ, Flags: flags})
		}
		if flags == facts.Variadic {
			typ = w.Builtin("$array", typ)
		}
		w.Local(name, typ, 0)
	}
	w.Result(arrayOf(w, w.Type(n.Field("type")), n.Field("dimensions")))
	w.Expr(n.Find("throws"))
	w.Walk(d.Body)
	w.Leave()
	return 0
}

func fields(w *Walker, n Node) ID {
	var typ ID
	for declarator := range n.Fields("declarator") {
		d := define(w, facts.Field, declarator.Field("name"), n)
		if n.Is("constant_declaration") || d.Is(facts.Static) && n.Find("modifiers").Has("final") {
			d.Kind, d.Flags = facts.Constant, d.Flags|facts.Static
		}
		d.Body = declarator.Field("value")
		w.Within(d)
		if typ == 0 {
			typ = w.Type(n.Field("type"))
		}
		d.Type = arrayOf(w, typ, declarator.Field("dimensions"))
		w.Expecting(d.Body, w.Of(facts.Instance, d.Type))
		w.Leave()
	}
	return 0
}

func locals(w *Walker, n Node) ID {
	w.Expr(n.Find("modifiers"))
	typ := w.Type(n.Field("type"))
	for declarator := range n.Fields("declarator") {
		local(w, declarator, typ, w.Expecting(declarator.Field("value"), w.Of(facts.Instance, arrayOf(w, typ, declarator.Field("dimensions")))))
	}
	return 0
}

// local declares the name in n. Its value counts only if it has no type, as with var.
func local(w *Walker, n Node, typ, value ID) ID {
	if typ != 0 {
		return w.Local(n.Field("name"), arrayOf(w, typ, n.Field("dimensions")), 0)
	}
	return w.Local(n.Field("name"), 0, value)
}
