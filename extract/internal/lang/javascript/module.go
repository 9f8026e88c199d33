package javascript

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"example.com/graph/extract/facts"
	. "example.com/graph/extract/internal/engine"
)

// mainExport is the name under which a module's one value is exported.
const mainExport = "export="

func typeOnly(n Node) facts.ImportFlags {
	if n.Has("type") {
		return facts.TypeOnly
	}
	return 0
}

// importName imports a member whose name may be written as a string.
func importName(w *Walker, imp facts.Import, source Node, name string, at Node) {
	imp.Name = name
	w.Refer(facts.RefImport, w.Import(imp, source), Unquote(at), at.Start())
}

func importStatement(w *Walker, n Node) ID {
	markModule(w)
	if clause := n.Find("import_require_clause"); clause.Ok() {
		return w.Import(facts.Import{Specifier: Unquote(clause.Field("source")), Alias: clause.Child(0).Text(), Flags: facts.Required}, clause.Field("source"))
	}
	source, clause := n.Field("source"), n.Find("import_clause")
	imp := facts.Import{Specifier: Unquote(source), Flags: typeOnly(n)}
	if isAsset(imp.Specifier) {
		importAsset(w, imp, source, clause)
		return 0
	}
	if !clause.Ok() || clause.Text() == "{}" {
		if w.Import(imp, source); strings.Contains(imp.Specifier, "global") { // as "tool/globals" defines them
			list(w, "platform")
		}
	}
	for part := range clause.Children() {
		switch part.Type() {
		case "identifier":
			imp.Alias = part.Text()
			importName(w, imp, source, "default", part)
		case "namespace_import":
			imp.Alias = part.Child(0).Text()
			w.Import(imp, source)
		case "named_imports":
			for item := range part.Children() {
				named, name := imp, item.Field("name")
				named.Alias, named.Flags = item.Field("alias").Or(name).Text(), imp.Flags|typeOnly(item)
				importName(w, named, source, Unquote(name), name)
			}
		}
	}
	return 0
}

var typedef = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`@(?:typedef|callback)\s+(?:\{[^@]*?\}\s+)?(\w+)`) })

// typedefs exports the names of the types that JSDoc comments declare, which TypeScript may import.
func typedefs(w *Walker) {
	if text := w.Source(); strings.Contains(text, "@typedef") || strings.Contains(text, "@callback") {
		taken := map[string]bool{}
		for _, d := range w.Defs() {
			taken[d.Name] = taken[d.Name] || d.Scope == 0
		}
		for _, match := range typedef().FindAllStringSubmatch(text, -1) {
			if !taken[match[1]] {
				w.DefineAt(facts.TypeAlias, match[1], 0, Node{}).Flags |= facts.Hidden | facts.ExportOnly | facts.Dynamic
			}
		}
	}
}

// markModule notes an import or an export, which makes a module only at the top level.
func markModule(w *Walker) {
	if w.Scope() == 0 {
		contextOf(w).module = true
	}
}

func exportStatement(w *Walker, n Node) ID {
	markModule(w)
	for decorator := range n.Fields("decorator") {
		w.Expr(decorator)
		inlineTemplate(w, decorator)
	}
	switch source, declaration, value := n.Field("source"), n.Field("declaration"), n.Field("value"); {
	case source.Ok():
		reexport(w, n, source)
	case w.File.Language == "vue" && n.Has("default"):
		componentOptions(w, n)
	case declaration.Ok():
		exportDeclaration(w, n, declaration)
	case value.Ok():
		exportValue(w, "default", n.Find("default"), value, n)
	case n.Has("="):
		markCommonJS(w)
		exportValue(w, mainExport, Node{}, n.Last(), n)
	default:
		for item := range n.Find("export_clause").Children() {
			name := item.Field("name")
			exportValue(w, Unquote(item.Field("alias").Or(name)), Node{}, name, item)
		}
	}
	return 0
}

func reexport(w *Walker, n, source Node) {
	imp := facts.Import{Specifier: Unquote(source), Flags: facts.Reexport | facts.Unbound | typeOnly(n)}
	clause := n.Find("export_clause")
	for item := range clause.Children() {
		named, name := imp, item.Field("name")
		named.Alias, named.Flags = Unquote(item.Field("alias").Or(name)), imp.Flags|typeOnly(item)
		importName(w, named, source, Unquote(name), name)
	}
	if namespace := n.Find("namespace_export"); namespace.Ok() {
		imp.Alias = Unquote(namespace.Child(0).Or(namespace.Find("default")))
		w.Import(imp, source)
	} else if !clause.Ok() {
		imp.Flags |= facts.Wildcard
		w.Import(imp, source)
	}
}

func exportDeclaration(w *Walker, n, declaration Node) {
	first, scope := len(w.Defs()), w.Scope()
	w.Expr(declaration)
	for _, d := range w.Defs()[first:] {
		if d.Scope != scope || d.Name == "" {
			continue
		}
		if d.Node == declaration { // @Component() export class A {}
			d.Annotations = append(decoratorNames(n), d.Annotations...)
			for decorator := range n.Fields("decorator") {
				w.Annotate(d, decorator)
			}
		}
		if d.Visibility, d.Lead = facts.Public, n; n.Has("default") {
			d.Flags |= facts.Renamed
			w.Alias("default", w.Lookup(d.Name, d.Offset), n, facts.ExportOnly)
			break
		}
	}
}

// exportValue exports an expression under a name. A function or a class that is
// written in place is defined by that, at the node at if it has no name of its own.
func exportValue(w *Walker, name string, at, value, statement Node) {
	inner := unwrap(value)
	own := inner.Field("name")
	var d *Def
	switch {
	case inner.Is("identifier"):
		contextOf(w).exported[inner.Text()] = true
		w.Alias(name, w.Mark(w.Name(inner), facts.RefImport), statement, facts.ExportOnly)
		return
	case isFunction(inner) || inner.Is("class"):
		label, kind := name, facts.Function
		if name == mainExport || name == "default" {
			label, at = cmp.Or(own.Text(), "default"), own.Or(at).Or(inner)
		}
		if inner.Is("class") {
			kind = facts.Class
		}
		d = w.DefineAt(kind, label, at.Start(), statement)
		if label == own.Text() && name == "default" {
			d.Flags |= facts.Renamed
		} else if label != own.Text() {
			d.Flags |= facts.ExportOnly
		}
		if typedBody(w, d, inner, castTo(w, value, inner, 0)); label == name {
			return
		}
		if name == mainExport {
			d.Flags |= facts.Renamed
		}
	case name != mainExport && name != "default" && !requireOf(inner).Ok() && !inner.Is("member_expression"):
		d = w.DefineAt(facts.Variable, name, at.Start(), statement)
		d.Flags |= facts.ExportOnly
		initialise(w, d, value)
		return
	case inner.Is("object"):
		w.Alias(name, listedObject(w, inner, nil), statement, facts.ExportOnly)
		return
	default:
		id := w.Expr(value)
		w.Alias(name, id, statement, facts.ExportOnly)
		if name == mainExport && w.At(id).Op != facts.ImportRef {
			w.File.Flags |= facts.DynamicNames
		}
		return
	}
	w.Alias(name, w.Ref(d), statement, facts.ExportOnly)
}

// requireOf returns the require or awaited import that an expression takes members from.
func requireOf(n Node) Node {
	for n.Is("member_expression") {
		n = n.Field("object")
	}
	if n.Is("await_expression") && n.Child(0).Field("function").Is("import") || n.Is("call_expression") && n.Field("function").Text() == "require" {
		return n
	}
	return Node{}
}

// markCommonJS records that the file's exports are an object, and lets it name them so.
func markCommonJS(w *Walker) {
	if w.File.Setting("commonjs") == nil {
		contextOf(w).module = contextOf(w).module || w.Scope() == 0 // in a block, it may be for want of a browser
		w.File.Settings = append(w.File.Settings, facts.Setting{Key: "commonjs", Values: []string{"true"}})
		if !w.InBlock() {
			w.Alias("exports", w.Add(facts.Expr{Op: facts.Root}), Node{}, 0).Visibility = facts.FileOnly
		}
	}
}

// commonJS handles an assignment to a module's exports, and reports whether n is one.
func commonJS(w *Walker, n, left, right Node) bool {
	target, name := left.Field("object").Text(), left.Field("property")
	replaces := left.Text() == "module.exports"
	if !replaces && target != "exports" && target != "module.exports" && (target == "" || target != contextOf(w).exports || w.InFunction()) {
		return false
	}
	if markCommonJS(w); w.InFunction() || !left.Is("member_expression") {
		w.File.Flags |= facts.DynamicNames
		return false
	}
	right = assigned(right)
	w.AtTop(func() {
		switch {
		case right.Text() == "void 0" || right.Is("assignment_expression") && strings.HasSuffix(right.Text(), "void 0"):
		case !replaces:
			exportValue(w, name.Text(), name, right, n)
		case right.Is("object"):
			exportObject(w, right)
		default:
			exportValue(w, mainExport, Node{}, right, n)
		}
	})
	return true
}

// assigned returns the value at the end of "exports = module.exports = value".
func assigned(n Node) Node {
	for n.Is("assignment_expression") && strings.HasSuffix(n.Field("left").Text(), "exports") {
		n = n.Field("right")
	}
	return n
}

// exportedValue returns the value of an assignment that commonJS handled.
func exportedValue(w *Walker, left, right Node) ID {
	exports := w.Add(facts.Expr{Op: facts.Root})
	switch {
	case left.Text() != "module.exports":
		return w.Via(exports, left.Field("property").Text())
	case assigned(right).Is("object"):
		return exports
	}
	return w.Via(exports, mainExport)
}

// exportObject makes each member of module.exports = {...} an export.
func exportObject(w *Walker, n Node) {
	for member := range n.Children() {
		switch key := member.Field("key"); member.Type() {
		case "shorthand_property_identifier":
			contextOf(w).exported[member.Text()] = true
			w.Alias(member.Text(), w.Mark(w.Name(member), facts.RefImport), member, facts.ExportOnly)
		case "pair":
			exportValue(w, Unquote(key), key, member.Field("value"), member)
		case "method_definition":
			d := w.Define(facts.Function, member.Field("name"), member)
			d.Flags |= facts.ExportOnly
			body(w, d, member)
		default:
			if specifier, ok := literalText(requireOf(member.Child(0)).Field("arguments").Child(0)); ok {
				w.Import(facts.Import{Specifier: specifier, Flags: facts.Wildcard | facts.Reexport | facts.Unbound}, member)
			} else {
				w.Expr(member)
				w.File.Flags |= facts.DynamicNames
			}
		}
	}
}

// importWorker notes the module that new Worker(new URL("./a.js", import.meta.url)) loads.
// The URL may be that of a file which the build writes, so the import is optional.
func importWorker(w *Walker, n Node) {
	if name := n.Field("constructor"); !name.Is("identifier") || name.Text() != "Worker" && name.Text() != "SharedWorker" {
		return
	}
	url := n.Field("arguments").Child(0)
	args := url.Field("arguments")
	if specifier, ok := literalText(args.Child(0)); ok && url.Field("constructor").Text() == "URL" && args.Child(1).Text() == "import.meta.url" {
		if !strings.HasPrefix(specifier, ".") && !strings.ContainsAny(specifier, ":@~") && !strings.HasPrefix(specifier, "/") {
			specifier = "./" + specifier
		}
		w.Import(facts.Import{Specifier: specifier, Flags: facts.Deferred | facts.Optional}, args.Child(0))
	}
}
