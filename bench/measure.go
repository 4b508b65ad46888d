package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"
)

// Case is one piece of work that several contenders do.
type Case struct {
	Name string
	// Target is the most that the first contender's time may be of the second's, at
	// the headline size. 0 is no target.
	Target float64
	// LargeTarget is the same at the largest size.
	LargeTarget float64
	// Suite is set for a case that runs at suiteSizes, with its target at each.
	Suite bool
	// Chart is the case's label in the chart, if it is there.
	Chart string
	// Size, if not 0, is the only size that the case has.
	Size       int
	Contenders []Contender
}

// Contender prepares the work for n entities.
type Contender struct {
	Name    string
	Prepare func(n int) Trial
}

// Trial is prepared work. Run does it once for each entity. After equally many
// runs, all contenders must give the same Result.
type Trial struct {
	Run    func()
	Result func() float64
	// Before, if set, precedes each Run, and is not timed.
	Before func()
}

// repeat runs t so many times. It returns how long the runs took, and how long all took.
func (t Trial) repeat(runs int) (timed, whole time.Duration) {
	start := time.Now()
	if t.Before == nil {
		for range runs {
			t.Run()
		}
		return time.Since(start), time.Since(start)
	}
	for range runs {
		t.Before()
		timed -= time.Since(start)
		t.Run()
		timed += time.Since(start)
	}
	return timed, time.Since(start)
}

// Result has the median nanoseconds an entity, by size and then by contender.
type Result struct {
	Case
	Times map[int][]float64
}

const headlineSize = 16_384

const largestSize = 262_144

var (
	sizes      = []int{1024, headlineSize, largestSize}
	suiteSizes = []int{64, 1024, headlineSize, largestSize}
)

// headline returns the times at the size that the target is for.
func (r Result) headline() []float64 {
	if r.Size != 0 {
		return r.Times[r.Size]
	}
	return r.Times[headlineSize]
}

// effort says how long to measure.
type effort struct {
	rounds int
	turn   time.Duration // the least for the faster of the first two contenders
	most   time.Duration // after this, five rounds will do
}

var thorough = effort{rounds: 41, turn: 2 * time.Millisecond, most: 2 * time.Second}

func (c Case) measure(only int, e effort) (Result, error) {
	r := Result{c, map[int][]float64{}}
	list := sizes
	if c.Suite {
		list, e.most = suiteSizes, e.most/5
	}
	if c.Size != 0 {
		list = []int{c.Size}
	} else if only != 0 {
		list = []int{only}
	}
	for _, n := range list {
		var err error
		if r.Times[n], err = c.race(n, e); err != nil {
			return r, fmt.Errorf("%s, %d entities: %w", c.Name, n, err)
		}
	}
	return r, nil
}

// race has the contenders take turns, so that a slow spell of the machine hits all.
func (c Case) race(n int, e effort) ([]float64, error) {
	trials := make([]Trial, len(c.Contenders))
	for i, contender := range c.Contenders {
		trials[i] = contender.Prepare(n)
	}
	runtime.GC()
	turns, spent := make([]time.Duration, len(trials)), make([]time.Duration, len(trials))
	round := func(runs int) {
		for i, t := range trials {
			t.repeat(1) // brings its data back into the cache
			turns[i], spent[i] = t.repeat(runs)
		}
	}
	runs := 1
	for round(runs); min(spent[0], spent[1]) < e.turn; round(runs) {
		runs *= 2
	}
	samples := make([][]float64, len(trials))
	for k, start := 0, time.Now(); k < e.rounds && (k < 5 || time.Since(start) < e.most); k++ {
		round(runs)
		for i, d := range turns {
			samples[i] = append(samples[i], float64(d)/float64(runs*n))
		}
	}
	medians := make([]float64, len(trials))
	want := trials[0].Result()
	for i, t := range trials {
		if got := t.Result(); got != want || got == 0 {
			return nil, fmt.Errorf("%s computed %v, and %s %v", c.Contenders[0].Name, want, c.Contenders[i].Name, got)
		}
		slices.Sort(samples[i])
		medians[i] = samples[i][len(samples[i])/2]
	}
	return medians, nil
}

func writeProfile(path string, c Case, size int) error {
	trial := c.Contenders[0].Prepare(cmp.Or(c.Size, size, headlineSize))
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	if err = pprof.StartCPUProfile(f); err == nil {
		for start := time.Now(); time.Since(start) < 3*time.Second; {
			trial.repeat(1)
		}
		pprof.StopCPUProfile()
	}
	return errors.Join(err, f.Close())
}
