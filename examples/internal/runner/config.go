package runner

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The values of -renderer.
const (
	G3N  = "g3n"
	Mock = "mock"
)

// Config is the shared part of the command line.
type Config struct {
	// Renderer is [G3N] or [Mock].
	Renderer string
	// Frames is how many frames the autopilot plays. At 0 the user plays.
	Frames int
	// Seed seeds the world's random source.
	Seed uint64
	// Screenshot is the file for the last frame, or "".
	Screenshot string
	// Record is the file for a recording of the play, or "".
	Record string
	// Fast leaves out shadows, bloom and anti-aliasing.
	Fast bool
	// Mute plays no sound.
	Mute bool
	// Still draws only the last of the Frames.
	Still bool
	// Inspect is the address for the inspector to listen on, or "".
	Inspect string
	// Args has one value for each of [Example.Args].
	Args []string
}

// parse reads the command line. On -h it writes to help and returns flag.ErrHelp.
func parse(example Example, args []string, help io.Writer) (Config, error) {
	var config Config
	flags := flag.NewFlagSet(example.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	config.declare(flags)
	if example.Flags != nil {
		example.Flags(flags)
	}

	var err error
	config.Args, err = parseMixed(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		command := strings.Join(append([]string{example.Name, "[flags]"}, example.Args...), " ")
		fmt.Fprintf(help, "Usage: %s\n\n%s\n\n", command, example.About)
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	if err == nil {
		err = config.check(example.Args)
	}
	if err == nil && example.Prepare != nil {
		err = example.Prepare(&config)
	}
	return config, err
}

func (c *Config) declare(flags *flag.FlagSet) {
	flags.StringVar(&c.Renderer, "renderer", G3N, "draw with `NAME`: g3n for a window, mock for none")
	flags.Uint64Var(&c.Seed, "seed", 1, "seed the random source with `N`")
	flags.StringVar(&c.Screenshot, "screenshot", "", "write the last frame to `FILE`, as a PNG")
	flags.StringVar(&c.Record, "record", "", "record the play in `FILE`, for a test to replay, then print a summary")
	flags.BoolVar(&c.Fast, "fast", false, "leave out shadows, bloom and anti-aliasing, for a machine without a GPU")
	flags.BoolVar(&c.Mute, "mute", false, "play no sound")
	flags.BoolVar(&c.Still, "still", false, "draw only the last of the -frames, for a quick -screenshot")
	c.declareInspect(flags)
	flags.Func("frames", "let the autopilot play `N` frames of 1/60 s, then print a summary", func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 {
			return errors.New("want a whole number, 1 or more")
		}
		c.Frames = n
		return nil
	})
}

// watched reports whether the game plays in real time with no window, to be seen in the inspector.
func (c *Config) watched() bool { return c.Inspect != "" && c.Renderer == Mock && c.Frames == 0 }

// parseMixed returns the arguments, and lets flags stand after them too.
func parseMixed(flags *flag.FlagSet, args []string) (plain []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, err
		}
		if flags.NArg() == 0 {
			return plain, nil
		}
		plain, args = append(plain, flags.Arg(0)), flags.Args()[1:]
	}
}

func (c *Config) check(wantArgs []string) error {
	switch {
	case c.Renderer != G3N && c.Renderer != Mock:
		return fmt.Errorf("unknown -renderer %q: want %s or %s", c.Renderer, G3N, Mock)
	case len(c.Args) < len(wantArgs):
		return fmt.Errorf("missing argument %s", wantArgs[len(c.Args)])
	case len(c.Args) > len(wantArgs):
		return fmt.Errorf("unexpected argument %q", c.Args[len(wantArgs)])
	case c.Still && c.Frames == 0:
		return errors.New("-still needs -frames, to know which frame is the last")
	case c.Screenshot != "":
		return checkScreenshotPath(c.Screenshot)
	}
	return nil
}

// checkScreenshotPath catches a mistyped path before a long run, not after it.
func checkScreenshotPath(path string) error {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return fmt.Errorf("-screenshot %s is a folder: give the name of a file", path)
	}
	dir := filepath.Dir(path)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("-screenshot %s: there is no folder %s", path, dir)
	}
	return nil
}
