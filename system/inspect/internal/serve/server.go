package serve

import (
	"crypto/rand"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// Limits bounds what clients can ask of a server, and so of the game.
type Limits struct {
	// Body and Header are the bytes of one request.
	Body, Header int
	// Connections may be open, and Queued requests wait for the game, at one time.
	Connections, Queued int
	// Transfer is the time for a request to arrive, and again for its answer to leave. Wait is
	// the time for the game to get to it, and Idle that for which an unused connection stays open.
	Transfer, Wait, Idle time.Duration
	// Frame is the time after which the other requests are left for the next frame.
	Frame time.Duration
}

// DefaultLimits returns the limits that docs/inspector-api.md gives.
func DefaultLimits() Limits {
	return Limits{
		Body: 1 << 20, Header: 32 << 10,
		Connections: 64, Queued: 32,
		Transfer: 10 * time.Second, Wait: 5 * time.Second, Idle: 30 * time.Second,
		Frame: 4 * time.Millisecond,
	}
}

// Config says what a server serves, and where.
type Config struct {
	// Address is "host:port". With no host it is 127.0.0.1.
	Address  string
	Features []Feature
	// Page holds index.html and what that loads. Anybody who can connect may read it.
	Page   fs.FS
	Limits Limits
}

// Server serves one world. Its methods belong to the game's goroutine, but for [Server.Waiting].
type Server struct {
	Config
	place   place
	secret  string
	tickets *tickets
	queue   queue

	patterns    []string
	api         *http.ServeMux
	http        *http.Server
	connections atomic.Int32
	goroutines  sync.WaitGroup
	closeOnce   sync.Once
}

// Start listens, and serves until [Server.Close].
func Start(c Config) (*Server, error) {
	s := &Server{Config: c, secret: rand.Text(), api: http.NewServeMux(), queue: queue{closed: make(chan struct{})}}
	s.addRoutes()
	listener, at, err := listen(c.Address)
	if err != nil {
		return nil, err
	}
	s.place, s.tickets = at, openTickets(listener.Addr().String())
	s.http = &http.Server{
		Handler:                      http.HandlerFunc(s.handle),
		DisableGeneralOptionsHandler: true,
		MaxHeaderBytes:               c.Limits.Header,
		ReadTimeout:                  c.Limits.Transfer,
		WriteTimeout:                 c.Limits.Transfer,
		IdleTimeout:                  c.Limits.Idle,
		ConnState:                    s.countConnection,
		ErrorLog:                     slog.NewLogLogger(slog.DiscardHandler, slog.LevelError), // no client writes to the game's log
	}
	s.goroutines.Go(func() { _ = s.http.Serve(listener) }) // it ends with Close
	return s, nil
}

func (s *Server) countConnection(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		s.goroutines.Add(1)
		if int(s.connections.Add(1)) > s.Limits.Connections {
			_ = conn.Close()
		}
	case http.StateClosed:
		s.connections.Add(-1)
		s.goroutines.Done()
	}
}

// URL returns the address to open. The secret is its fragment, which a browser sends to nobody.
func (s *Server) URL() string { return "http://" + s.place.hostPort + "/#" + s.secret }

// Patterns returns those of all routes.
func (s *Server) Patterns() []string { return s.patterns }

// AfterFrame carries out the requests that are waiting, as far as [Limits].Frame allows. It never waits
// for a client. The world must be at rest.
func (s *Server) AfterFrame() { s.queue.work(s.Limits.Frame) }

// Waiting returns how many requests wait for the game. It is safe from any goroutine.
func (s *Server) Waiting() int { return int(s.queue.length.Load()) }

// Close drops the waiting requests and all connections, and waits for the server's goroutines.
func (s *Server) Close() {
	s.closeOnce.Do(func() {
		s.queue.close()
		_ = s.http.Close() // nothing is lost if a socket fails to close
		s.goroutines.Wait()
	})
}
