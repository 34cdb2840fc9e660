version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - predeclared
    - unconvert
    - unparam
  settings:
    depguard:
      rules: # docs/architecture.md says what each package may know
        frontend:
          files: ["**/frontend/**", "!$test", "!**/symextest/**"]
          deny:
            - {pkg: "github.com/pegaa/pegaa/analyzer", desc: a front end only makes ir}
            - {pkg: "github.com/pegaa/pegaa/encode", desc: a front end only makes ir}
            - {pkg: "github.com/pegaa/pegaa/solver", desc: a front end only makes ir}
        aliases:
          files: ["**/encode/**", "**/solver/**", "!$test", "!**/symextest/**"]
          deny:
            - {pkg: "github.com/pegaa/pegaa/analyzer", desc: the alias analysis knows no rule or language}
            - {pkg: "github.com/pegaa/pegaa/frontend/cxx", desc: the alias analysis knows no rule or language}
            - {pkg: "github.com/pegaa/pegaa/frontend/golang", desc: the alias analysis knows no rule or language}
            - {pkg: "github.com/pegaa/pegaa/frontend/llvm", desc: the alias analysis knows no rule or language}
            - {pkg: "github.com/pegaa/pegaa/frontend/clang", desc: the alias analysis knows no rule or language}
        executor:
          files: ["**/analyzer/symex/*.go", "!$test"]
          allow: [$gostd, github.com/pegaa/pegaa/encode, github.com/pegaa/pegaa/frontend/ir]
        models-and-summaries:
          files: ["**/analyzer/model/**", "**/analyzer/summary/**", "**/analyzer/evidence/**", "**/analyzer/suspect/**", "!$test"]
          allow: [$gostd, github.com/pegaa/pegaa/encode, github.com/pegaa/pegaa/frontend/ir, github.com/pegaa/pegaa/analyzer/symex$, github.com/pegaa/pegaa/analyzer/model$, github.com/pegaa/pegaa/analyzer/evidence$]
        verdict:
          files: ["**/analyzer/verdict/**", "!$test"]
          allow: [$gostd, github.com/pegaa/pegaa/frontend/ir, github.com/pegaa/pegaa/analyzer/symex$, github.com/pegaa/pegaa/analyzer/evidence]
        rules:
          files: ["**/analyzer/check/**", "!$test"]
          allow: [$gostd, golang.org/x/tools/txtar, github.com/pegaa/pegaa/frontend/ir, github.com/pegaa/pegaa/analyzer/symex$, github.com/pegaa/pegaa/analyzer/evidence, github.com/pegaa/pegaa/analyzer/verdict, github.com/pegaa/pegaa/analyzer/check$]
        reports:
          files: ["**/analyzer/report/**", "**/analyzer/cache/**", "!$test", "!**/symextest/**"]
          deny:
            - {pkg: "github.com/pegaa/pegaa/analyzer/symex", desc: reports and caches know nothing of the analysis}
            - {pkg: "github.com/pegaa/pegaa/encode", desc: reports and caches know nothing of the analysis}
            - {pkg: "github.com/pegaa/pegaa/frontend/ir", desc: reports and caches know nothing of the analysis}
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
