package serve

import (
	"context"
	"fmt"
	"net"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABodyAndItsHeadersHaveAGreatestSize(t *testing.T) {
	g := start(t, func(c *Config) { c.Limits.Body, c.Limits.Header = 100, 1000 })

	assertRefused(t, g.ask("POST /api/poke", strings.Repeat(" ", 101)), 413, "over 100 bytes")
	chunked := "65\r\n" + strings.Repeat(" ", 101) + "\r\n0\r\n\r\n"
	assertRefused(t, g.ask("POST /api/poke", chunked, "Content-Length:", "Transfer-Encoding: chunked"), 413, "over 100 bytes")
	assert.Equal(t, 431, g.ask("POST /api/poke", "", "Long: "+strings.Repeat("x", 10_000)).status)
	assert.Zero(t, g.pokes)
	assert.Equal(t, 200, g.ask("POST /api/poke", strings.Repeat(" ", 100)).status)
}

func TestAClientThatStallsIsCutOff(t *testing.T) {
	t.Parallel()
	g := start(t, func(c *Config) { c.Limits.Transfer, c.Limits.Idle = time.Second, time.Second })
	g.dial()
	g.send("GET /", "") // and then idles
	halfABody := g.send("POST /api/poke", "{", "Content-Length: 2")

	assertRefused(t, receive(halfABody), 408, "the body broke off")

	g.untilConnections(0)
	g.AfterFrame()
	assert.Zero(t, g.pokes)
}

func TestAClientThatDoesNotReadIsCutOff(t *testing.T) {
	t.Parallel()
	g := start(t, func(c *Config) { c.Limits.Transfer = time.Second }, large)
	g.send("GET /api/large", "")
	g.untilWaiting(1)

	g.AfterFrame()

	g.untilConnections(0)
}

// large gives more than a socket holds.
var large = Route{"GET /api/large", func(*Request) (any, error) { return Raw{Type: "image/png", Body: make([]byte, 32<<20)}, nil }}

func TestFramesGoOnWhileClientsStall(t *testing.T) {
	compressing := make(chan struct{})
	defer close(compressing)
	slow := Route{"GET /api/slow", func(*Request) (any, error) {
		return Later(func() (any, error) { <-compressing; return nil, nil }), nil
	}}
	g := start(t, nil, large, slow)
	g.dial()
	g.send("POST /api/poke", "{", "Content-Length: 2")
	g.send("GET /api/large", "")
	g.send("GET /api/slow", "")
	g.untilWaiting(2)

	assert.Equal(t, "1\n", g.ask("POST /api/poke", "").body)

	g.untilConnections(4)
}

func TestOnlySoManyConnectionsAreOpen(t *testing.T) {
	g := start(t, func(c *Config) { c.Limits.Connections = 2 })
	first := g.dial()
	g.dial()
	g.untilConnections(2)

	_, err := g.dial().Read(make([]byte, 1))
	assert.EqualError(t, err, "EOF")

	require.NoError(t, first.Close())
	g.untilConnections(1)
	assert.Equal(t, 200, g.ask("POST /api/poke", "").status)
}

func TestOnlySoManyRequestsWait(t *testing.T) {
	g := start(t, func(c *Config) { c.Limits.Queued, c.Limits.Frame = 2, time.Hour })
	g.send("POST /api/poke", "")
	g.send("POST /api/poke", "")
	g.untilWaiting(2)

	assertRefused(t, receive(g.send("POST /api/poke", "")), 429, "2 requests are waiting")

	g.AfterFrame()
	assert.Equal(t, 2, g.pokes)
}

func TestAFrameThatHasUsedItsTimeLeavesTheRestInOrder(t *testing.T) {
	g := start(t, func(c *Config) { c.Limits.Frame = 0 })
	var conns []net.Conn
	for i := range 3 {
		conns = append(conns, g.send("POST /api/poke", ""))
		g.untilWaiting(i + 1)
	}

	for i, want := range []string{"1\n", "2\n", "3\n"} {
		g.AfterFrame()
		assert.Equal(t, i+1, g.pokes)
		assert.Equal(t, want, receive(conns[i]).body)
	}
}

func TestARequestThatTimedOutIsNotCarriedOutLater(t *testing.T) {
	g := start(t, func(c *Config) { c.Limits.Wait = 10 * time.Millisecond })

	assertRefused(t, receive(g.send("POST /api/poke", "")), 504, "is the game stopped in a debugger, or not calling Update?")

	g.AfterFrame()
	assert.Zero(t, g.pokes)
}

func TestARequestWhoseClientHasGoneIsNotCarriedOut(t *testing.T) {
	g := start(t, nil)
	conn := g.send("POST /api/poke", "{}")
	g.untilWaiting(1)

	require.NoError(t, conn.Close())
	g.untilWaiting(0)

	g.AfterFrame()
	assert.Zero(t, g.pokes)
}

func TestARequestThatHasBegunIsAnsweredHoweverLongItTakes(t *testing.T) {
	t.Parallel()
	const limit = time.Second
	slow := Route{"GET /api/slow", func(*Request) (any, error) { time.Sleep(limit * 3 / 2); return "done", nil }}
	g := start(t, func(c *Config) { c.Limits.Transfer = limit }, slow)

	assert.Equal(t, "\"done\"\n", g.ask("GET /api/slow", "").body)
}

func TestAFrameWithNoRequestAllocatesNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(100, start(t, nil).AfterFrame))
}

func TestARequestThatHasBegunOutlastsItsWait(t *testing.T) {
	g := start(t, nil)
	wait, expire := context.WithCancel(t.Context())
	got := make(chan any)
	go func() {
		result, _ := g.queue.submit(wait, g.Limits, func() (any, error) {
			expire()
			time.Sleep(20 * time.Millisecond) // for submit to notice
			return "done", nil
		})
		got <- result
	}()
	g.untilWaiting(1)

	g.AfterFrame()

	assert.Equal(t, "done", <-got)
}

func TestWhoIsNotLetInKeepsNoConnection(t *testing.T) {
	g := start(t, nil)

	for _, header := range []string{"Authorization:", "Origin: http://other.example", "Host: other.example"} {
		assert.Contains(t, []int{401, 403}, receive(g.send("POST /api/poke", "{}", header)).status)
		g.untilConnections(0)
	}
}

func TestTheBoundsAreThoseOfTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../../docs/inspector-api.md")
	require.NoError(t, err)
	l := DefaultLimits()

	for _, words := range []string{
		fmt.Sprintf("| %d MiB; about %d KiB |", l.Body>>20, l.Header>>10),
		fmt.Sprintf("| %v s each |", l.Transfer.Seconds()),
		fmt.Sprintf("after %v idle seconds", l.Idle.Seconds()),
		fmt.Sprintf("connections | %d |", l.Connections),
		fmt.Sprintf("wait for the game | %d |", l.Queued),
		fmt.Sprintf("wait for the game | %v s |", l.Wait.Seconds()),
		fmt.Sprintf("| %d ms |", l.Frame.Milliseconds()),
	} {
		assert.True(t, strings.Contains(string(manual), words), words)
	}
}
