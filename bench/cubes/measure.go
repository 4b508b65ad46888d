package main

import (
	"slices"
	"time"
)

// effort says how long to measure a row.
type effort struct {
	rounds int
	turn   time.Duration // the least that a contender works at a time
	most   time.Duration // after this, five rounds will do
}

var thorough = effort{rounds: 41, turn: 40 * time.Millisecond, most: 5 * time.Second}

// race returns each contender's median time. They take turns, so that a slow spell
// of the machine hits both.
func race(jobs [2]job, e effort) (medians [2]time.Duration, err error) {
	var samples [2][]time.Duration
	err = withWorkers(jobs, func(workers [2]*worker) error {
		for k, start := 0, time.Now(); k < e.rounds && (k < 5 || time.Since(start) < e.most); k++ {
			for i, w := range workers {
				r, err := ask(w, request{Turn: e.turn})
				if err != nil {
					return err
				}
				samples[i] = append(samples[i], r.Each)
			}
		}
		for i, times := range samples {
			slices.Sort(times)
			medians[i] = times[len(times)/2]
		}
		return nil
	})
	return medians, err
}

// takeTurn repeats a trial for at least this long, and returns its mean time. The
// first run only brings the data back into the cache, unless it fills the turn.
func takeTurn(once trial, length time.Duration) (time.Duration, error) {
	first, err := once()
	if err != nil || first >= length {
		return first, err
	}
	var total time.Duration
	runs := 0
	for start := time.Now(); runs == 0 || time.Since(start) < length; runs++ {
		took, err := once()
		if err != nil {
			return 0, err
		}
		total += took
	}
	return total / time.Duration(runs), nil
}
