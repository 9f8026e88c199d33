package laravel

import (
	"example.com/graph/resolve/internal/framework"
	"example.com/graph/resolve/internal/rules"
)

var application = framework.Application{
	FrontEnd: "js",
	Places:   "Policies Observers Listeners Controllers database config",
	// What the queue, broadcasting, responses and validation try on any object, and what a model runs of its traits.
	Names: `to[A-Z]* via[A-Z]* should[A-Z]* broadcast[A-Z]* unique[A-Z]* retryUntil displayName withValidator boot[A-Z]* initialize[A-Z]*
		*Policy *Factory *Seeder CREATED_AT UPDATED_AT DELETED_AT`,
	Undiscovered: `Illuminate.Foundation.Http.FormRequest Illuminate.Mail.Mailable Illuminate.Notifications.Notification Illuminate.Bus
		Illuminate.Queue Illuminate.Contracts.Database.Eloquent Illuminate.Contracts.Validation Illuminate.Foundation.Bus Illuminate.Foundation.Events`,
	Models: `Illuminate.Database.Eloquent.Model Illuminate.Database.Eloquent.SoftDeletes Illuminate.Database.Eloquent.Prunable
		Illuminate.Database.Eloquent.Concerns Illuminate.Database.Eloquent.Factories.HasFactory Illuminate.Database.Eloquent.Relations.Pivot
		Illuminate.Foundation.Auth.User Illuminate.Notifications.Notifiable`,
	Hooks: rules.Lazy(`^(boot|new[A-Z]|resolve|route|send|serialize|uses|[gs]et(Attribute|Route|Auth|Remember|Email|Morph|Queueable|Qualified|Global|Raw|Key|Table|Connection|ForeignKey|PerPage|Incrementing|Date|Casts|Hidden|Visible|Fillable|Guarded|\w+AtColumn|CreatedAt$|UpdatedAt$)|` +
		`hasVerified|markEmail|prun|receives|preferredLocale|freshTimestamp|perform[A-Z]|from[A-Z]|as[A-Z]|\w+ToArray$)`),
	Shortened: rules.Lazy(`^(?:scope([A-Z]\w*)|[gs]et([A-Z]\w*)Attribute)$`),
}
