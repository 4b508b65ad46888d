package runner

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/orrery-ecs/orrery/renderer"
	"github.com/orrery-ecs/orrery/world"
)

// Example describes a program. Only Name and Setup are needed. The functions are
// called in the order they stand here, on the goroutine that called [Main].
type Example struct {
	// Name is the command's name, for messages and the window's title.
	Name string
	// About is what -h says of the example.
	About string
	// Args names the arguments that the example needs, such as "FILE".
	Args []string
	// Files is where textures and sounds are read from. Default: the working directory.
	Files fs.FS

	// Flags declares the example's own flags.
	Flags func(flags *flag.FlagSet)
	// Prepare sees the command line before a window opens, and may change it.
	// An error counts as a wrong command line.
	Prepare func(config *Config) error
	// Open opens the window, for an example that needs another than that of g3n.Open.
	Open func(title string) (renderer.RendererAdapter, error)
	// Setup fills the world. What it opens, it should close in a plugin's Unmount.
	Setup func(w *world.World) error
	// Autopilot returns what plays a -frames run, or on the mock under -inspect. Without one there is no input.
	Autopilot func(w *world.World) Pilot
	// Failure returns why the example quit, if it did not want to.
	Failure func() error
	// Summary returns the example's own lines of the summary that ends a -frames or
	// -record run. They must hold no timings, so that two runs can be compared.
	Summary func(w *world.World) []string
}

const (
	exitOK          = 0
	exitFailure     = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// Main runs the example as the process's command line asks, and exits. Ctrl-C
// closes the world in good order; a second one kills the process.
func Main(example Example) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(Run(ctx, example, os.Args[1:], os.Stdout, os.Stderr))
}

// Run is [Main] for tests: it takes the arguments after the command's name, and
// returns the exit code.
func Run(ctx context.Context, example Example, args []string, stdout, stderr io.Writer) int {
	say := func(message string) { fmt.Fprintf(stderr, "%s: %s\n", example.Name, message) }

	config, err := parse(example, args, stdout)
	if errors.Is(err, flag.ErrHelp) {
		return exitOK
	}
	if err != nil {
		say(fmt.Sprintf("%v\nRun %s -h for help.", err, example.Name))
		return exitUsage
	}

	s := session{example: example, config: config, stdout: stdout, say: say}
	if err := s.run(ctx); err != nil {
		say(err.Error())
		if errors.Is(err, errInterrupted) {
			return exitInterrupted
		}
		return exitFailure
	}
	return exitOK
}
