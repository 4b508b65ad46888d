version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - misspell
    - nilnesserr
    - revive
    - unconvert
  settings:
    errcheck:
      # A failed write of a message has nowhere else to be told.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    # misspell has no locale here, so that both "colour" and "color" pass.
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
