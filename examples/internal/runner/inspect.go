//go:build !js

package runner

import (
	"flag"
	"fmt"

	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/world"
)

func (c *Config) declareInspect(flags *flag.FlagSet) {
	flags.StringVar(&c.Inspect, "inspect", "", "serve the inspector at `ADDR`, such as :7117, and print the address to open")
}

// inspect mounts the inspector, if the command line asks for it.
func (s *session) inspect(w *world.World) error {
	if s.config.Inspect == "" {
		return nil
	}
	if err := w.Use(inspect.Plugin(inspect.WithAddress(s.config.Inspect), inspect.WithOutput(nil))); err != nil {
		return fmt.Errorf("-inspect: %w", err)
	}
	s.say("open the inspector at " + inspect.URL(w))
	return nil
}
