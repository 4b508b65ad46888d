package main

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const emptyProgram = "package main\n\nfunc main() {}\n"

// enterModule makes a user's module of one file, and works in it.
func enterModule(t *testing.T, source string) {
	t.Chdir(t.TempDir())
	t.Setenv("GOWORK", "off")
	write(t, "go.mod", "module example.com/game\n\ngo 1.26\n")
	write(t, "main.go", source)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func web(t *testing.T, args ...string) (code int, output string) {
	var out strings.Builder
	return run(t.Context(), args, &out, &out), out.String()
}

func mustBuild(t *testing.T, args ...string) {
	t.Helper()
	code, output := web(t, append([]string{"-o", "site"}, args...)...)
	require.Zero(t, code, output)
}

func unpack(t *testing.T, packed string) string {
	t.Helper()
	r, err := gzip.NewReader(strings.NewReader(packed))
	require.NoError(t, err)
	wasm, err := io.ReadAll(r)
	require.NoError(t, err)
	return string(wasm)
}

// startServer returns the address that the command prints.
func startServer(t *testing.T, args ...string) string {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	var stderr strings.Builder
	code := make(chan int, 1)
	go func() {
		code <- run(ctx, append([]string{"-port", "0"}, args...), stdout, &stderr)
		_ = stdout.Close()
	}()
	t.Cleanup(func() {
		stop()
		assert.Zero(t, <-code, stderr.String())
	})
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if address := regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(lines.Text()); address != "" {
			return address
		}
	}
	require.FailNow(t, "it printed no address")
	return ""
}

func get(t *testing.T, address string) (status int, body string) {
	t.Helper()
	response, err := http.Get(address)
	require.NoError(t, err)
	data, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	return response.StatusCode, string(data)
}

func TestAFolderIsBuiltAgainAndKeepsOtherFiles(t *testing.T) {
	enterModule(t, emptyProgram)
	write(t, "site/CNAME", "mine")
	mustBuild(t)
	assert.Contains(t, read(t, "site/index.html"), "<title>game</title>")
	write(t, "site/index.html", strings.ReplaceAll(read(t, "site/index.html"), "\n", "\r\n")) // as git may
	write(t, "main.go", "package main\n\nvar version string\n\nfunc main() { println(version) }\n")

	mustBuild(t, ".", "-title", "Cats & <Dogs>", "-ldflags", "-X main.version=the-second-build")

	assert.Contains(t, read(t, "site/index.html"), "<title>Cats &amp; &lt;Dogs&gt;</title>")
	assert.True(t, strings.Contains(unpack(t, read(t, "site/main.wasm.gz")), "the-second-build"))
	assert.Equal(t, "mine", read(t, "site/CNAME"))
	files, err := os.ReadDir("site")
	require.NoError(t, err)
	assert.Len(t, files, 3)
}

func TestFilesThatItDidNotWriteAreNeverReplaced(t *testing.T) {
	enterModule(t, emptyProgram)
	mustBuild(t)
	page, wasm := read(t, "site/index.html"), read(t, "site/main.wasm.gz")
	var theirs bytes.Buffer
	require.NoError(t, gzip.NewWriter(&theirs).Close())

	for name, c := range map[string]struct{ file, text string }{
		"their page":      {pageName, "<h1>Mine</h1>"},
		"an empty page":   {pageName, ""},
		"an edited page":  {pageName, strings.Replace(page, "<title>", "<title>My ", 1)},
		"a longer page":   {pageName, page + "<p>Credits</p>"},
		"their archive":   {wasmName, theirs.String()},
		"a longer binary": {wasmName, wasm + "more"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, c.file), c.text)

		code, output := web(t, "-o", dir)

		assert.Equal(t, exitFailure, code, name)
		assert.Contains(t, output, c.file+" was not written by this command", name)
		assert.True(t, c.text == read(t, filepath.Join(dir, c.file)), name)
		files, _ := os.ReadDir(dir)
		assert.Len(t, files, 1, name)
	}
}

func TestALinkIsNotReplaced(t *testing.T) {
	enterModule(t, emptyProgram)
	if err := os.Symlink("nowhere", pageName); err != nil {
		t.Skip(err)
	}

	code, output := web(t, "-o", ".")

	assert.Equal(t, exitFailure, code)
	assert.Contains(t, output, "index.html was not written by this command")
}

func TestWhatCannotBeBuiltIsExplainedAndWritesNothing(t *testing.T) {
	enterModule(t, emptyProgram)
	write(t, "rules/rules.go", "package rules\n")
	write(t, "broken/main.go", "package main\n\nfunc main() { jump() }\n")
	write(t, "native/main_linux.go", emptyProgram)

	for pkg, wants := range map[string][]string{
		"./rules":   {"example.com/game/rules is package rules, not a main package"},
		"./broken":  {"./broken does not compile for the browser", "main.go:3:15: undefined: jump"},
		"./native":  {"GOOS=js", "build constraints exclude all Go files"},
		"./missing": {"cannot load the package ./missing"},
		"./...":     {"./... matches 3 packages"},
	} {
		code, output := web(t, "-o", "site", pkg)

		assert.Equal(t, exitFailure, code, pkg)
		for _, want := range wants {
			assert.Contains(t, output, want)
		}
		assert.NoDirExists(t, "site")
	}
}

func TestTagsReachTheBuild(t *testing.T) {
	enterModule(t, "//go:build demo\n\n"+emptyProgram)

	mustBuild(t, "-tags", "demo")

	assert.FileExists(t, "site/main.wasm.gz")
}

func TestTheTagsOfGOFLAGSReachTheBuild(t *testing.T) {
	enterModule(t, "//go:build demo\n\n"+emptyProgram)
	t.Setenv("GOFLAGS", "-tags=demo,other")

	mustBuild(t)

	assert.FileExists(t, "site/main.wasm.gz")
}

func TestAWrongCommandLineIsExplained(t *testing.T) {
	enterModule(t, emptyProgram)
	for args, want := range map[string]string{
		"-fast":            "not defined: -fast",
		"./a ./b":          "name one package, not ./a and ./b",
		"-o=":              "the folder's name is empty",
		"-o site -port 80": "-o serves nothing",
		"-serve site .":    "-serve builds nothing",
		"-port 70000":      "from 0 to 65535",
		"-o main.go":       "-o main.go is a file",
		"-serve nowhere":   "-serve needs a folder",
		"-serve main.go":   "-serve needs a folder",
	} {
		code, output := web(t, strings.Fields(args)...)

		assert.NotZero(t, code, args)
		assert.Contains(t, output, want)
	}
}

func TestAPortInUseIsNamed(t *testing.T) {
	enterModule(t, emptyProgram)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { assert.NoError(t, taken.Close()) }()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)

	code, output := web(t, "-port", port)

	assert.Equal(t, exitFailure, code)
	assert.Contains(t, output, "port "+port+" is in use; choose another with -port")
}

func TestServingAProgramShowsItAndNoneOfTheModule(t *testing.T) {
	enterModule(t, emptyProgram)
	address := startServer(t)

	_, page := get(t, address)
	_, wasm := get(t, address+wasmName+"?v=1")
	status, _ := get(t, address+"main.go")

	assert.Contains(t, page, `<canvas id="orrery"`)
	assert.True(t, strings.HasPrefix(unpack(t, wasm), "\x00asm"))
	assert.Equal(t, http.StatusNotFound, status)
	assert.NoFileExists(t, pageName)
}

func TestAFolderIsServedWithoutItsHiddenFilesOrAList(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{".env", ".git/config", "game/.token", "game/notes.txt"} {
		write(t, filepath.Join(dir, file), "private")
	}
	address := startServer(t, "-serve", dir)

	for _, path := range []string{".env", "%2Eenv", ".git/config", "game/.token", "game/", ""} {
		status, _ := get(t, address+path)
		assert.Equal(t, http.StatusNotFound, status, path)
	}
	status, _ := get(t, address+"game/notes.txt")
	assert.Equal(t, http.StatusOK, status)
}

func TestAMajorVersionIsNotTheProgramsName(t *testing.T) {
	enterModule(t, emptyProgram)
	write(t, "go.mod", "module example.com/game/v2\n\ngo 1.26\n")

	mustBuild(t)

	assert.Equal(t, "<title>game</title>", regexp.MustCompile("<title>.*</title>").FindString(read(t, "site/index.html")))
}

func TestAFolderIsServedAsItIs(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "game", pageName), "a page")

	_, page := get(t, startServer(t, "-serve", dir)+"game/")

	assert.Equal(t, "a page", page)
}
