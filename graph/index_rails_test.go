package graph

import (
	"testing"

	"example.com/graph/graph/internal/testrepo"
)

func TestWorkFollowsTheChangeInRails(t *testing.T) {
	r := testrepo.New(t)
	for path, text := range map[string]string{
		"config/application.rb":               "require 'rails'\n",
		"config/routes.rb":                    "get '/posts', to: 'posts#index'\n",
		"app/controllers/posts_controller.rb": "class PostsController < ActionController::Base\n  def index = Post.recent\nend\n",
		"app/jobs/prune_job.rb":               "class PruneJob\n  def perform = Post.stale\nend\n",
		"app/models/post.rb":                  "class Post < ActiveRecord::Base\n  scope :recent, -> { all }\n  scope :stale, -> { all }\nend\n",
		"spec/requests/list_spec.rb":          "RSpec.describe('the list') { it('shows') { get '/posts' } }\n",
		"spec/requests/page_spec.rb":          "RSpec.describe('a page') { it('shows') { get '/posts?page=2' } }\n",
	} {
		r.Write(path, text)
	}
	g := openAt(t, r.Dir, Options{})
	g.index(t, r.Commit())

	replaceIn(t, r, "spec/requests/page_spec.rb", "page=2", "page=3")
	requireWork(t, "a request, which is no route", g.index(t, ""), 1, 1)
	replaceIn(t, r, "app/models/post.rb", ":stale, -> { all }", ":stale, -> { none }")
	requireWork(t, "a scope that one file uses", g.index(t, ""), 1, 2)
}
