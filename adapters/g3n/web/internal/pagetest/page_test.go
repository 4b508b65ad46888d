//go:build browser

package pagetest

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

// The folder that the command writes for testdata/fates, and its two files.
var (
	folder     string
	page, wasm []byte
)

func TestMain(m *testing.M) {
	err := build()
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Fprintln(os.Stderr, err)
	}
	_ = os.RemoveAll(folder)
	os.Exit(code)
}

func build() (err error) {
	if folder, err = os.MkdirTemp("", "orrery-page-"); err != nil {
		return err
	}
	if out, err := exec.Command("go", "run", "../..", "-o", folder, "./testdata/fates", "--", "-name", "</script>").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	if page, err = os.ReadFile(filepath.Join(folder, "index.html")); err == nil {
		wasm, err = os.ReadFile(filepath.Join(folder, "main.wasm.gz"))
	}
	return err
}

// host serves the page at /games/fates/ and without that slash, and has program answer for the program.
func host(t *testing.T, program http.HandlerFunc) (address string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path.Clean(r.URL.Path) {
		case "/games/fates", "/games/fates/index.html", "/games/fates/index":
			_, _ = w.Write(page)
		case "/games/fates/main.wasm.gz":
			program(w, r)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/games/fates"
}

// sending answers with body, and with headers that are names and values in turn.
func sending(body []byte, headers ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(headers); i += 2 {
			w.Header().Set(headers[i], headers[i+1])
		}
		_, _ = w.Write(body)
	}
}

func visibleText(tab *browser.Tab) string {
	return browser.Eval[string](tab, "document.body.innerText")
}

func awaitMessage(tab *browser.Tab) string {
	tab.Await(`!document.getElementById("message").hidden`)
	return visibleText(tab)
}

func awaitStart(t *testing.T, tab *browser.Tab) {
	t.Helper()
	tab.Await(`document.getElementById("loading").hidden`)
	require.Empty(t, visibleText(tab))
	require.Equal(t, "fates|-name|</script>", browser.Eval[string](tab, "window.commandLine"))
}

func TestTheProgramStartsOnAnyHost(t *testing.T) {
	var twice bytes.Buffer
	packer := gzip.NewWriter(&twice)
	_, _ = packer.Write(wasm)
	require.NoError(t, packer.Close())
	tab := browser.Open(t)

	for _, c := range []struct {
		name, suffix string
		program      http.HandlerFunc
	}{
		{"with a wrong type", "/", sending(wasm, "Content-Type", "text/plain", "X-Content-Type-Options", "nosniff")},
		{"that has the browser unpack it", "/index.html", sending(wasm, "Content-Encoding", "gzip")},
		{"that packs it again", "/?from=a/b#c", sending(twice.Bytes(), "Content-Encoding", "gzip")},
		{"that drops the slash", "", sending(wasm)},
		{"that drops the extension", "/index", sending(wasm)},
	} {
		t.Log("a host", c.name)
		tab.Visit(host(t, c.program) + c.suffix)

		awaitStart(t, tab)
	}
}

func TestTheBarFollowsTheDownloadAndTheCanvasFillsTheWindow(t *testing.T) {
	held := make(chan struct{})
	release := sync.OnceFunc(func() { close(held) })
	defer release()
	tab := browser.Open(t)
	tab.Visit(host(t, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = w.Write(wasm[:len(wasm)/2])
		<-held
		_, _ = w.Write(wasm[len(wasm)/2:])
	}) + "/")

	tab.Await(`document.querySelector("progress").position > 0.25`)
	tab.Screenshot()
	assert.Less(t, browser.Eval[float64](tab, `document.querySelector("progress").position`), 0.75)
	assert.Contains(t, visibleText(tab), "fates")
	release()

	awaitStart(t, tab)
	tab.Resize(500, 700, 2)
	assert.Equal(t, []int{500, 700}, browser.Eval[[]int](tab, "[orrery.clientWidth, orrery.clientHeight]"))
	assert.Equal(t, "orrery", browser.Eval[string](tab, "document.activeElement.id"))
}

func TestThePageSaysWhyTheProgramDidNotLoad(t *testing.T) {
	tab := browser.Open(t)
	for address, want := range map[string]string{
		host(t, http.NotFound) + "/":               "/games/fates/main.wasm.gz: the server answered 404",
		host(t, sending(page)) + "/":               "the server sent something that is not the program",
		host(t, sending(nil)) + "/":                "the server sent something that is not the program",
		host(t, sending(wasm[:len(wasm)/2])) + "/": "the download is cut short or damaged",
		host(t, sending([]byte("\x00asm"))) + "/":  "of another build than this page",
		"file://" + folder + "/index.html":         "only from a web server",
	} {
		tab.Visit(address)

		text := awaitMessage(tab)

		assert.Contains(t, text, "The program could not be loaded")
		assert.Contains(t, text, want)
	}
}

func TestThePageSaysThatWebGL2IsMissing(t *testing.T) {
	tab := browser.Open(t, "disable-webgl2")

	tab.Visit(host(t, sending(wasm)) + "/")

	assert.Contains(t, awaitMessage(tab), "This program needs WebGL 2")
}

func TestThePageSaysHowTheProgramEnded(t *testing.T) {
	tab := browser.Open(t)
	address := host(t, sending(wasm)) + "/"
	for _, c := range []struct {
		fate  string
		wants []string
	}{
		{"return", []string{"The program has ended"}},
		{"exit", []string{"The program has failed", "exit code 3", "<img src=x> é, with no end of line"}},
		{"flood", []string{"exit code 1", "last words"}},
		{"overflow", []string{"The program has crashed", "call stack"}},
		{"panic", []string{"The program has crashed", "panic: <b>no</b> fuel", "fates/main.go"}},
	} {
		tab.Visit(address)
		awaitStart(t, tab)

		tab.Do(fmt.Sprintf("setTimeout(meet, 0, %q)", c.fate))

		text := awaitMessage(tab)
		require.Less(t, len(text), 200_000, c.fate)
		for _, want := range c.wants {
			assert.Contains(t, text, want)
		}
		assert.NotContains(t, text, "to stdout")
		assert.NotContains(t, text, "Play on")
	}
	tab.Screenshot()
}

func TestAPanicThatTheWorldSurvivesIsShownOnce(t *testing.T) {
	tab := browser.Open(t)
	tab.Visit(host(t, sending(wasm)) + "/")
	awaitStart(t, tab)

	tab.Do(`meet("panic in a system")`)
	assert.Contains(t, awaitMessage(tab), "panic in OnUpdate: no path")
	tab.Do(`document.getElementById("dismiss").click(); meet("panic in a system"); await new Promise(done => setTimeout(done, 50))`)

	assert.Empty(t, visibleText(tab))
}
