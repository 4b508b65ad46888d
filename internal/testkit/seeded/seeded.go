// Package seeded makes property tests repeat.
package seeded

import (
	"flag"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Check is rapid.Check with a fixed seed, unless -rapid.seed gives another.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "20261225"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// CheckFewer is [Check] for a costly property: it makes one in so many of the -rapid.checks.
// The test must not be parallel.
func CheckFewer(t *testing.T, oneIn int, property func(*rapid.T)) {
	t.Helper()
	checks := flag.Lookup("rapid.checks").Value
	all, err := strconv.Atoi(checks.String())
	if err == nil {
		err = checks.Set(strconv.Itoa(max(1, all/oneIn)))
	}
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = checks.Set(strconv.Itoa(all)) }() // it is a number
	Check(t, property)
}
