#!/usr/bin/env bash
# Reviews each of a repository's last releases against the one before, and prints
# every error. A release builds, so each error is a false alarm until shown otherwise.
#
# usage: review-releases.sh REPOSITORY [STEPS [TAG_PATTERN]]
set -euo pipefail

repository=${1:?name a git repository}
steps=${2:-10}
pattern=${3:-'^v?[0-9]+\.[0-9]+(\.0)?$'}
graph=${GRAPH:-graph}

GRAPH_DIR=$(mktemp -d)
export GRAPH_DIR
trap 'rm -rf "$GRAPH_DIR"' EXIT

previous='' reviewed=0 errors=0 warnings=0
for tag in $(git -C "$repository" tag --sort=version:refname | grep -E "$pattern" | tail -n "$((steps + 1))"); do
	if [ -n "$previous" ]; then
		found=$("$graph" -C "$repository" review --base "$previous" --head "$tag" --no-merge-base --format github)
		while IFS= read -r line; do
			case $line in
			::error*) errors=$((errors + 1)) && echo "$tag $line" ;;
			::warning*'not an error'*) warnings=$((warnings + 1)) && echo "$tag $line" ;;
			esac
		done <<<"$found"
		reviewed=$((reviewed + 1))
	fi
	previous=$tag
done
echo "$reviewed steps: $errors errors, and $warnings findings of those rules given as warnings"
[ "$reviewed" -gt 0 ] && [ "$errors" -eq 0 ]
