package main

import (
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCaseRunsAndItsContendersAgree(t *testing.T) {
	var results []Result
	for _, c := range cases() {
		r, err := c.measure(headlineSize, effort{rounds: 1})
		require.NoError(t, err)
		results = append(results, r)
	}

	var out strings.Builder
	printTables(&out, results)
	printMemory(&out, 10_000)
	printHistoryMemory(&out)
	for _, r := range results {
		assert.Contains(t, out.String(), r.Name)
		assert.Contains(t, string(drawChart(results)), r.Chart)
	}
}

func TestContendersThatDisagreeAreAnError(t *testing.T) {
	giving := func(v float64) func(int) Trial {
		return func(int) Trial { return summing(func() float64 { return v }) }
	}
	c := Case{Name: "sum", Contenders: []Contender{{"one", giving(1)}, {"two", giving(2)}}}

	_, err := c.measure(1, effort{rounds: 1})

	assert.ErrorContains(t, err, "one computed 4, and two 8")
}

func TestRewindingAllocatesNothingOnceWarm(t *testing.T) {
	for _, c := range rewindCases() {
		trial := c.Contenders[0].Prepare(c.Size)
		trial.repeat(5)
		var before, after runtime.MemStats
		least := uint64(math.MaxUint64) // of several tries, since the runtime allocates too
		for range 5 {
			if trial.Before != nil {
				trial.Before()
			}
			runtime.ReadMemStats(&before)
			trial.Run()
			runtime.ReadMemStats(&after)
			least = min(least, after.Mallocs-before.Mallocs)
		}
		assert.Zero(t, least, c.Name)
	}
}
