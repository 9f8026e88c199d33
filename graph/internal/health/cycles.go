package health

import (
	"maps"
	"slices"
)

// Cycle is a set of modules that all import each other, directly or not.
type Cycle struct {
	Modules []string
	// Chain is a shortest way from the first of them back to itself, without its end.
	Chain []string
}

// findCycles finds the strongly connected components, as Tarjan does.
func findCycles(imports map[string][]string) (cycles []Cycle) {
	for _, list := range imports {
		slices.Sort(list)
	}
	const done = int(^uint(0) >> 1)
	order, stack := map[string]int{}, []string(nil)
	var visit func(module string) int
	visit = func(module string) int {
		if at, seen := order[module]; seen {
			return at
		}
		own, base := len(order), len(stack)
		order[module], stack = own, append(stack, module)
		low := own
		for _, next := range imports[module] {
			low = min(low, visit(next))
		}
		if low < own {
			return low
		}
		members := slices.Sorted(slices.Values(stack[base:]))
		for _, member := range members {
			order[member] = done
		}
		if stack = stack[:base]; len(members) > 1 {
			cycles = append(cycles, Cycle{members, shortestLoop(imports, members)})
		}
		return done
	}
	for _, module := range slices.Sorted(maps.Keys(imports)) {
		visit(module)
	}
	return cycles
}

func shortestLoop(imports map[string][]string, members []string) (chain []string) {
	start, previous := members[0], map[string]string{}
	for queue := []string{start}; previous[start] == ""; queue = queue[1:] {
		for _, next := range imports[queue[0]] {
			if _, inside := slices.BinarySearch(members, next); inside && previous[next] == "" {
				previous[next], queue = queue[0], append(queue, next)
			}
		}
	}
	for at := previous[start]; at != start; at = previous[at] {
		chain = append(chain, at)
	}
	chain = append(chain, start)
	slices.Reverse(chain)
	return chain
}
