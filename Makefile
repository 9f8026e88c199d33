export CGO_ENABLED := 0
# Every target then shares one set of compiled packages.
export GOFLAGS += -trimpath
# Optimising by cmd/graph/default.pgo compiles every package a second time, which checks do not need.
test test-race test-browser lint: GOFLAGS += -pgo=off

# Debug tables would be a third of the binary. Stack traces do not need them.
BUILD_FLAGS := -ldflags '-s -w'

# The linter is built from source at this version, unless one is on PATH.
GOLANGCI_LINT ?= $(shell command -v golangci-lint || echo go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2)

.PHONY: build install test test-race test-browser lint grammars bench dist

build:
	go build $(BUILD_FLAGS) -o bin/graph ./cmd/graph

install:
	go install $(BUILD_FLAGS) ./cmd/graph

test:
	go test ./...

# The race detector is the one thing here that needs a C compiler. It makes a test several times
# slower, so by default it runs those in which workers, readers or a server share something. RACE=. runs all.
RACE ?= Share|Readers|Outlives|Interruption|Cancellation|Watch|KeepScan|UnderAScan|ScanHashes|WorkFollows|IncrementalEquals|SelectedTests|FullText|MCP
test-race:
	CGO_ENABLED=1 go test -race -short -run '$(RACE)' ./gitpin ./graph ./wasmgrammar ./cmd/graph
	CGO_ENABLED=1 go test -race ./graph/internal/store

# Needs chromium and npm on PATH.
test-browser: bin/node_modules/axe-core
	go test -tags browser -run Browser ./cmd/graph/...

bin/node_modules/axe-core:
	npm install --prefix bin --no-save --ignore-scripts --no-audit --no-fund axe-core@4.14.1

lint:
	go vet -tags browser ./...
	$(GOLANGCI_LINT) run ./...

# Needs npm and zig: see docs/grammars.md.
grammars:
	go run ./scripts/grammars/build

# Needs git. VERSION overrides what git describe says. RELEASES is the URL to publish under: see docs/ci.md.
dist:
	go run ./scripts/dist -version '$(VERSION)' -releases '$(RELEASES)'

# Needs git, gcc, npm and Universal Ctags: see docs/performance.md. BENCH=-kernel=false leaves the kernel out.
bench:
	go run ./scripts/bench $(BENCH)
