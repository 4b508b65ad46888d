//go:build !js

package browser

import (
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// loader runs main.wasm with the arguments of the address, as in ?arg=-seed&arg=7.
const loader = `<script src="wasm_exec.js"></script>
<script>
const go = new Go();
go.argv.push(...new URLSearchParams(location.search).getAll("arg"));
go.exit = code => { window.exitCode = code; };
WebAssembly.instantiateStreaming(fetch("main.wasm"), go.importObject).then(built => go.run(built.instance));
</script>`

// Site returns a folder with a bare page, which has this HTML and runs a program. The last of
// goArgs is its package: "build", "./game", or "test", "-c", "./game". When the program
// ends, the page sets window.exitCode.
func Site(tb testing.TB, html string, goArgs ...string) (dir string) {
	tb.Helper()
	dir = tb.TempDir()
	compile(tb, filepath.Join(dir, "main.wasm"), goArgs)

	root, err := exec.CommandContext(tb.Context(), "go", "env", "GOROOT").Output()
	require.NoError(tb, err)
	glue, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	require.NoError(tb, err)
	require.NoError(tb, os.WriteFile(filepath.Join(dir, "wasm_exec.js"), glue, 0o600))
	page := `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><body>` + html + loader
	require.NoError(tb, os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o600))
	return dir
}

// compiled has the programs of earlier tests, by their arguments, since Go does not cache a link.
var compiled = struct {
	sync.Mutex
	programs map[string][]byte
}{programs: map[string][]byte{}}

func compile(tb testing.TB, file string, goArgs []string) {
	tb.Helper()
	compiled.Lock()
	defer compiled.Unlock()
	key := strings.Join(goArgs, " ")
	if program, ok := compiled.programs[key]; ok {
		require.NoError(tb, os.WriteFile(file, program, 0o600))
		return
	}
	build := exec.CommandContext(tb.Context(), "go", append([]string{goArgs[0], "-o", file}, goArgs[1:]...)...)
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(tb, err, "%s", output)
	compiled.programs[key], err = os.ReadFile(file)
	require.NoError(tb, err)
}

// Serve serves a folder on loopback until the test ends, and returns its address, which ends in a slash.
func Serve(tb testing.TB, dir string) (url string) {
	tb.Helper()
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	tb.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	return server.URL + "/"
}
