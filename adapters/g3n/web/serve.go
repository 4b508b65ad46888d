package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// windowsAddressInUse is WSAEADDRINUSE, which package syscall does not name.
const windowsAddressInUse = syscall.Errno(10048)

// serveProgram serves from memory, so it leaves nothing behind however it ends.
func serveProgram(ctx context.Context, c config, stdout io.Writer) error {
	listener, err := listen(c.port) // before the build, which can take a minute
	if err != nil {
		return err
	}
	fmt.Fprintf(stdout, "Building %s\n", c.pkg)
	s, err := buildSite(ctx, c)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	files := http.NewServeMux()
	files.Handle("GET /{$}", serveBytes(s.page))
	files.Handle("GET /"+pageName, serveBytes(s.page))
	files.Handle("GET /"+wasmName, serveBytes(s.wasm))
	return serve(ctx, listener, files, stdout)
}

func serveBytes(data []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.Itoa(len(data)))
		_, _ = w.Write(data) // fails only if the browser has left
	}
}

func serveFolder(ctx context.Context, c config, stdout io.Writer) error {
	root, err := os.OpenRoot(c.folder)
	if err != nil {
		return fmt.Errorf("-serve needs a folder, such as one that -o wrote: %w", err)
	}
	listener, err := listen(c.port)
	if err == nil {
		err = serve(ctx, listener, http.FileServerFS(public{root.FS()}), stdout)
	}
	return errors.Join(err, root.Close())
}

// public is a folder without its hidden files, and without lists of its files. It may be a
// whole module, with .git and .env, and every user of the machine can reach the port.
type public struct{ folder fs.FS }

func (p public) Open(name string) (fs.File, error) {
	if hidden := name != "." && strings.Contains("/"+name, "/."); hidden {
		return nil, fs.ErrNotExist
	}
	if info, err := fs.Stat(p.folder, name); err == nil && info.IsDir() {
		if _, err := fs.Stat(p.folder, path.Join(name, pageName)); err != nil {
			return nil, err
		}
	}
	return p.folder.Open(name)
}

func listen(port int) (net.Listener, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, windowsAddressInUse):
		return nil, fmt.Errorf("port %d is in use; choose another with -port, or pass -port 0 for a free one", port)
	case err != nil:
		return nil, fmt.Errorf("cannot serve on port %d; choose another with -port: %w", port, err)
	}
	return listener, nil
}

func serve(ctx context.Context, listener net.Listener, files http.Handler, stdout io.Writer) error {
	server := &http.Server{
		ReadHeaderTimeout: time.Minute,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Cache-Control", "no-store") // the port serves another build next time
			files.ServeHTTP(w, r)
		}),
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	fmt.Fprintf(stdout, "Serving http://%s/ until Ctrl-C\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
