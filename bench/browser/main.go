// Command browser weighs hello's download, and times many moving cubes in headless
// Chromium against three.js. It prints a table of each.
//
//	cd bench && go run ./browser
//
// It needs Chromium on the PATH or in ORRERY_BROWSER, and npm, which fetches three.js
// to a temporary folder.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	"github.com/orrery-ecs/orrery/bench/browser/internal/room"
)

func main() {
	cubes := flag.Int("n", 10_000, "the number of cubes")
	rounds := flag.Int("rounds", 9, "how many turns each contender takes")
	pictures := flag.String("pictures", "", "write the pictures that are compared to this `folder`")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, *cubes, *rounds, *pictures)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "browser:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, cubes, rounds int, pictures string) (err error) {
	if cubes < 1 || rounds < 1 {
		return fmt.Errorf("-n is %d and -rounds is %d, and both must be at least 1", cubes, rounds)
	}
	dir, err := os.MkdirTemp("", "orrery-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	size, err := weighHello(ctx, dir)
	if err != nil {
		return err
	}
	printSize(out, size)
	if err := buildSite(ctx, dir, room.New(cubes)); err != nil {
		return err
	}
	r, err := race(ctx, dir, rounds, pictures)
	if err != nil {
		return err
	}
	printRace(out, cubes, r)
	return nil
}
