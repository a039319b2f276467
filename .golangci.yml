version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - lll
    - misspell
    - modernize
    - nilerr
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    modernize:
      disable: [slicesbackward] # a plain loop is quicker in the inner loops
    gocritic:
      disabled-checks: [ifElseChain]
    # Each layer lists what it may import of this module. See docs/architecture.md. Tests may import anything.
    depguard:
      rules:
        app:
          files: ["**/internal/app/**", "**/cmd/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/gridtour/gridtour/internal/testkit, desc: only tests use the test kit}
        format:
          files: ["**/internal/format/**", "**/problemfile/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/gridtour/gridtour/internal/app, desc: formats know no command}
            - {pkg: github.com/gridtour/gridtour/internal/plan, desc: formats plan through the public package}
            - {pkg: github.com/gridtour/gridtour/internal/solve, desc: formats plan through the public package}
            - {pkg: github.com/gridtour/gridtour/internal/testkit, desc: only tests use the test kit}
        public:
          files: ["${config-path}/*.go", "**/mapfile/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/gridtour/gridtour/internal/app, desc: the library knows no command}
            - {pkg: github.com/gridtour/gridtour/internal/format, desc: formats are built on the library}
            - {pkg: github.com/gridtour/gridtour/internal/solve, desc: solvers are reached through plan}
            - {pkg: github.com/gridtour/gridtour/internal/testkit, desc: only tests use the test kit}
        plan:
          files: ["**/internal/plan/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/gridtour/gridtour/internal/base
            - github.com/gridtour/gridtour/internal/solve
            - github.com/gridtour/gridtour/internal/space$
        space:
          files: ["**/internal/space/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/gridtour/gridtour/grid
            - github.com/gridtour/gridtour/internal/base
            - github.com/gridtour/gridtour/internal/space
        solve:
          files: ["**/internal/solve/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/gridtour/gridtour/internal/base
            - github.com/gridtour/gridtour/internal/solve
          deny:
            - {pkg: github.com/gridtour/gridtour/internal/base/bitmap, desc: solvers know no grid}
            - {pkg: github.com/gridtour/gridtour/internal/base/raster, desc: solvers know no grid}
        verify:
          files: ["**/internal/verify/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/gridtour/gridtour/grid]
        syntax:
          files: ["**/internal/syntax/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/gridtour/gridtour/grid
            - github.com/gridtour/gridtour/internal/syntax
            - github.com/klauspost/compress/zstd
            - github.com/thedatashed/xlsxreader
            - go.yaml.in/yaml/v3
            - golang.org/x/text
        base:
          files: ["**/internal/base/**", "**/grid/*.go", "!**/kernel/gen/**", "!$test"]
          list-mode: strict
          allow: [$gostd, github.com/gridtour/gridtour/internal/base, golang.org/x/sys]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [lll], path: _test\.go, source: '["`]'} # a fixture or an expected text is kept whole
formatters:
  enable: [gofmt]

issues:
  max-same-issues: 0
