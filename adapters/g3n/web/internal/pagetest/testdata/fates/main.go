//go:build js

// Fates shows its command line to the page, and then meets the fate that the page names.
package main

import (
	"fmt"
	"os"
	"strings"
	"syscall/js"

	"github.com/orrery-ecs/orrery/system"
	"github.com/orrery-ecs/orrery/world"
)

func main() {
	fates := make(chan string, 1)
	js.Global().Set("commandLine", strings.Join(os.Args, "|"))
	js.Global().Set("meet", js.FuncOf(func(_ js.Value, args []js.Value) any { fates <- args[0].String(); return nil }))
	for fate := range fates {
		switch fate {
		case "panic":
			panic("<b>no</b> fuel")
		case "exit":
			fmt.Println("to stdout")
			fmt.Fprint(os.Stderr, "<img src=x> é, with no end of line")
			os.Exit(3)
		case "flood":
			fmt.Fprintln(os.Stderr, strings.Repeat("noise\n", 100_000)+"last words")
			os.Exit(1)
		case "overflow":
			descend()
		case "panic in a system":
			panicInASystem()
		case "return":
			return
		}
	}
}

func descend() int { return descend() + 1 }

func panicInASystem() {
	w := world.New()
	_ = w.AddSystem(system.Func("ai", func(s *system.Setup) error {
		s.On(world.Update, func(float64) { panic("no path") })
		return nil
	}))
	_ = w.Update(1.0 / 60)
}
