// Command cubes times many moving cubes through the whole of Orrery, against plain
// g3n and against ten times as many, and particles against them; then big levels, and the cubes and skinned foxes against
// an earlier commit. It prints tables of ratios.
//
//	cd bench && xvfb-run -a go run ./cubes
//	cd bench && xvfb-run -a go run ./cubes -particles
//	cd bench && xvfb-run -a go run ./cubes -levels
//	cd bench && xvfb-run -a go run ./cubes -foxes -fox Fox.glb
//
// It needs cgo, a display and Mesa. Each contender is a process of its own, so that
// none pays for another's heap, and so that Mesa's driver can be chosen for it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"
)

func main() {
	serveIfWorker()

	s := standard
	flag.IntVar(&s.Cubes, "n", s.Cubes, "the number of cubes; the large cases have ten times as many")
	flag.IntVar(&s.Width, "width", s.Width, "the window's width in pixels")
	flag.IntVar(&s.Height, "height", s.Height, "the window's height in pixels")
	flag.IntVar(&s.Samples, "msaa", s.Samples, "the samples to a pixel; 0 is no anti-aliasing")
	pictures := flag.String("pictures", "", "write the pictures that are compared to this `folder`")
	onlyLevels := flag.Bool("levels", false, "time only the big levels, and the rows against a commit")
	commit := flag.String("against", release, "the `commit` that today's code is held to")
	onlyParticles := flag.Bool("particles", false, "time only the particles")
	onlyFoxes := flag.Bool("foxes", false, "time only the foxes")
	fox := flag.String("fox", os.Getenv(foxVariable), "the `path` of the Khronos Fox.glb; by default $"+foxVariable+", or else a generated model of its size")
	flag.Parse()
	var err error
	if s.Cubes < 1 {
		err = fmt.Errorf("-n is %d, and must be at least 1", s.Cubes)
	} else if *onlyParticles {
		err = hold(os.Stdout, os.Stderr, particleCases(s), thorough)
	} else if !*onlyLevels && !*onlyFoxes {
		err = run(os.Stdout, os.Stderr, s, thorough, *pictures)
		fmt.Println()
	}
	if err == nil && !*onlyParticles {
		err = withFoxCase(s, *fox, *commit, func(foxes contest) error {
			var contests []contest
			if !*onlyFoxes {
				contests = levelCases(s, *commit)
			}
			return hold(os.Stdout, os.Stderr, append(contests, foxes), thorough)
		})
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "cubes:", err)
		os.Exit(1)
	}
}

func run(out, progress io.Writer, s scene, e effort, pictures string) error {
	overlap := 1.0
	for _, s := range []scene{s, s.inDefaultWindow()} {
		share, err := comparePictures(s, pictures)
		if err != nil {
			return err
		}
		overlap = min(overlap, share)
	}
	fmt.Fprintf(out, "The pictures of Orrery and plain g3n share %.1f%% of their cubes' pixels.\n", 100*overlap)
	return hold(out, progress, cases(s), e)
}

// hold runs contests and prints their table. It leaves out, and says so, those against a commit
// that is not there.
func hold(out, progress io.Writer, contests []contest, e effort) (err error) {
	var older builds
	defer func() { err = errors.Join(err, older.remove()) }()
	var results []result
	for _, c := range contests {
		title := fmt.Sprintf("%s, against %s, %s", c.work, c.against, c.contenders[0].Driver)
		fmt.Fprintln(progress, title)
		times, err := c.times(&older, e)
		if errors.Is(err, errNoCommit) {
			fmt.Fprintf(out, "Skipped: %s: %v.\n", title, err)
			continue
		} else if err != nil {
			return err
		}
		results = append(results, result{c, times})
	}
	printTable(out, results)
	return nil
}

func (c contest) times(older *builds, e effort) (medians [2]time.Duration, err error) {
	if other := &c.contenders[1]; other.Commit != "" {
		other.program, err = older.against(other.Commit)
	}
	if err == nil && c.check != nil {
		err = c.check(c.contenders)
	}
	if err != nil {
		return medians, err
	}
	return race(c.contenders, e)
}
