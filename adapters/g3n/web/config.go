package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

const usage = `Usage: web [flags] [package [-- arguments]]

Builds a main package, "." by default, for the browser, and serves it on localhost.
With -o, it writes a folder that any static host can serve instead. The program
finds the arguments in os.Args.

`

// config is the command line.
type config struct {
	output, folder string
	port           int
	title, tags    string
	ldflags        string
	pkg            string
	args           []string
}

// parse reads the command line. On -h it writes to help and returns flag.ErrHelp.
func parse(args []string, help io.Writer) (config, error) {
	c := config{pkg: "."}
	if end := slices.Index(args, "--"); end >= 0 {
		args, c.args = args[:end], args[end+1:]
	}
	flags := flag.NewFlagSet("web", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&c.output, "o", "", "write the page and the program to `FOLDER`, and exit")
	flags.StringVar(&c.folder, "serve", "", "build nothing, and serve `FOLDER`, but for its hidden files")
	flags.IntVar(&c.port, "port", 8080, "serve on port `N` of localhost; 0 takes a free one")
	flags.StringVar(&c.title, "title", "", "call the page `TEXT` until the program sets a title (default: the program's name)")
	flags.StringVar(&c.tags, "tags", "", "pass this `LIST` of build tags to go build")
	flags.StringVar(&c.ldflags, "ldflags", "", "pass these `FLAGS` to the linker")

	packages, err := parseMixed(flags, args)
	if errors.Is(err, flag.ErrHelp) {
		fmt.Fprint(help, usage)
		flags.SetOutput(help)
		flags.PrintDefaults()
	}
	if err != nil {
		return c, err
	}
	if len(packages) > 0 {
		c.pkg = packages[0]
	}
	given := map[string]bool{}
	flags.Visit(func(f *flag.Flag) { given[f.Name] = true })
	describesBuild := len(packages)+len(c.args) > 0 || given["o"] || given["title"] || given["tags"] || given["ldflags"]

	switch {
	case len(packages) > 1:
		err = fmt.Errorf("name one package, not %s; the program's own arguments go after --", strings.Join(packages, " and "))
	case given["o"] && c.output == "", given["serve"] && c.folder == "":
		err = errors.New("the folder's name is empty")
	case given["serve"] && describesBuild:
		err = errors.New("-serve builds nothing, so only -port can go with it")
	case given["o"] && given["port"]:
		err = errors.New("-o serves nothing, so -port cannot go with it; serve the folder afterwards with -serve")
	case c.port < 0 || c.port > 65535:
		err = fmt.Errorf("-port is %d, and must be from 0 to 65535", c.port)
	}
	return c, err
}

// parseMixed returns what is not a flag, and lets flags stand after it too.
func parseMixed(flags *flag.FlagSet, args []string) (plain []string, err error) {
	for {
		if err := flags.Parse(args); err != nil || flags.NArg() == 0 {
			return plain, err
		}
		plain, args = append(plain, flags.Arg(0)), flags.Args()[1:]
	}
}
