version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocritic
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
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
