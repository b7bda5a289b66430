GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
# The tools lie in a folder with a dot, where neither `go list ./...` nor go:embed looks.
JS_TOOLS := .ci/js/node_modules/.package-lock.json
FUZZTIME ?= 2m
ROUNDS ?= 5
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
SUMS := find . -name node_modules -prune -o \( -name '*.go' -o -name go.mod -o -name go.sum -o -name effects.json -o -name std.json -o -name effects.md \) -exec cksum {} + | sort -k 3

.PHONY: run test race build dist generate fresh record platforms lint lint-js bench bench-speed bench-large fuzz

# Tests a shipped game on both back ends, and simulates it compiled.
run: build
	bin/cantrip test eights
	bin/cantrip sim eights --games 200000

test:
	go test -timeout 30m ./...
	@command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || \
		echo "The browser tests were skipped: there is no chromium on the PATH."

# The parts that share memory between goroutines. It needs a C compiler.
race:
	go test -race -timeout 60m . ./live ./interp ./jsonbody/... ./effects/body ./gen \
		$(addprefix ./internal/,base/watch/notify compiler/front pack/check pack/link pack/source playtest/cluster playtest/dap playtest/sim query/language query/lsp web/server web/studio)

build:
	go build -o bin/cantrip ./cmd/cantrip

# The archives and the VS Code extension, which needs npm.
dist:
	go run ./internal/dev/dist -o dist $(VERSION)

# The embedded source and the bindings come first, since the registries are generated through them.
generate:
	go generate . ./internal/compiler/library/... ./internal/pack/effectsapi
	go generate ./...
	examples/generate.sh

# Fails if a checked-in generated file is not what its generator writes now.
fresh:
	@mkdir -p bin
	$(SUMS) > bin/sums
	$(MAKE) generate
	$(SUMS) | diff bin/sums - || { echo "generated code was stale: commit what make generate wrote"; exit 1; }

# Adds what is new to the records under released/. It never changes or removes a fact.
record:
	CANTRIP_RECORD=1 go test -count=1 -p 1 $(addprefix ./internal/dev/,released paritytest)
	CANTRIP_RECORD=1 go test -count=1 -p 1 -run Record ./internal/web/server ./cmd/cantrip

# The slow tests: plugins, every target, one digest on other processors, and the tool and its
# extension as they are installed. They need a C compiler, git, node, npm and qemu-aarch64.
platforms:
	CANTRIP_PLATFORMS=1 go test -count=1 -timeout 60m -run 'TestPlatforms|TestInstall|TestScripts/plugin' ./cmd/cantrip ./internal/release/build ./internal/dev/dist

lint: $(GOLANGCI_LINT) lint-js
	go vet ./...
	$(GOLANGCI_LINT) run ./...
	@set -e; for example in examples/*/go.mod; do \
		for tags in "" dev; do \
			(cd $$(dirname $$example) && go vet -tags "$$tags" ./... && $(abspath $(GOLANGCI_LINT)) run --build-tags "$$tags" ./...); \
		done; \
	done

# ESLint and tsc on each JavaScript file that .ci/js/exempt.txt does not list. It needs git and npm.
lint-js: $(JS_TOOLS)
	node .ci/js/check.js

$(JS_TOOLS): .ci/js/package.json .ci/js/package-lock.json
	cd .ci/js && npm ci

$(GOLANGCI_LINT):
	GOBIN=$(abspath $(dir $@)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

bench: bench-speed
	go run ./internal/dev/effectbench/report
	go test -run '^$$' -bench . -benchmem ./internal/pack/shipped
	go test -run '^$$' -bench . -benchtime 1x ./internal/playtest/cluster
	go test -run '^$$' -bench . -benchtime 1x ./internal/web/server
	go test -p 1 -run '^$$' -bench LongMatch ./cards/client ./internal/cli/play
	$(MAKE) bench-large

# Speed as times the release's, in some minutes. It needs git and the project's history.
bench-speed: build
	go run ./internal/dev/bench -rounds $(ROUNDS) -rows '$(value ROWS)' bin/cantrip

# Packs of 3,000 and 30,000 bodies, and two workers against one. It takes some minutes.
bench-large: build
	go run ./internal/dev/bench/large bin/cantrip

# Compares random bodies three ways, then runs every fuzz target for FUZZTIME.
fuzz:
	go test ./internal/dev/randbody -run ThreeWays -timeout 0 -bodies 20000 -size 2 -plain
	go test ./internal/dev/randbody -run ThreeWays -timeout 0 -bodies 1000
	go test ./internal/release/specialise -timeout 0 -long -bodies 2000
	@set -e; for file in $$(git grep -l '^func Fuzz' -- '*_test.go'); do \
		for target in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\).*/\1/p' $$file); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 0s ./$$(dirname $$file); \
		done; \
	done
