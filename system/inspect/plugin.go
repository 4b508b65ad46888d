package inspect

import (
	"fmt"
	"io"
	"os"

	"github.com/orrery-ecs/orrery/internal/core/bridge"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// Option configures [Plugin].
type Option func(*settings)

type settings struct {
	address string
	output  io.Writer

	features func(*world.World) []serve.Feature
	limits   serve.Limits
}

// WithAddress sets the "host:port" to listen on. The default is "127.0.0.1:7117". With no host
// it is 127.0.0.1, and port 0 is any that is free. Another host, such as "0.0.0.0", lets other
// machines connect, with nothing encrypted.
func WithAddress(address string) Option { return func(s *settings) { s.address = address } }

// WithOutput has the address to open printed to out, in place of standard error. Nil prints nothing.
func WithOutput(out io.Writer) Option { return func(s *settings) { s.output = out } }

// Plugin serves the inspector until the world closes, and prints the address to open. It fails to
// mount if it cannot listen, as when the port is in use, or in a browser.
func Plugin(opts ...Option) world.Plugin {
	s := settings{address: "127.0.0.1:7117", output: os.Stderr, features: features, limits: serve.DefaultLimits()}
	for _, opt := range opts {
		opt(&s)
	}
	return world.Plugin{Name: "inspect", Settings: s.address, Mount: s.mount}
}

// URL returns the address to open, with its secret, or "" if w has no inspector.
func URL(w *world.World) string {
	server, err := world.Service[*serve.Server](w)
	if err != nil {
		return ""
	}
	return server.URL()
}

func (s settings) mount(w *world.World) error {
	server, err := serve.Start(serve.Config{Address: s.address, Features: s.features(w), Page: pageFiles(), Limits: s.limits})
	if err != nil {
		return err
	}
	w.Cleanup(server.Close)
	if err := world.Provide(w, server); err != nil {
		return err
	}
	bridge.Of(w).AfterUpdate(server.AfterFrame)
	w.Cleanup(func() { bridge.Of(w).AfterUpdate(nil) })
	if s.output != nil {
		fmt.Fprintln(s.output, "inspector:", server.URL())
	}
	return nil
}
