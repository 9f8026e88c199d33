package rails

import (
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

var application = framework.Application{
	FrontEnd: "js",
	Places:   "policies config db generators",
	// Classes that are found by the name of a model or an option, methods that Rails tries on any object, and
	// helpers that may replace one which Rails or a gem makes.
	Names: `*Policy *Serializer *Decorator *Presenter *Validator *Input *Drop *Preview *Dashboard Ability
		table_name_* use_relative_model_naming? model_name cache_key* cache_version render_in default_url_options *_path *_url *_tag`,
	Models: `ActiveRecord.Base ActiveModel.Model ActiveModel.API ActiveModel.Attributes ActiveModel.Validations ActiveModel.Conversion
		ActiveModel.Naming ActiveSupport.Concern ActiveSupport.CurrentAttributes`,
	// The second line has the methods that an attribute or an association gets, and the third those of Devise and other add-ons.
	Hooks: rules.Lazy(`^(to_|as_|(read|write|assign|_?query)_attribute|serializable_|cache_|table_|human_|respond_to|initialize_|(find_)?sti_|polymorphic_|default_scope|abstract_class|primary_|inheritance_|new_record|(before|after|around)_|marked_for|signed_id|_|(all_)?timestamp_attributes|attributes?_|` +
		`(build|create|reload|validate|autosave)_|.*_(ids|was|changed\?|before_type_cast)$|` +
		`ransack|should_|search_data|slug_candidates|.*friendly_id|.*_for_(\w*authentication|validation)|.*_auth_conditions|.*(_required|_valid|_expired|_enabled)\?|(inactive|unauthenticated)_message|send_\w*(notification|instructions)|devise_|.*password|remember|.*_with_session|serialize_)`),
}
