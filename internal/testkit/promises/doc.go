// Package promises holds the test that runs random programs on a world and on a
// plain model of one, side by side, and checks the seven promises after each step.
// For a longer search:
//
//	go test ./internal/testkit/promises -rapid.checks 20000 -rapid.seed 7
package promises
