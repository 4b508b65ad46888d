// Web builds a program for the browser, and serves it on localhost or writes it to a
// folder that any static host can serve. Run it in the program's own module:
//
//	go run github.com/orrery-ecs/orrery/adapters/g3n/web .
//	go run github.com/orrery-ecs/orrery/adapters/g3n/web -o site .
//	go run github.com/orrery-ecs/orrery/adapters/g3n/web -serve site
//
// The package is "." by default, and what follows it is the program's own command
// line. The folder gets index.html and main.wasm.gz. Web leaves every other file
// alone, and replaces those two only if they are as it wrote them.
//
// The exit code is 0 for success, 1 for a failure and 2 for a wrong command line.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit code. A server runs until ctx ends.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	c, err := parse(args, stdout)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		fmt.Fprintf(stderr, "web: %v\nAdd -h for help.\n", err)
		return exitUsage
	case c.output != "":
		err = buildFolder(ctx, c, stdout)
	case c.folder != "":
		err = serveFolder(ctx, c, stdout)
	default:
		err = serveProgram(ctx, c, stdout)
	}
	if err != nil {
		fmt.Fprintln(stderr, "web:", err)
		return exitFailure
	}
	return 0
}
