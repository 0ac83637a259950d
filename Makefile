# `make` needs Go alone. Tests and linters also need Node 20 and browsers; see docs/development.md.
.PHONY: all run dist test test-native test-wasm lint tools browser firefox bench

TOOLS := $(CURDIR)/.tools
WASM := GOOS=js GOARCH=wasm
# Each of these starts a browser, so only the packages on the path of a pick run there as well.
WASM_TESTS := dom snapshot match dialect rank list engine worker

all:
	go run ./build

run: browser
	go run ./build run

dist:
	go run ./build dist

bench: browser
	go run ./bench

test: test-native test-wasm

# Two packages at a time: several of them drive a browser.
test-native: browser firefox node_modules
	go test -p 2 -timeout 10m ./...

test-wasm: browser $(TOOLS)/wasmbrowsertest
	$(WASM) go test -p 2 -exec '$(CURDIR)/build/in-browser $(TOOLS)/wasmbrowsertest' $(WASM_TESTS:%=./internal/%)

lint: $(TOOLS)/golangci-lint node_modules
	$(TOOLS)/golangci-lint run ./...
	$(WASM) $(TOOLS)/golangci-lint run $$($(WASM) go list -deps -f '{{if and .Module .Module.Main}}{{.Dir}}{{end}}' ./wasm/...)
	npx biome ci
	npx tsc

tools: $(TOOLS)/golangci-lint $(TOOLS)/wasmbrowsertest

$(TOOLS)/wasmbrowsertest: tools/go.mod
	go -C tools build -o $@ github.com/agnivade/wasmbrowsertest

$(TOOLS)/golangci-lint: tools/go.mod
	go -C tools build -o $@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint

node_modules: package-lock.json
	@command -v npm >/dev/null || build/install npm "Node.js 20 or later, with npm"
	npm ci --no-audit --no-fund --loglevel=error
	@touch $@

browser:
	@go run ./build/browser >/dev/null 2>&1 || build/install chromium "Chrome, Chromium or Edge (or set CHROME to its path)"

firefox:
	@command -v firefox-esr >/dev/null || command -v firefox >/dev/null || build/install firefox-esr "Firefox, on the PATH"
