package serve

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rig is a server whose game is the test's goroutine.
type rig struct {
	*Server
	t *testing.T
	// pokes counts the requests to /api/poke that were carried out.
	pokes int
}

// start serves POST /api/poke and the routes given. Nothing times out, however slow the machine,
// unless adjust says so. adjust may be nil.
func start(t *testing.T, adjust func(*Config), routes ...Route) *rig {
	t.Helper()
	g := &rig{t: t}
	poke := Route{"POST /api/poke", func(*Request) (any, error) { g.pokes++; return g.pokes, nil }}
	config := Config{
		Address: ":0", Limits: DefaultLimits(), Features: []Feature{{Routes: append(routes, poke)}},
		Page: fstest.MapFS{"index.html": {Data: []byte("<p>page")}, "app.js": {}, "notes.txt": {}},
	}
	config.Limits.Transfer, config.Limits.Wait, config.Limits.Idle = time.Hour, time.Hour, time.Hour
	if adjust != nil {
		adjust(&config)
	}
	var err error
	g.Server, err = Start(config)
	require.NoError(t, err)
	t.Cleanup(g.Close)
	return g
}

func (g *rig) dial() net.Conn {
	conn, err := net.Dial("tcp", g.place.hostPort)
	require.NoError(g.t, err)
	require.NoError(g.t, conn.SetDeadline(time.Now().Add(20*time.Second)))
	g.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// send writes a request such as "POST /api/poke" on a new connection. A header such as "Host: x"
// replaces the right one, and one with no value removes it.
func (g *rig) send(line, body string, headers ...string) net.Conn {
	all := map[string]string{"Host": g.place.hostPort, "Authorization": "Bearer " + g.secret, "Content-Length": fmt.Sprint(len(body))}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ":")
		all[name] = strings.TrimSpace(value)
	}
	text := line + " HTTP/1.1\r\n"
	for name, value := range all {
		if value != "" {
			text += name + ": " + value + "\r\n"
		}
	}
	conn := g.dial()
	_, err := io.WriteString(conn, text+"\r\n"+body)
	require.NoError(g.t, err)
	return conn
}

type answer struct {
	status int
	header http.Header
	body   string
}

func (a answer) member(name string) string {
	var members map[string]string
	_ = json.Unmarshal([]byte(a.body), &members) // then there are none
	return members[name]
}

// receive returns the status 0 for a connection that ends with no answer.
func receive(conn net.Conn) answer {
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		return answer{}
	}
	body, _ := io.ReadAll(response.Body) // what is cut off fails the comparison
	return answer{response.StatusCode, response.Header, string(body)}
}

// ask sends a request, and plays frames until it is answered.
func (g *rig) ask(line, body string, headers ...string) answer {
	conn, got := g.send(line, body, headers...), make(chan answer)
	defer func() { _ = conn.Close() }()
	go func() { got <- receive(conn) }()
	for {
		select {
		case a := <-got:
			return a
		case <-time.After(time.Millisecond):
			g.AfterFrame()
		}
	}
}

func (g *rig) until(what string, holds func() bool) {
	g.t.Helper()
	require.Eventually(g.t, holds, 20*time.Second, time.Millisecond, what)
}

func (g *rig) untilWaiting(n int) {
	g.t.Helper()
	g.until("the queue has its length", func() bool { return g.Waiting() == n })
}

func (g *rig) untilConnections(n int32) {
	g.t.Helper()
	g.until("so many connections are open", func() bool { return g.connections.Load() == n })
}

func assertRefused(t *testing.T, got answer, status int, words string) {
	t.Helper()
	assert.Equal(t, status, got.status, got.body)
	assert.Contains(t, got.member("error"), words)
}
