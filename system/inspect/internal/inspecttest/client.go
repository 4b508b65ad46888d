// Package inspecttest makes requests of a world's inspector, over HTTP, from the goroutine of a test.
package inspecttest

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/orrery-ecs/orrery/system/inspect"
	"github.com/orrery-ecs/orrery/system/inspect/internal/serve"
	"github.com/orrery-ecs/orrery/world"
)

// Client asks one world. A request is answered with the world at rest and plays no frame, so
// the test decides when time passes.
type Client struct {
	// Base is "http://host:port".
	Base, Secret string
	Server       *serve.Server

	t    testing.TB
	http *http.Client
}

// Reply is what the server sent.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	// Error and Field are those of a refusal.
	Error, Field string
}

// Mount mounts the inspector on a free port. The world is closed when the test ends.
func Mount(t testing.TB, w *world.World, opts ...inspect.Option) *Client {
	t.Helper()
	opts = append([]inspect.Option{inspect.WithAddress("127.0.0.1:0"), inspect.WithOutput(nil)}, opts...)
	if err := w.Use(inspect.Plugin(opts...)); err != nil {
		t.Fatal(err)
	}
	c := &Client{t: t, http: &http.Client{Transport: &http.Transport{}}}
	c.Base, c.Secret, _ = strings.Cut(inspect.URL(w), "/#")
	c.Server, _ = world.Service[*serve.Server](w) // the plugin provides it
	t.Cleanup(func() {
		c.http.CloseIdleConnections()
		_ = w.Close() // its errors have been reported
	})
	return c
}

// Do makes a request, and answers it without a frame. body is JSON, or "".
func (c *Client) Do(method, path, body string) Reply {
	c.t.Helper()
	return c.During(c.Server.AfterFrame, method, path, body)
}

// During makes a request, and calls step, such as a frame, whenever that is waiting for the game.
func (c *Client) During(step func(), method, path, body string) Reply {
	c.t.Helper()
	var reply Reply
	done := make(chan error, 1)
	go func() {
		var err error
		reply, err = c.Send(method, path, body)
		done <- err
	}()
	for {
		select {
		case err := <-done:
			if err != nil {
				c.t.Fatalf("%s %s: %v", method, path, err)
			}
			return reply
		case <-time.After(100 * time.Microsecond):
			if c.Server.Waiting() > 0 {
				step()
			}
		}
	}
}

// OK is Do for a request that must succeed. It decodes the answer into what into points at, unless that is nil.
func (c *Client) OK(method, path, body string, into any) {
	c.t.Helper()
	reply := c.Do(method, path, body)
	if reply.Status != http.StatusOK {
		c.t.Fatalf("%s %s: %d %s", method, path, reply.Status, reply.Body)
	}
	if into == nil {
		return
	}
	if err := json.Unmarshal(reply.Body, into); err != nil {
		c.t.Fatalf("%s %s: %v in %s", method, path, err, reply.Body)
	}
}

// Get returns the answer to a GET that must succeed.
func Get[T any](c *Client, path string) (answer T) {
	c.t.Helper()
	c.OK(http.MethodGet, path, "", &answer)
	return answer
}

// Send makes a request that somebody else must have the game answer. It is safe from any goroutine.
func (c *Client) Send(method, path, body string) (reply Reply, err error) {
	err = c.send(&reply, method, path, body)
	return reply, err
}

func (c *Client) send(reply *Reply, method, path, body string) error {
	request, err := http.NewRequest(method, c.Base+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.Secret)
	response, err := c.http.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	reply.Status, reply.Header = response.StatusCode, response.Header
	if reply.Body, err = io.ReadAll(response.Body); err != nil || reply.Status == http.StatusOK {
		return err
	}
	var refusal serve.Error
	err = json.Unmarshal(reply.Body, &refusal)
	reply.Error, reply.Field = refusal.Message, refusal.Field
	return err
}
