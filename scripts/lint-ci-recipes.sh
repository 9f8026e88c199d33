#!/usr/bin/env bash
# Lints the GitHub workflow and the hook that docs/ci.md gives. It needs actionlint and shellcheck.
set -euo pipefail

# block LANGUAGE prints the page's first code block in that language.
block() {
	awk -v open="\`\`\`$1" 'inside && /^```/ { exit } inside { print; found = 1 } $0 == open { inside = 1 } END { exit !found }' \
		"$(dirname "$0")/../docs/ci.md"
}

block yaml | actionlint -stdin-filename docs/ci.md -
block sh | shellcheck -
