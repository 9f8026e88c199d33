#!/usr/bin/env bash
# Rewrites the profile by which Go optimises the binary, from work on some git repositories.
# Usage: scripts/pgo.sh REPOSITORY...
set -euo pipefail
[ $# -gt 0 ] || { echo "name the repositories to profile: see docs/performance.md" >&2; exit 2; }
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

go -C "$root" test -c -trimpath -o "$work/graph.test" ./graph
count=0
for repository in "$@"; do
	count=$((count + 1))
	"$work/graph.test" -test.run '^$' -test.bench NewProject -test.benchtime 6s -test.cpuprofile "$work/$count.out" -repo "$repository"
done
# Naming the program by a relative path keeps this machine's folders out of the profile.
cd "$work"
go tool pprof -proto -symbolize=none -output "$root/cmd/graph/default.pgo" graph.test ./*.out
