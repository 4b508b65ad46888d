package inspect_test

import (
	"errors"
	"net"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/system/inspect/internal/inspecttest"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

const dt = 1.0 / 60

func frameOf(t *testing.T, w *world.World) func() {
	return func() { require.NoError(t, w.Update(dt)) }
}

// probed mounts the inspector with the route POST /api/probe, which calls fn.
func probed(t *testing.T, w *world.World, fn func()) *inspecttest.Client {
	return inspecttest.Mount(t, w, inspect.WithPatience(), inspect.WithRoutes(serve.Route{
		Pattern: "POST /api/probe", Handle: func(*serve.Request) (any, error) { fn(); return nil, nil },
	}))
}

// queueProbe returns once a request is waiting for the game. Its status is 0 if it gets no answer.
func queueProbe(t *testing.T, c *inspecttest.Client) (status <-chan int) {
	answered := make(chan int, 1)
	go func() {
		reply, _ := c.Send("POST", "/api/probe", "")
		answered <- reply.Status
	}()
	require.Eventually(t, func() bool { return c.Server.Waiting() == 1 }, time.Minute, time.Millisecond)
	return answered
}

func TestItPrintsTheAddressToOpen(t *testing.T) {
	w, out := world.New(), new(strings.Builder)
	assert.Empty(t, inspect.URL(w))

	inspecttest.Mount(t, w, inspect.WithOutput(out))

	assert.Equal(t, "inspector: "+inspect.URL(w)+"\n", out.String())
	require.NoError(t, w.Close())
	assert.Empty(t, inspect.URL(w))
}

func TestTheDefaultAddressIsLoopback(t *testing.T) {
	assert.Equal(t, "127.0.0.1:7117", inspect.Plugin().Settings)
}

func TestAPortInUseIsAClearErrorAndTheGameGoesOn(t *testing.T) {
	address := strings.TrimPrefix(inspecttest.Mount(t, world.New()).Base, "http://")
	w := world.New()
	listeners := w.Stats().Listeners

	err := w.Use(inspect.Plugin(inspect.WithAddress(address)))

	assert.ErrorContains(t, err, address+" is in use, perhaps by another run of the game; stop that, or give another port")
	assert.Equal(t, listeners, w.Stats().Listeners)
	assert.NoError(t, w.Update(dt))
	assert.Equal(t, http.StatusOK, inspecttest.Mount(t, w).Do("GET", "/api", "").Status)
}

func TestTwoWorldsHaveInspectorsOfTheirOwn(t *testing.T) {
	first, second := world.New(), world.New()
	one, other := inspecttest.Mount(t, first), inspecttest.Mount(t, second)

	one.OK("POST", "/api/entities", "", nil)
	one.OK("POST", "/api/time", `{"paused":true}`, nil)
	require.NoError(t, errors.Join(first.Update(dt), second.Update(dt)))

	assert.Equal(t, []int{1, 0}, []int{first.EntityCount(), second.EntityCount()})
	assert.Zero(t, first.Elapsed())
	assert.Positive(t, second.Elapsed())
	require.NoError(t, first.Close())
	other.OK("GET", "/api/tree", "", nil)
	other.Secret = one.Secret
	assert.Equal(t, http.StatusUnauthorized, other.Do("GET", "/api/tree", "").Status)
}

func TestAPanicInARouteIsNotTheGames(t *testing.T) {
	var reported []error
	w := world.New(world.WithErrorHandler(func(err error) { reported = append(reported, err) }))
	c := probed(t, w, func() { panic("a bug") })

	reply := c.During(frameOf(t, w), "POST", "/api/probe", "")

	assert.Equal(t, http.StatusInternalServerError, reply.Status)
	assert.Contains(t, reply.Error, "a bug")
	assert.NoError(t, w.Update(dt))
	assert.Empty(t, reported)
}

func serverGoroutines() (stacks []string) {
	all := make([]byte, 1<<20)
	for stack := range strings.SplitSeq(string(all[:runtime.Stack(all, true)]), "\n\n") {
		for _, mark := range []string{"/inspect/internal/", "net/http.(*conn)", "net/http.(*connReader)", "net/http.(*Server)"} {
			if strings.Contains(stack, mark) {
				stacks = append(stacks, stack)
				break
			}
		}
	}
	return stacks
}

func TestClosingLeavesNoGoroutineAndFreesThePort(t *testing.T) {
	w, ran := world.New(), false
	c := probed(t, w, func() { ran = true })
	address := strings.TrimPrefix(c.Base, "http://")
	silent, err := net.Dial("tcp", address)
	require.NoError(t, err)
	status := queueProbe(t, c)
	require.NotEmpty(t, serverGoroutines())

	require.NoError(t, w.Close())

	assert.NotEqual(t, http.StatusOK, <-status)
	assert.False(t, ran)
	assert.EventuallyWithT(t, func(t *assert.CollectT) { assert.Empty(t, serverGoroutines()) }, 20*time.Second, time.Millisecond)
	again, err := net.Listen("tcp", address)
	require.NoError(t, err)
	assert.NoError(t, errors.Join(again.Close(), silent.Close()))
}

func TestARequestMayEndInTheWorldClosing(t *testing.T) {
	w := world.New()
	status := queueProbe(t, probed(t, w, func() { assert.NoError(t, w.Close()) }))

	require.NoError(t, w.Update(dt))

	<-status
	assert.ErrorIs(t, w.Update(dt), world.ErrClosed)
}

func TestAFrameWithNobodyConnectedAllocatesNothing(t *testing.T) {
	w := world.New()
	inspecttest.Mount(t, w)

	assert.Zero(t, testing.AllocsPerRun(100, func() { _ = w.Update(dt) }))
}
