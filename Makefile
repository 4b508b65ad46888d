# Each target first installs what it lacks, and says so. To narrow a run:
#   make test PKG=./entity ARGS='-run Loop'
#   make demo DEMO=adventure ARGS='-seed 7'
DEMO = arena
PKG = ./...
ARGS =

# g3n makes pointers that the race detector's pointer check refuses.
RACE = -race -timeout 30m -gcflags='github.com/g3n/engine/...=-d=checkptr=0'

.PHONY: help demo web test race browser wine lint bench soak mocks

help:
	@echo 'make demo   play the arena; with no display, write arena.png. DEMO=adventure picks another'
	@echo 'make web    build the demos for the browser, and serve them on localhost'
	@echo 'make test   run all tests, those that open a window too'
	@echo 'make race   the same, under the race detector'
	@echo 'make browser  test the js build and the inspector in headless Chromium'
	@echo 'make wine   test the window and the save slots as Windows programs, under Wine'
	@echo 'make lint   run golangci-lint'
	@echo 'make mocks  generate the strict mock again'
	@echo 'make bench  time Orrery against its peers'
	@echo 'make soak   play the arena for long: 200,000 frames for leaks, with and without a history, and 10,000 with a rollback in each;'
	@echo '            and the adventure ten times, with saves, rewinds and the inspector'

demo:
	@DEMO=$(DEMO) scripts/demo $(ARGS)

web:
	@scripts/web $(ARGS)

test:
	@scripts/test $(PKG) $(ARGS)

race:
	@scripts/test $(RACE) $(PKG) $(ARGS)

browser:
	@scripts/browser $(ARGS)

wine:
	@scripts/wine $(ARGS)

lint:
	@scripts/lint $(ARGS) $(PKG)

bench:
	@scripts/bench $(ARGS)

mocks:
	@scripts/mocks

soak:
	CGO_ENABLED=0 ORRERY_SOAK=1 go test ./examples/arena ./examples/adventure -run Soak -v -count 1 -timeout 30m
