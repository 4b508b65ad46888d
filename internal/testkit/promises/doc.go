// Package promises holds the test that runs random programs on a world and on a
// plain model of one, side by side, and checks the seven promises after each step.
// Those programs also take and restore snapshots. Random games, which go by the world's
// state alone, are played straight and with random rewinds, and must leave the same trace.
// For a longer search:
//
//	go test ./internal/testkit/promises -rapid.checks 20000 -rapid.seed 7
package promises
