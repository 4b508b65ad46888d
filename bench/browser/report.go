package main

import (
	"fmt"
	"io"

	"github.com/orrery-ecs/orrery/bench/internal/peer"
)

const targetMegabytes = 3.5

func verdict(value, target float64) string {
	switch {
	case target == 0:
		return ""
	case value > target:
		return fmt.Sprintf("%v, **missed**", target)
	default:
		return fmt.Sprint(target)
	}
}

func printSize(out io.Writer, bytes int64) {
	megabytes := float64(bytes) / 1e6
	fmt.Fprint(out, "| Download | MB | Target |\n|---|--:|---|\n")
	fmt.Fprintf(out, "| hello's wasm, with gzip | %.2f | %s |\n\n", megabytes, verdict(megabytes, targetMegabytes))
}

func printRace(out io.Writer, cubes int, r results) {
	fmt.Fprintf(out, "A frame of %d moving cubes in %s: Orrery's time over that of three.js %s; lower is better.\n", cubes, r.browser, peer.ThreeVersion)
	fmt.Fprintln(out, "It is the CPU time of the page's thread, which leaves out the GPU process and the waits for it.")
	fmt.Fprintf(out, "The pictures share %.1f%% of their cubes' pixels.\n\n", 100*r.overlap)
	fmt.Fprint(out, "| Against | Milliseconds | Ratio | Target |\n|---|--:|--:|---|\n")
	for i := 1; i < len(contenders); i++ {
		ratio := r.times[0] / r.times[i]
		fmt.Fprintf(out, "| %s | %.2f / %.2f | %.3g | %s |\n", contenders[i].title, r.times[0], r.times[i], ratio, verdict(ratio, contenders[i].target))
	}
}
