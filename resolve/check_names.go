package resolve

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/rules"
)

// nameCheck finds names, members and modules that are not there.
type nameCheck struct{ *inspection }

func (r nameCheck) checkImport(i int) {
	imp, l := &r.u.Imports[i], &r.links.Imports[i]
	if !l.Reason.Certain() || imp.Flags&facts.Optional != 0 {
		return
	}
	d, trust := Diagnostic{Code: MissingModule, Site: Site{AtImport, i}, Subject: imp.Specifier}, r.rejects().Modules
	if imp.Via != 0 || l.Reason != ReasonNoModule {
		trust = rules.Possible // the names in it are references, which say more
	} else if r.isSupplied(imp.Specifier) {
		trust = rules.Possible
	}
	r.report(r.unlessGlobal(trust, imp.Specifier), d)
}

func (r nameCheck) unlessGlobal(trust rules.Trust, name string) rules.Trust {
	if r.u.lang.MayBeGlobal != nil && r.u.lang.MayBeGlobal(r.u.Source, name) {
		return min(trust, rules.Likely)
	}
	return trust
}

// isLoose reports whether a reference may not be one at all: the language gives the name to
// everything, as Python does __file__, or it is a macro, or it is in a macro's input.
func (r *inspection) isLoose(ref *facts.Ref) bool {
	e := &r.u.Exprs[ref.Expr]
	return strings.HasPrefix(r.u.Names[ref.Name], "__") || e.Op == facts.Call && e.Flags&facts.Inexact != 0 && e.Len == 0
}

func (r nameCheck) check(i int) {
	l, ref := &r.links.Refs[i], &r.u.Refs[i]
	switch {
	case l.Status == Resolved:
		r.checkBuilds(i)
		return
	case l.Reason == ReasonArity || rules.Listed(r.u.lang.Synthesized, r.u.Names[ref.Name]) || !l.Reason.Certain() && !r.mayBeMissing(l.Reason) || ref.Kind == facts.RefStyle && !l.Reason.Certain():
		return
	}
	d, e := Diagnostic{Site: Site{AtRef, i}, Subject: r.u.Names[ref.Name]}, r.nameIn(ref)
	before := len(r.found)
	switch {
	case l.Reason == ReasonNoModule:
		d.Code = MissingModule
		r.report(rules.Possible, d) // the import is what is at fault
	case l.Reason == ReasonPrivate:
		d.Code = NotVisible
		trust := r.trustIn(e)
		if e.Op == facts.Member && r.u.lang.Overloads == rules.ByType && r.mayHave(r.types.concrete(r.exprs.eval(r.u, e.X)), d.Subject) != "" || r.mayPassOver(e) {
			trust = rules.Possible // a private overload does not hide an inherited one
		}
		r.report(trust, d, r.hiddenBy(ref))
	case l.Reason == ReasonNoExport:
		d.Code = MissingExport
		in := r.moduleOf(e)
		r.report(pick(in.unit != nil && !r.offersUnknown(in.unit) && !r.mayOffer(in.unit, e, d.Subject) || r.u.lang.Space != nil, r.rejects().Exports, rules.Possible), d, in)
	case e.Op == facts.Member:
		r.checkMember(d, e, l.Reason)
	case l.Reason.Certain():
		d.Code = UndefinedName
		r.report(pick(l.Reason == ReasonUndefined && !r.isOfClassBody(ref) && !r.mayBeGiven(e, d.Subject), r.unlessGlobal(r.rejects().Names, d.Subject), rules.Possible), d)
	default:
		r.checkAmbient(d, ref, e, l.Reason)
	}
	if len(r.found) > before && Tolerates(r.u.File, ref) {
		r.found = r.found[:before]
	} else if len(r.found) > before && (r.isLoose(ref) || r.mayBeUnwritten(&r.found[before], ref)) {
		r.found[before].Proof = Possible
	}
}

// mayBeUnwritten reports whether something binds a missing name without spelling it.
func (r nameCheck) mayBeUnwritten(d *Diagnostic, ref *facts.Ref) bool {
	if strings.HasPrefix(d.Subject, "r#") { // Rust's r#name is name too
		return true
	}
	switch d.Code {
	case MissingExport:
		return r.mayBeDerived(r.moduleOf(r.nameIn(ref)).unit, d.Subject)
	case UndefinedName:
		if e := r.nameIn(ref); e.Op == facts.ImportRef && r.u.lang.Compiled && r.moduleOf(e).unit != nil {
			return true // the module offers the name on, and any fault is there
		}
		return r.mayBeDerived(r.u, d.Subject) || r.isQualifier(ref.Expr) && r.hasMisnamedImport()
	}
	return false
}

// hasMisnamedImport reports whether a dependency's package must have another name than its path suggests:
// the file never uses that one, and Go rejects an unused import.
func (r nameCheck) hasMisnamedImport() bool {
	for i, imp := range r.u.Imports {
		host, _, _ := strings.Cut(imp.Specifier, "/")
		if imp.Flags&facts.GuessedAlias != 0 && r.links.Imports[i].Status == External && strings.Contains(host, ".") &&
			!slices.ContainsFunc(r.u.Exprs, func(e facts.Expr) bool { return e.Op == facts.Name && r.u.Names[e.Name] == imp.Alias }) {
			return true
		}
	}
	return false
}

func (r nameCheck) hiddenBy(ref *facts.Ref) symbol {
	if m := r.callees.of(r.u, ref.Expr); len(m.found) > 0 {
		return m.found[0].symbol
	}
	return symbol{}
}

// isOfClassBody reports whether a name may be one of the class around it. Python looks there
// for a method's defaults and annotations, which the facts have in the method's own scope.
func (r nameCheck) isOfClassBody(ref *facts.Ref) bool {
	for s := range r.named(r.u, r.u.Names[ref.Name]).defs() {
		if r.u.lang.BodySeesOwnOnly && s.def().Scope != 0 && s.def().Kind != facts.Method {
			return true
		}
	}
	return false
}

// mayBeGiven reports whether a JavaScript file may get a name from its host, or gets it from a module in which the fault would lie.
func (r nameCheck) mayBeGiven(e *facts.Expr, name string) bool {
	if r.u.lang.HasMoreGlobals == nil {
		return false
	}
	return e.Op == facts.ImportRef || r.isImported(name) || r.u.lang.HasMoreGlobals(r.u.Source)
}

func (r nameCheck) isImported(name string) bool {
	for range r.named(r.u, name).imports() {
		return true
	}
	return false
}

// mayBeMissing reports whether the language can tell that a name is missing, though it seems to come from outside.
func (r nameCheck) mayBeMissing(reason Reason) bool {
	lang := r.u.lang
	return reason == ReasonExternalBase && lang.Lacks != nil || (reason == ReasonAmbient || reason == ReasonBuiltin) && lang.Predeclared != ""
}

// nameIn returns the name or member that a reference ends in.
func (r *inspection) nameIn(ref *facts.Ref) *facts.Expr {
	e := &r.u.Exprs[ref.Expr]
	if e.Op == facts.Call || e.Op == facts.New {
		return &r.u.Exprs[callee(r.u, e)]
	}
	return e
}

// moduleOf returns the module that lacks a name, if it is a file or a part of one.
func (r nameCheck) moduleOf(e *facts.Expr) symbol {
	var v *value
	switch e.Op {
	case facts.ImportRef:
		v = r.modules.of(r.u, e.N).val
	case facts.Member:
		v = r.exprs.eval(r.u, e.X)
	}
	if v.is(module) {
		return v.symbol
	}
	return symbol{}
}

// offersUnknown reports whether a file offers on the names of a module that is missing, or that says less than it has.
func (r nameCheck) offersUnknown(u *unit) bool {
	return ask(&r.memo, question{topic: askOffers, unit: u}, func() bool {
		r.named(u, wildcardsName)
		return slices.ContainsFunc(u.wildcards, func(i int32) bool {
			from := r.modules.of(u, i)
			switch v := from.val; {
			case u.Imports[i].Flags&facts.Reexport == 0:
				return false
			case v.is(module) && v.unit != nil:
				return v.saysLess() || r.modules.declarationsOf(v.unit) != nil || r.offersUnknown(v.unit)
			}
			return !from.hit()
		})
	})
}

// mayOffer reports whether a JavaScript module that seems to lack a name is not where the fault would lie.
func (r nameCheck) mayOffer(u *unit, e *facts.Expr, name string) bool {
	if u.lang.MainExport == "" {
		return false
	} else if e.Op == facts.ImportRef {
		name = r.u.Imports[e.N].Name
	}
	return r.isSupplied(name) || e.Op == facts.Member && r.members.ofRoot(r.u, nil, name, wantAny) != nil || r.passesOn(u, name, map[*unit]bool{})
}

// passesOn reports whether a module offers a name that it takes from another, as "export { version } from './package.json'" does.
func (r nameCheck) passesOn(u *unit, name string, seen map[*unit]bool) bool {
	seen[u] = true
	named := r.named(u, name)
	for i := range named.imports() {
		if from := r.modules.of(u, i).val; from.is(module) && from.unit != nil && (from.saysLess() || r.modules.declarationsOf(from.unit) != nil) {
			return true
		}
	}
	r.named(u, wildcardsName)
	return slices.ContainsFunc(u.wildcards, func(i int32) bool {
		from := r.modules.of(u, i).val
		return from.is(module) && from.unit != nil && !seen[from.unit] && r.passesOn(from.unit, name, seen)
	})
}

// trustIn returns the trust in what a search for a name or member found. It is less where
// the receiver's type was inferred, since the resolver may then have searched the wrong one.
func (r nameCheck) trustIn(e *facts.Expr) rules.Trust {
	switch {
	case e.Op != facts.Member || r.exprs.eval(r.u, e.X).is(module):
		return r.rejects().Exports
	case r.u.lang.ErasesTypes && r.declared.mayBeNarrower(r.u, e.X, 0):
		return rules.Possible
	case r.declared.isStated(r.u, e.X, 0):
		return r.rejects().Members
	}
	return lower(r.rejects().Members)
}

func (r nameCheck) checkMember(d Diagnostic, e *facts.Expr, reason Reason) {
	receiver := r.types.concrete(r.exprs.eval(r.u, e.X))
	trust := r.trustIn(e)
	switch {
	case reason.Certain():
		// A field of the name ends the search for a method, which may yet be generated.
		if !receiver.isOurs() || r.hasUnwrittenMembers(receiver, d.Subject) || r.mayDeclare(receiver.symbol) != "" || r.mayBeNamespace(e) ||
			r.u.lang.CallsThroughTraits && r.mayComeOtherwise(receiver, e) {
			trust = rules.Possible
		}
	case reason != ReasonExternalBase || r.u.Exprs[e.X].Op == facts.Super || r.mayHave(receiver, d.Subject) != "" || r.hasNamesake(receiver, d.Subject):
		return
	}
	if d.Code, d.Detail = NoSuchMember, typeName(receiver); receiver.isOurs() {
		r.report(trust, d, receiver.symbol)
	} else {
		r.report(trust, d)
	}
}

// mayBeNamespace reports whether the A of a type A.B is imported. TypeScript keeps that apart from a type A of the file's own.
func (r nameCheck) mayBeNamespace(e *facts.Expr) bool {
	x := &r.u.Exprs[e.X]
	return r.u.lang.ErasesTypes && e.Flags&facts.AsType != 0 && x.Op == facts.Name && r.isImported(r.u.Names[x.Name])
}

// hasUnwrittenMembers reports whether an object may have a member that its type's declaration does not show.
func (r nameCheck) hasUnwrittenMembers(v *value, name string) bool {
	switch d, lang := v.def(), r.u.lang; {
	case d.Is(facts.Hidden) && d.Kind == facts.Class: // the "this" of an object literal is what its user makes it
		return true
	case d.Kind == facts.Enum && v.level == 0 && !lang.Compiled: // a TypeScript enum's value is a string or a number
		return true
	case slices.ContainsFunc(r.types.ancestors(v), func(a *value) bool { return a.isOurs() && r.isBuiltApart(a.unit) }):
		return true
	case v.level > 0 && rules.Listed(lang.OfClasses, name):
		return true
	case lang.ErasesTypes: // the this of a plain function is any, and a script adds members as it likes
		return isFunction(d) || r.mayHave(v, name) != "" || slices.ContainsFunc(r.types.ancestors(v), func(a *value) bool { return a.isOurs() && a.lang.OpenTypes })
	case lang.CallsThroughTraits: // Rust's "self: Pin<&mut Self>" has the members of Pin
		for range r.named(r.prelude(lang), name).defs() {
			return true
		}
	}
	return false
}

// hasNamesake reports whether a type has the name, so that only a call's arguments led outside.
func (r nameCheck) hasNamesake(v *value, name string) bool {
	return slices.ContainsFunc(r.types.ancestors(v), func(a *value) bool { return len(r.members.declared(r.u.lang, a, name)) > 0 })
}

// checkAmbient finds a missing name in a language where only imports and base types bring
// names in. In Java, "total()" is missing if the classes around it are all known.
func (r nameCheck) checkAmbient(d Diagnostic, ref *facts.Ref, e *facts.Expr, reason Reason) {
	isType := isCapitalised(d.Subject) && (strings.ToUpper(d.Subject) != d.Subject || e.Flags&facts.AsType != 0)
	switch {
	case e.Op == facts.ImportRef && reason == ReasonAmbient && isType:
		d.Code = MissingExport // the package is the repository's, but a dependency or a generator may add to it
		r.report(rules.Likely, d)
	case e.Op != facts.Name || r.u.lang.Predeclared == "" || rules.Listed(r.u.lang.Predeclared, d.Subject):
	case reason == ReasonBuiltin && !isType, !isCapitalised(d.Subject) && r.isQualifier(ref.Expr): // as java is in java.util.List
	case r.mayBeImported(d.Subject) || r.mayBeInherited(facts.ScopeID(e.N), d.Subject):
	default:
		d.Code = UndefinedName
		r.report(pick(isType && reason != ReasonBuiltin, rules.Likely, r.rejects().Names), d)
	}
}

func (r nameCheck) isQualifier(id facts.ExprID) bool {
	if r.qualifiers == nil {
		r.qualifiers = map[facts.ExprID]bool{}
		for i := range r.u.Exprs {
			if e := &r.u.Exprs[i]; e.Op == facts.Member {
				r.qualifiers[e.X] = true
			}
		}
	}
	return r.qualifiers[id]
}

func (r nameCheck) mayBeImported(name string) bool {
	return r.isImported(name) || r.u.incomplete() != ReasonNone || slices.ContainsFunc(r.u.wildcards, func(i int32) bool {
		v := r.exprs.valueOf(r.modules.imported(r.u, i, wantAny))
		return !v.is(module) && r.mayHave(v, name) != ""
	})
}

func (r nameCheck) mayBeInherited(scope facts.ScopeID, name string) bool {
	for ; scope > 0; scope = r.u.Scopes[scope].Parent {
		if owner := r.u.Scopes[scope].Owner; owner != facts.NoDef {
			if self := r.types.selfOf(symbol{r.u, owner}); r.mayHave(self, name) != "" || r.hasNamesake(self, name) {
				return true
			}
		}
	}
	return false
}

// checkBuilds finds a name that one platform's files define and another's do not, as when a
// function is renamed in dir_linux.go and left as it was in dir_windows.go.
func (r nameCheck) checkBuilds(i int) {
	unbuilt, l := r.u.lang.Unbuilt, &r.links.Refs[i]
	if unbuilt == nil || l.Targets[0].Path == r.u.Path || l.Targets[0].Def == 0 || l.Rule != byPackage && l.Rule != byTwin {
		return
	}
	name := r.u.Names[r.u.Refs[i].Name]
	if r.nameIn(&r.u.Refs[i]).Op != facts.Name {
		return
	}
	platform := ask(&r.memo, question{topic: askUnbuilt, unit: r.u, name: name}, func() string {
		var definers []rules.Source
		for _, path := range r.publishers(spaceKey(r.u.lang.seed, r.u.space, name)) {
			if u := r.unit(path); u != nil {
				definers = append(definers, u.Source)
			}
		}
		return unbuilt(r.project(), r.u.Source, definers)
	})
	if platform != "" {
		r.report(rules.Likely, Diagnostic{Code: NotInBuild, Site: Site{AtRef, i}, Subject: name, Detail: platform, Targets: slices.Clone(l.Targets)})
	}
}
