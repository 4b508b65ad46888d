// Command bench times Orrery against its peers, in turns in one process, and prints
// tables of ratios. Run it with "make bench".
package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
)

func cases() []Case {
	return slices.Concat(loopCases(), changeCases(), frameCases(), trackingCases(), relationCases(),
		suiteCases(), otherCases(), growthCases(), sceneFileCases(), physicsCases(), spaceCases(), wasmCases(), rewindCases(), particleCases(),
		walkingCases(), tweenCases())
}

func main() {
	only := flag.String("only", "", "run only the cases whose names match this `regexp`")
	size := flag.Int("n", 0, "run only at this number of entities")
	chart := flag.String("chart", "", "also draw the headline ratios to this SVG `file`")
	profile := flag.String("profile", "", "write a CPU profile of Orrery alone to this `file`")
	flag.Parse()
	if err := run(*only, *size, *chart, *profile); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(only string, size int, chart, profile string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return fmt.Errorf("-only: %w", err)
	}
	var results []Result
	for _, c := range cases() {
		if !wanted.MatchString(c.Name) {
			continue
		}
		if profile != "" {
			return writeProfile(profile, c, size)
		}
		fmt.Fprintln(os.Stderr, c.Name)
		r, err := c.measure(size, thorough)
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	printTables(os.Stdout, results)
	if wanted.MatchString("memory") {
		printMemory(os.Stdout, 1_000_000)
	}
	if wanted.MatchString("Rewind memory") {
		printHistoryMemory(os.Stdout)
	}
	if wanted.MatchString("scene file") {
		printSceneFileMemory(os.Stdout)
	}
	if wanted.MatchString("Inspector") {
		printInspector(os.Stdout)
	}
	if chart != "" {
		return os.WriteFile(chart, drawChart(results), 0o644)
	}
	return nil
}
