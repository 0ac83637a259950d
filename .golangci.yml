version: "2"
run:
  timeout: 10m
linters:
  enable: [bodyclose, errorlint, gocritic, misspell, nilerr, revive, testifylint, unconvert, unparam, usestdlibvars]
  settings:
    misspell:
      locale: ""
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]
formatters:
  enable: [gofmt]
issues:
  max-same-issues: 0
