//go:build !js

// Package browser drives headless Chromium in tests.
//
//	tab := browser.Open(t)
//	tab.Visit(browser.Serve(t, browser.Site(t, "", "build", "./testdata/game")))
//	tab.KeyDown("KeyW")
//	tab.Await(`window.moved`)
//
// Its tests have the build tag "browser", and `make browser` runs them. They lie in packages
// that no program imports, since `go mod tidy` fetches what the tests of an imported one need.
package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// patience is how long one step may take. It is for a machine under load: a test that passes never waits it out.
const patience = 3 * time.Minute

// Tab is the tab of a browser of its own. A step that fails ends the test.
type Tab struct {
	tb  testing.TB
	ctx context.Context

	mu      sync.Mutex
	console strings.Builder
	faults  []string
}

// find returns the browser that ORRERY_BROWSER names, or else one on PATH. Without one it
// skips the test, or fails it if ORRERY_REQUIRE_BROWSER is 1.
func find(tb testing.TB) string {
	tb.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable"}
	if name := os.Getenv("ORRERY_BROWSER"); name != "" {
		names = []string{name}
	}
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	end := tb.Skipf
	if os.Getenv("ORRERY_REQUIRE_BROWSER") == "1" {
		end = tb.Fatalf
	}
	end("found no browser as %s; install Chromium, or set ORRERY_BROWSER to its path", strings.Join(names, " or "))
	return ""
}

// Open starts a browser with an empty profile and a page of 800 by 600 points, until the test
// ends. A flag is such as "disable-webgl2". The console of a test that fails is logged.
func Open(tb testing.TB, flags ...string) *Tab {
	tb.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(find(tb)), chromedp.DisableGPU)
	for _, flag := range append(flags, "disable-quic", "disable-component-update", "disable-gpu-watchdog") {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	tb.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	tb.Cleanup(closeTab)
	require.NoError(tb, chromedp.Do(ctx), "starting the browser")

	t := &Tab{tb: tb, ctx: ctx}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil { // The tab has closed.
				return
			}
			t.mu.Lock()
			t.console.WriteString(message.Text + "\n")
			if isFault(message) {
				t.faults = append(t.faults, fmt.Sprintf("%s (%s:%d)", message.Text, message.URL, message.Line+1))
			}
			t.mu.Unlock()
		}
	}()
	tb.Cleanup(func() {
		if tb.Failed() {
			tb.Logf("the browser's console:\n%s", t.Console())
		}
	})
	t.Resize(800, 600, 1)
	return t
}

// Console returns all that the tab has logged and thrown, which has a program's output.
func (t *Tab) Console() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.console.String()
}

// Faults returns the exceptions, errors and warnings of the console. Requests that failed are not
// among them: the browser logs each, even one that the page expects to be refused.
func (t *Tab) Faults() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.faults)
}

func isFault(message chromedp.ConsoleMessage) bool {
	return message.IsException() || message.Source != "network" && (message.Type == "error" || message.Type == "warning")
}

// Run runs an action of chromedp.
func Run[T any](t *Tab, action chromedp.Action[T]) T {
	t.tb.Helper()
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	require.NoError(t.tb, err)
	return result
}

// Params is the parameters of a command of the DevTools protocol.
type Params = map[string]any

// Send sends any command of the DevTools protocol, such as "Input.insertText", and returns its result.
func (t *Tab) Send(method string, params Params) Params {
	t.tb.Helper()
	return Run(t, func(ctx context.Context, _ *chromedp.Target) (Params, error) {
		return chromedp.Call(ctx, cdp.Command[Params, Params]{Method: method}, params)
	})
}

// Visit loads a page, and gives it the focus, which starts in the address bar.
func (t *Tab) Visit(url string) {
	t.tb.Helper()
	Run(t, chromedp.Navigate(url))
	t.Send("Page.bringToFront", nil)
}

// Reload loads the page again.
func (t *Tab) Reload() {
	t.tb.Helper()
	Run(t, chromedp.Reload())
}

// Eval returns the value of a JavaScript expression, or of the promise that it makes, by way
// of JSON. Unlike a click or a key, it does not count as the user's consent to anything.
func Eval[T any](t *Tab, expression string) (value T) {
	t.tb.Helper()
	text := Run(t, chromedp.Evaluate[string](
		"(async () => JSON.stringify(await ("+expression+") ?? null))()", chromedp.EvalAwaitPromise))
	require.NoError(t.tb, json.Unmarshal([]byte(text), &value), expression)
	return value
}

// Do runs JavaScript statements, which may await.
func (t *Tab) Do(statements string) {
	t.tb.Helper()
	Eval[*struct{}](t, "(async () => {"+statements+"})()")
}

// Await waits until a JavaScript expression is truthy.
func (t *Tab) Await(expression string) {
	t.tb.Helper()
	t.Until(expression, func() bool { return Eval[bool](t, "!!("+expression+")") })
}

// Until waits until done reports true. what names that in the failure.
func (t *Tab) Until(what string, done func() bool) {
	t.tb.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		require.True(t.tb, time.Now().Before(deadline), "waited %v for: %s", patience, what)
	}
}
