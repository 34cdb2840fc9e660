version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - predeclared
    - unconvert
    - unparam
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
