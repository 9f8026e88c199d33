package rust

import . "example.com/graph/extract/internal/engine"

// fills claims that a struct literal, or a struct pattern, names every field unless it has "..".
func fills(w *Walker, at, body Node, like ID) {
	var fields []string
	complete := true
	for part := range body.Children() {
		switch part.Type() {
		case "field_initializer", "field_pattern":
			fields = append(fields, part.Field("field").Or(part.Field("name")).Text())
		case "shorthand_field_initializer":
			fields = append(fields, part.Last().Text())
		case "base_field_initializer", "remaining_field_pattern":
			complete = false
		}
	}
	w.Fills(at, like, fields, complete)
}

// alternatives yields the text of each side of "A | B", and reports whether to go on.
func alternatives(pattern Node, yield func(string) bool) bool {
	for ; pattern.Is("or_pattern") && pattern.Count() == 2; pattern = pattern.Child(0) {
		if !yield(pattern.Last().Text()) {
			return false
		}
	}
	if pattern.Is("or_pattern") && pattern.Has("_") {
		return yield("_")
	}
	return yield(pattern.Text())
}
