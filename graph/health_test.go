package graph

import (
	"slices"
	"strings"
	"testing"

	"example.com/graph/graph/internal/testrepo"
)

// In each application, what nothing can use has "dead" in its name, and all else must be spared.
var applications = map[string]struct {
	files map[string]string
	dead  []string
}{
	"django": {map[string]string{
		"manage.py":        "import shop.views\n",
		"shop/settings.py": "TIME_ZONE = 'UTC'\n",
		"shop/hooks.py":    "def post_fork(server): pass\n",
		"shop/actions.py":  "def ship_order(): pass\n",
		"shop/apps.py":     "from django.apps import AppConfig\nclass ShopConfig(AppConfig): pass\n",
		"shop/mail.txt":    "{{ item.mailed_price }}\n",
		"shop/models.py": `from django import forms
from django.db import models
from django.dispatch import receiver
DEAD_LIMIT = 3
class Item(models.Model):
    class Meta: pass
    def get_absolute_url(self): pass
    def mailed_price(self): pass
    def as_row(self, column): return getattr(self, column)
    @property
    def dead_price(self): pass
@receiver("saved")
def after_saving(): pass
def dead_helper(): pass
class DeadForm(forms.Form): pass
class DeadError(Exception): pass
`,
		"shop/mixins.py": "class Paged:\n    def page_size(self): pass\n    def get_context_data(self): pass\n",
		"shop/steps.py":  "class Steps:\n    def first_step(self): pass\n    def step_pay(self): pass\n    def dead_step(self): pass\n",
		"shop/views.py": `from django.views import View
from shop import actions
from shop.mixins import Paged
from shop.models import Item
from shop.steps import Steps
class Index(Paged, View):
    def get(self, name):
        Steps().first_step(), self.page_size(), Item().as_row(name)
        getattr(Steps(), "step_%s" % name)()
        getattr(actions, name)()
Index()
`,
	}, []string{"DEAD_LIMIT", "Item.dead_price", "dead_helper", "DeadForm", "DeadError", "Steps.dead_step"}},

	"rails": {map[string]string{
		"config/application.rb":              "",
		"config/initializers/patch.rb":       "module ActiveRecord\n  class Patched; end\nend\n",
		"config/schedule.yml":                "nightly: User.send_digest\n",
		"app/controllers/home_controller.rb": "class HomeController < ActionController::Base\n  def pundit_user; end\n  def show\n    Report.new.print_all\n    Visitor.new.visit_all\n  end\n  include Tracked\nend\n",
		"app/models/concerns/tracked.rb":     "module Tracked\n  extend ActiveSupport::Concern\n  def append_info_to_payload(payload); end\nend\n",
		"app/models/concerns/named.rb":       "module Named\n  extend ActiveSupport::Concern\n  def dead_nickname; end\nend\n",
		"app/serializers/user_serializer.rb": "class UserSerializer; end\n",
		"app/models/user.rb": `class User < ActiveRecord::Base
  include Named
  DEAD_LIMIT = 3
  def self.send_digest; end
  def active_for_authentication?; end
  def touch_later; super; end
  def full_name=(name); end
  def dead_flag?; end
end
`,
		"lib/report.rb":     "class Report\n  def print_all; end\n  def dead_total; end\nend\n",
		"lib/dead_thing.rb": "class DeadThing; end\n",
		"lib/patches.rb":    "class SomeGemsClient\n  def retry_limit; end\nend\n",
		"lib/walker.rb":     "class Walker\n  def walk(kind) = send(kind)\nend\n",
		"lib/visitor.rb":    "class Visitor < Walker\n  def visit_all = walk(ARGV[0])\n  def leaf_node; end\nend\n",
	}, []string{"Named.dead_nickname", "User.DEAD_LIMIT", "User.dead_flag?", "DeadThing", "Report.dead_total"}},

	"laravel": {map[string]string{
		"artisan":      "",
		"package.json": `{"private": true}`,
		"app/Post.php": `<?php
namespace App;
use Illuminate\Database\Eloquent\Model;
class Post extends Model {
    protected $appends = ['short_title', 'long_title'];
    public function getShortTitleAttribute() {}
    public function longTitle() {}
    public function getRouteKeyName() {}
    public function scopeDeadDrafts($query) {}
    public function deadTwin() {}
}
class Page extends Model {
    public function deadTwin() {}
}
`,
		"app/Kind.php":           "<?php\nnamespace App;\nclass Kind { const FIRST_KIND = 1; }\n",
		"app/Listeners/Told.php": "<?php\nnamespace App\\Listeners;\nclass Told {}\n",
		"app/Tidy.php":           "<?php\nnamespace App;\nclass Tidy extends \\Illuminate\\Console\\Command {}\n",
		"app/DeadValue.php":      "<?php\nnamespace App;\nclass DeadValue {}\n",
		"routes/web.php":         "<?php\nnew App\\Post; new App\\Page;\n(new ReflectionClass(App\\Kind::class))->getConstants();\n",
		"js/app.js":              "import {start} from './start.js'\nimport * as all from './widgets.js'\nimport {used} from '../kit/kit.js'\nstart(all, used)\n",
		"js/start.js":            "export function start() { return {onAction() {}} }\nexport function deadExport() {}\n",
		"js/widgets.js":          "export class DropDown {}\n",
		"kit/package.json":       `{"name": "kit"}`,
		"kit/kit.js":             "export function used() {}\nexport function published() {}\n",
	}, []string{"DeadValue", "Post.scopeDeadDrafts", "Post.deadTwin", "Page.deadTwin", "deadExport"}},
}

func TestHealthListsWhatIsDeadInAnApplication(t *testing.T) {
	for name, app := range applications {
		t.Run(name, func(t *testing.T) {
			repo := testrepo.New(t)
			for path, text := range app.files {
				repo.Write(path, text)
			}
			health := must(openAt(t, repo.Dir, Options{IndexDir: t.TempDir()}).Health(t.Context(), HealthOptions{}))
			var names []string
			for _, symbol := range health.Unreferenced {
				names = append(names, symbol.Name)
			}
			if !slices.Equal(names, app.dead) {
				t.Errorf("unreferenced: %v, want %v", names, app.dead)
			}
			for _, doubt := range []string{"convention", "dependency", "computed", "named by"} {
				if !slices.ContainsFunc(health.Spared, func(s Spared) bool { return strings.Contains(s.Reason, doubt) && s.Symbols > 0 }) {
					t.Errorf("nothing is spared for %q: %v", doubt, health.Spared)
				}
			}
		})
	}
}
