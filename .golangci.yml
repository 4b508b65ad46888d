version: "2"

run:
  tests: true
  build-tags: [browser]
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bidichk
    - depguard
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - misspell
    - nilnesserr
    - revive
    - unconvert
  settings:
    # The rows of docs/architecture.md. A test may import from any row.
    depguard:
      rules:
        ground-floor:
          list-mode: lax
          files:
            - "${base-path}/entity/**"
            - "${base-path}/eventbus/**"
            - "${base-path}/renderer/**"
            - "${base-path}/internal/**"
            - "!${base-path}/internal/testkit/**"
            - "!$test"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/adapters, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/world, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/system, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/examples, desc: "a package imports only from its own row or those below"}
        adapters:
          list-mode: lax
          files:
            - "${base-path}/adapters/**"
            - "!$test"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/world, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/system, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/examples, desc: "a package imports only from its own row or those below"}
        world:
          list-mode: lax
          files:
            - "${base-path}/world/**"
            - "!$test"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/system, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/examples, desc: "a package imports only from its own row or those below"}
            - {pkg: github.com/orrery-ecs/orrery/adapters/g3n, desc: "a world is handed its renderer"}
        system:
          list-mode: lax
          files:
            - "${base-path}/system/**"
            - "!$test"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/examples, desc: "a package imports only from its own row or those below"}
        # The packages allowed here are plain helpers, which reach into no world.
        plugins:
          list-mode: lax
          files:
            - "${base-path}/system/*/**"
            - "!${base-path}/system/inspect/**" # a tool, like worldtest
            - "!$test"
          allow:
            - github.com/orrery-ecs/orrery/internal/advice/spelling
            - github.com/orrery-ecs/orrery/internal/core/shadow
            - github.com/orrery-ecs/orrery/internal/format/asset
            - github.com/orrery-ecs/orrery/internal/format/enum
            - github.com/orrery-ecs/orrery/internal/gfx/affine
            - github.com/orrery-ecs/orrery/internal/gfx/direct # only to save a copy
            - github.com/orrery-ecs/orrery/internal/gfx/shape
            - github.com/orrery-ecs/orrery/internal/gfx/stage # only for what direct leads to
            - github.com/orrery-ecs/orrery/internal/gfx/texture
          deny:
            - {pkg: github.com/orrery-ecs/orrery/internal, desc: "a stock plugin uses the exported API, as a user's must"}
            - {pkg: github.com/orrery-ecs/orrery/adapters, desc: "a plugin works with any adapter"}
        one-way-in:
          list-mode: lax
          files:
            - "$all"
            - "!$test"
            - "!${base-path}/eventbus/**"
            - "!${base-path}/world/world.go"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/internal/core/dispatch, desc: "reach a world through internal/core/bridge"}
        inside:
          list-mode: lax
          files:
            - "$all"
            - "!$test"
            - "!${base-path}/entity/*.go"
            - "!${base-path}/system/*.go"
            - "!${base-path}/system/inspect/**"
            - "!${base-path}/world/*.go"
            - "!${base-path}/world/save/*.go"
            - "!${base-path}/world/rewind/*.go"
            - "!${base-path}/world/replay/record.go"
            - "!${base-path}/world/worldtest/*.go"
            - "!${base-path}/world/scenefile/*.go"
            - "!${base-path}/internal/core/binding/*.go"
            - "!${base-path}/internal/core/bridge/*.go"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/internal/core/bridge, desc: "only the machinery of a world may reach its inside"}
            - {pkg: github.com/orrery-ecs/orrery/internal/store, desc: "only the machinery of a world may reach its inside"}
        test-kit:
          list-mode: lax
          files:
            - "$all"
            - "!$test"
            - "!${base-path}/internal/testkit/**"
            - "!${base-path}/renderer/renderertest/**"
            - "!${base-path}/examples/**"
            - "!${base-path}/bench/**"
          deny:
            - {pkg: github.com/orrery-ecs/orrery/internal/testkit, desc: "it is for tests"}
        pure-go:
          list-mode: lax
          files:
            - "$all"
            - "!${base-path}/adapters/g3n/**"
            - "!${base-path}/system/g3nnode/*.go"
            - "!${base-path}/bench/**"
            - "!${base-path}/examples/**"
          deny:
            - {pkg: github.com/g3n/engine, desc: "only adapters/g3n and system/g3nnode may need cgo"}
            - {pkg: github.com/go-gl/glfw, desc: "only adapters/g3n may need cgo"}
        no-window:
          list-mode: lax
          files:
            - "${base-path}/system/g3nnode/*.go"
          allow:
            - github.com/g3n/engine/core
            - github.com/g3n/engine/math32
          deny:
            - {pkg: github.com/g3n/engine, desc: "the plugin for g3n's nodes works without a window"}
            - {pkg: github.com/go-gl/glfw, desc: "the plugin for g3n's nodes works without a window"}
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
