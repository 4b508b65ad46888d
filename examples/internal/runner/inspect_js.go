package runner

import (
	"flag"

	"github.com/orrery-ecs/orrery/world"
)

// A page cannot listen on a port, and net/http would add megabytes to it. So it has no -inspect.

func (*Config) declareInspect(*flag.FlagSet) {}

func (*session) inspect(*world.World) error { return nil }
