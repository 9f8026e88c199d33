// Package rails holds Rails' callbacks, models and views.
package rails

import (
	"strings"

	"example.com/graph/resolve/internal/framework"
)

// Framework is Rails.
var Framework = framework.Framework{
	Name: "rails", Languages: "ruby", Templates: "ruby", Markers: markers, Globals: "render",
	Packages: "ActiveRecord ActiveModel ActiveSupport ActiveJob ActionController ActionMailer ActionMailbox ActionCable ActionView",
	Prelude:  prelude, Application: application, Publish: publishHelpers, Member: member, Global: global,
	Patterns: []framework.Pattern{
		{At: framework.Call, Names: callbacks, Use: useCallback},
		{At: framework.Call, Names: "validates rescue_from layout", Use: useOptions},
		{At: framework.Call, Names: "belongs_to has_one has_many has_and_belongs_to_many scope delegate", Topic: members, Provide: provideMembers},
		{At: framework.Call, Names: "class_methods", Topic: classMethods, Provide: func(framework.Site) []framework.Binding { return []framework.Binding{{}} }},
		{At: framework.Call, Names: "helper_method", Topic: helpers, Provide: provideHelpers, Use: useCallback},
		{At: framework.Call, Names: "render render_to_string", Topic: contexts, Provide: provideContext, Use: useRendered},
		{At: framework.Implied, Use: useOwnView},
	},
}

const markers = "config/application.rb"

const callbacks = `before_action after_action around_action prepend_before_action append_before_action prepend_after_action
	prepend_around_action skip_before_action skip_after_action skip_around_action validate before_validation after_validation
	before_save around_save after_save before_create around_create after_create before_update around_update after_update
	before_destroy around_destroy after_destroy after_commit after_rollback after_create_commit after_update_commit
	after_destroy_commit after_save_commit after_initialize after_find after_touch before_perform around_perform after_perform
	before_enqueue around_enqueue after_enqueue before_processing after_processing before_deliver after_deliver`

func useCallback(s framework.Site) {
	isCalled := s.Name() != "helper_method" && !strings.HasPrefix(s.Name(), "skip_")
	for _, arg := range s.Args() {
		linkMethods(s, arg, framework.Required, isCalled)
	}
	useOptions(s)
}

// useOptions links the options that name methods. A condition may as well be a column.
func useOptions(s framework.Site) {
	for _, option := range []string{"if", "unless", "with", "only", "except"} {
		linkMethods(s, s.Arg(-1, option), framework.Optional, option != "only" && option != "except")
	}
}

func linkMethods(s framework.Site, names framework.Value, need framework.Need, isCalled bool) {
	for _, key := range framework.Strings(names) {
		if method := s.Class().Object().Method(key.Text()); method.Found() && isCalled {
			s.LinkCall(key, need, method)
		} else if method.Found() || !method.Known() {
			s.Link(key, need, method)
		}
	}
}
