// Package pagetest tests the inspector's page in headless Chromium, against a running game.
// Its tests have the build tag "browser", and `make browser` runs them.
package pagetest
