// Command cubes times many moving cubes through the whole of Orrery, against plain
// g3n and against ten times as many, and prints a table of ratios.
//
//	cd bench && xvfb-run -a go run ./cubes
//
// It needs cgo, a display and Mesa. Each contender is a process of its own, so that
// none pays for another's heap, and so that Mesa's driver can be chosen for it.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
)

func main() {
	serveIfWorker()

	s := standard
	flag.IntVar(&s.Cubes, "n", s.Cubes, "the number of cubes; the large cases have ten times as many")
	flag.IntVar(&s.Width, "width", s.Width, "the window's width in pixels")
	flag.IntVar(&s.Height, "height", s.Height, "the window's height in pixels")
	flag.IntVar(&s.Samples, "msaa", s.Samples, "the samples to a pixel; 0 is no anti-aliasing")
	pictures := flag.String("pictures", "", "write the pictures that are compared to this `folder`")
	flag.Parse()
	if err := run(os.Stdout, os.Stderr, s, thorough, *pictures); err != nil {
		fmt.Fprintln(os.Stderr, "cubes:", err)
		os.Exit(1)
	}
}

func run(out, progress io.Writer, s scene, e effort, pictures string) error {
	if s.Cubes < 1 {
		return fmt.Errorf("-n is %d, and must be at least 1", s.Cubes)
	}
	overlap := 1.0
	for _, s := range []scene{s, s.inDefaultWindow()} {
		share, err := comparePictures(s, pictures)
		if err != nil {
			return err
		}
		overlap = min(overlap, share)
	}
	var results []result
	for _, c := range cases(s) {
		fmt.Fprintf(progress, "%s, against %s, %s\n", c.work, c.against, c.contenders[0].Driver)
		times, err := race(c.contenders, e)
		if err != nil {
			return err
		}
		results = append(results, result{c, times})
	}
	printTable(out, overlap, results)
	return nil
}
