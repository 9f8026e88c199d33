package django

import (
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

var application = framework.Application{
	FrontEnd: "js",
	Places:   "migrations *settings* conf *conf.py *config.py formats.py wsgi.py asgi.py setup.py fabfile.py search_indexes.py",
	// Those of middleware, authentication backends, database routers, path converters and the REST framework.
	Names: `process_view process_exception process_template_response process_request process_response get_user get_*_permissions
		has_*perm* has_*permission with_perm db_for_* allow_relation allow_migrate* to_python to_url authenticate_header get_help_text
		password_changed resolve_expression as_sql Meta Media`,
	Undiscovered: `django.forms django.views django.contrib.syndication django.contrib.auth.mixins rest_framework.permissions
		rest_framework.serializers rest_framework.views rest_framework.viewsets rest_framework.generics rest_framework.pagination`,
	Models: "django.db.models.Model django.contrib.auth.models",
	Hooks: rules.Lazy(`^(get_(absolute_url|.*_display|(full|short)_name|session_.*|.*_permissions|username|email_field_name|deferred_fields|(next|previous)_by_.*)|` +
		`(has|set|check)_(.*perms?|.*password)|natural_key|is_(active|staff|superuser|anonymous|authenticated)|(full_)?clean.*|validate_.*|.*_db|` +
		`save_base|email_user|normalize_username|.*_error_message|serializable_value|prepare_database_save|_(do|get|perform|save|check|prepare)_.*)$`),
}
