// Package grpc joins the methods of a .proto service to their servers and clients. It goes by the
// names that protoc gives to the types, so it works whether or not the generated code is committed.
package grpc

import (
	"slices"
	"strings"

	"example.com/graph/extract/facts"
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

// Framework is gRPC.
var Framework = framework.Framework{
	Name: "grpc", Languages: "protobuf go python java kotlin csharp ruby javascript typescript rust", Publish: publish,
	Patterns: []framework.Pattern{
		{At: framework.AnyCall, Fits: mayCallStub, Use: useClient},
		{At: framework.Method, Use: useServer},
	},
}

const services = "grpc service" // by name

var anyService = rules.Name{Topic: services, Presence: true}

func publish(file rules.Source) (names []rules.Name) {
	for i := 0; file.Language == "protobuf" && i < len(file.Defs); i++ {
		if d := &file.Defs[i]; d.Kind == facts.Interface {
			names = append(names, anyService, rules.Name{Topic: services, Value: d.Name})
		}
	}
	return names
}

// The first group that matches is the service.
var (
	clientType = rules.Lazy(`\b(?:New)?(\w+?)(?:Client|(?:Blocking|Future|Coroutine|\.)?Stub|Grpc\.new\w*Stub)\b`)
	serverType = rules.Lazy(`\bUnimplemented(\w+)Server\b|\b(\w+?)(?:Servicer|(?:Coroutine)?ImplBase|\.Service)\b|\b(\w+)Base\b`)
)

// mayCallStub picks the calls on something that is, or came from something, named as a client or a stub.
func mayCallStub(f *facts.File, _ string, call *facts.Expr) bool {
	e := &f.Exprs[call.X]
	if e.Op != facts.Member || call.Len == 0 {
		return false
	}
	for range 6 {
		if e.X == 0 && e.Op == facts.Local {
			e = &f.Exprs[e.Y]
		} else {
			e = &f.Exprs[e.X]
		}
		if name := f.Names[e.Name]; strings.HasSuffix(name, "lient") || strings.HasSuffix(name, "tub") {
			return true
		} else if e.Op == facts.Member && f.Exprs[e.X].Op != facts.Name && e.Flags&facts.AsCallee == 0 { // a field may have any name
			return true
		}
	}
	return false
}

func useClient(s framework.Site) {
	if s.Any(anyService) {
		if rpc := find(s, clientType, s.Call().Callee()); rpc != nil {
			s.AlsoCalls(rpc)
		}
	}
}

func useServer(s framework.Site) {
	if s.Any(anyService) {
		if rpc := find(s, serverType, s.Subject()); rpc != nil {
			s.Implement(rpc)
		}
	}
}

// find returns the rpc that a member stands for, which is not Found if its service lacks it. With no service it is nil.
func find(s framework.Site, typ rules.Regexp, member framework.Value) framework.Value {
	for _, name := range member.Lineage() {
		for _, m := range typ().FindAllStringSubmatch(name, -1) {
			service := strings.Join(m[1:], "")
			files := s.Files(rules.Name{Topic: services, Value: service})
			if len(files) == 0 {
				continue
			}
			file := slices.MaxFunc(files, func(a, b string) int { return rules.Shared(s.Path(), a) - rules.Shared(s.Path(), b) })
			for _, method := range []string{s.Name(), framework.Camel(s.Name()), strings.TrimSuffix(s.Name(), "Async")} {
				for _, rpc := range s.File(file).Defs(method) {
					if rpc.Def().Kind.IsCallable() && rpc.Owner().Name() == service {
						return rpc
					}
				}
			}
			return s.Either()
		}
	}
	return nil
}
