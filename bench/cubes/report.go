package main

import (
	"fmt"
	"io"
	"strconv"
	"time"
)

// result is a contest with its contenders' median times.
type result struct {
	contest
	times [2]time.Duration
}

func (r result) ratio() float64 { return float64(r.times[0]) / float64(r.times[1]) }

func (r result) verdict() string {
	switch {
	case r.target == 0:
		return ""
	case r.ratio() > r.target:
		return fmt.Sprintf("%v, **missed**", r.target)
	default:
		return fmt.Sprint(r.target)
	}
}

func printTable(out io.Writer, results []result) {
	fmt.Fprint(out, "Orrery's time over the other's; lower is better.\n\n")
	fmt.Fprint(out, "| Work | Against | Driver | Window | Milliseconds | Ratio | Target |\n|---|---|---|---|--:|--:|---|\n")
	for _, r := range results {
		first := r.contenders[0]
		fmt.Fprintf(out, "| %s | %s | %s | %s | %.2f / %.2f | %.3g | %s |\n", r.work, r.against, first.Driver, first.Scene.window(),
			1000*r.times[0].Seconds(), 1000*r.times[1].Seconds(), r.ratio(), r.verdict())
	}
}

// grouped writes 10000 as 10,000.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
