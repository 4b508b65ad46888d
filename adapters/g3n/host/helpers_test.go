//go:build cgo && linux

package host_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/g3n/engine/geometry"
	"github.com/g3n/engine/graphic"
	"github.com/g3n/engine/gui"
	"github.com/g3n/engine/material"
	"github.com/g3n/engine/math32"
	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n/host"
	"github.com/orrery-ecs/orrery/renderer"
)

const title = "orrery-host-test"

// alone reports whether this process is the test's own, on a display of its own with this many
// dots to an inch. If not, it runs the test in one: g3n has one window in a process, and that
// would take the focus from the tests of other packages.
func alone(t *testing.T, dpi int) bool {
	t.Helper()
	const marker = "ORRERY_OWN_DISPLAY"
	if os.Getenv(marker) != "" {
		run(t, "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", fmt.Sprint("Xft.dpi: ", dpi))
		return true
	}
	for _, program := range []string{"xvfb-run", "xprop", "xdotool"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv(marker, "1")
	run(t, "xvfb-run", "-n", fmt.Sprint(1000+os.Getpid()%10_000), "-a", "-s", "-screen 0 1280x1024x24 -noreset",
		os.Args[0], "-test.run=^"+regexp.QuoteMeta(t.Name())+"$")
	return false
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), program, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
	return strings.TrimSpace(string(output))
}

// subject is a renderer of 320 by 240 points, whose camera shows 40 of them to a unit.
type subject struct {
	*host.Renderer
	t *testing.T
}

func open(t *testing.T, opts ...host.Option) subject {
	t.Helper()
	r, err := host.Open(title, 320, 240, opts...)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return prepare(t, r)
}

func prepare(t *testing.T, r *host.Renderer) subject {
	t.Helper()
	require.NoError(t, r.SetCamera(renderer.Camera{Projection: renderer.Orthographic, Position: mgl64.Vec3{0, 0, 10}, Height: 6}))
	r.SetClearColor(renderer.Color{R: 1, G: 1, B: 1})
	return subject{r, t}
}

var (
	red    = color.RGBA{R: 255, A: 255}
	green  = color.RGBA{G: 255, A: 255}
	blue   = color.RGBA{B: 255, A: 255}
	yellow = color.RGBA{R: 255, G: 255, A: 255}
	white  = color.RGBA{255, 255, 255, 255}
)

func ours(c color.RGBA) renderer.Color {
	return renderer.Color{R: float32(c.R) / 255, G: float32(c.G) / 255, B: float32(c.B) / 255}
}

func theirs(c color.RGBA) *math32.Color { return (*math32.Color)(new(ours(c))) }

// mesh adds an unlit unit cube of the world's.
func (s subject) mesh(c color.RGBA, transparency, x, z float64) {
	s.t.Helper()
	h, err := s.CreateMesh(renderer.MeshSpec{Material: renderer.Material{Color: ours(c), Unlit: true, Transparency: transparency}})
	require.NoError(s.t, err)
	s.SetMeshPosition(h, mgl64.Vec3{x, 0, z})
}

// cube returns an unlit unit cube of g3n's.
func cube(c color.RGBA, x, z float32) *graphic.Mesh {
	paint := material.NewStandard(theirs(c))
	paint.SetUseLights(material.UseLightNone)
	mesh := graphic.NewMesh(geometry.NewCube(1), paint)
	mesh.SetPosition(x, 0, z)
	return mesh
}

// panel covers 100 by 50 of g3n's units at the top left.
func panel(c color.RGBA) *gui.Panel {
	p := gui.NewPanel(100, 50)
	p.SetColor(theirs(c))
	return p
}

func (s subject) picture() *image.RGBA {
	s.t.Helper()
	img, err := s.Screenshot()
	require.NoError(s.t, err)
	return img
}

// at returns the colour that shows at x on the world's X axis.
func (s subject) at(x float64) color.RGBA {
	s.t.Helper()
	img := s.picture()
	width, _ := s.Size()
	point, _ := s.WorldToScreen(mgl64.Vec3{x, 0, 0})
	point = point.Mul(float64(img.Rect.Dx()) / float64(width))
	return img.RGBAAt(int(point.X()), int(point.Y()))
}

func (s subject) xdotool(commands string) {
	s.t.Helper()
	id := run(s.t, "xdotool", "search", "--sync", "--onlyvisible", "--name", title)
	run(s.t, "xdotool", strings.Fields("windowfocus --sync "+id+" "+strings.ReplaceAll(commands, "WINDOW", id))...)
}

// until plays frames, and returns their input, up to the first after which done says yes.
func (s subject) until(done func([]renderer.Event) bool) (events []renderer.Event) {
	s.t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(time.Millisecond) {
		events = s.Poll(events)
		require.NoError(s.t, s.Draw())
		if done(events) {
			return events
		}
		require.True(s.t, time.Now().Before(deadline), "got only %v", events)
	}
}
