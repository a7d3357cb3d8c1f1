# `make run`, `make build` and `make quick` need only Go. `make test` installs the rest.

# Outside the checkout, so that a fresh clone finds its tools installed.
TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/assay
ADDR ?= 127.0.0.1:8080
BENCH ?= .
FUZZTIME ?= 3m
QUICK ?= ./cmd/... ./core/... ./lambda ./lambda/client $(addprefix ./lambda/internal/,job local storetest) ./internal/repository
WASM := GOOS=js GOARCH=wasm

.DEFAULT_GOAL := build
.PHONY: run build site dist quick test test-long test-avx512 bench fuzz lint lint-go lint-web format clean

include .ci/tools.mk
include .ci/aws/tools.mk
include .ci/api.mk

run: build
	bin/assay serve --addr $(ADDR)

# gRPC's trace pages use templates, for which the linker would keep every method of every library.
build: site
	go build -trimpath -tags grpcnotrace -ldflags="-s -w" -o bin/assay ./cmd/assay

# The page as static files, which bin/assay embeds.
site:
	rm -rf web/dist/*
	go run ./web/internal/buildsite web/dist

# The archives of a release, with a checksum list. KEY=FILE signs the list.
dist: site
	rm -rf dist
	go run ./internal/release -key "$(KEY)" dist

# For everyday work: vet, and the short tests of the core, the command and the local service. Linking a package's
# tests often takes longer than running them, so QUICK leaves out small packages that link the whole core.
# None of these tests builds a program, so Go's test cache may skip those that an edit does not reach.
quick:
	go vet ./...
	go test -short -vet=off $(QUICK)

# Some tests build and run programs, which Go's test cache cannot see change.
# The page's tests take the longest, so they start first. lint has run go vet already.
# By default the race detector sleeps for a second at the end of each process.
test: build lint lint-template chromium firefox aws-tools fixture-tools
	AXE_CORE=$(NODE_HOME)/node_modules/axe-core/axe.min.js go test -count=1 -vet=off ./web ./...
	GORACE=atexit_sleep_ms=0 go test -count=1 -vet=off -race -short ./core/... ./lambda/...

# The same, with all of each public suite in the page, a file of 4 GiB, and ten times the random cases.
test-long:
	ASSAY_LONG=1 GOFLAGS=-timeout=1h $(MAKE) test

# The hashing kernels on an emulated processor, for a machine that lacks AVX-512. It takes a few minutes.
test-avx512: emulator
	CGO_ENABLED=0 EMULATOR_HOME=$(EMULATOR_HOME) go test -count=1 -v -exec $(CURDIR)/.ci/emulate -run '/avx512' ./core/internal/input/lanes

# One package at a time, so that nothing else runs beside a measurement.
bench: bench-tools node-tools chromium aws-tools
	HASH_WASM=$(NODE_HOME)/node_modules/hash-wasm/dist/sha256.umd.min.js \
		go test -p 1 -run '^$$' -bench '$(value BENCH)' -benchtime 1x -timeout 30m ./cmd/assay ./web ./lambda/...

# Each target in turn. What fails is saved under testdata/fuzz, and is a test from then on.
fuzz:
	for package in $$(grep -rl '^func Fuzz' core | xargs -n1 dirname | sort -u); do \
		for target in $$(go test -list '^Fuzz' ./$$package | grep ^Fuzz); do \
			go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) ./$$package || exit; \
		done; \
	done

lint: lint-go lint-web api

lint-go: golangci-lint
	go vet ./...
	$(WASM) go vet ./core/... ./wasm/...
	$(GOLANGCI_LINT) run ./...
	$(WASM) $(GOLANGCI_LINT) run ./core/... ./wasm/...

lint-web: node-tools
	cd web && $(NODE_BIN)/biome ci --colors=off --error-on-warnings .
	cd .ci/aws && $(NODE_BIN)/biome ci --colors=off --error-on-warnings --indent-style=space --line-width=110 run-machine.mjs
	cd web && $(NODE_BIN)/tsc -p tsconfig.json && $(NODE_BIN)/tsc -p tsconfig.worker.json

format: golangci-lint node-tools
	$(GOLANGCI_LINT) fmt ./...
	cd web && $(NODE_BIN)/biome check --write .

clean:
	rm -rf bin dist web/dist/*
