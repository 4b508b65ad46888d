package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"io"
)

const (
	pageName = "index.html"
	// The page unpacks the program itself, so it is small on a host that compresses nothing.
	wasmName = "main.wasm.gz"

	// signature marks a file as this command's, and so as one that it may replace.
	// It must stay as it is, or folders that exist could not be built again.
	signature = "written by Orrery's web command"
)

// The page holds its scripts, since a browser refuses those that come with a wrong MIME type.
var (
	//go:embed page.html
	pageHTML string
	//go:embed page.js
	pageJS string

	page = template.Must(template.New(pageName).Parse(pageHTML))
)

// site is the contents of the two files.
type site struct{ page, wasm []byte }

// manifest is what page.js is told of the program.
type manifest struct {
	File string `json:"file"`
	// Size is that of the unpacked program, which no host's compression changes.
	Size int      `json:"size"`
	Argv []string `json:"argv"`
}

func buildSite(ctx context.Context, c config) (site, error) {
	p, err := compile(ctx, c)
	if ctx.Err() != nil {
		return site{}, errors.New("interrupted")
	}
	if err != nil {
		return site{}, err
	}
	// The query keeps a cache from pairing a new page with an old program.
	version := sha256.Sum256(p.wasm)
	var html bytes.Buffer
	err = page.Execute(&html, struct {
		Title           string
		Manifest        manifest
		Support, Loader template.JS
	}{
		Title:    cmp.Or(c.title, p.name),
		Manifest: manifest{fmt.Sprintf("%s?v=%x", wasmName, version[:8]), len(p.wasm), append([]string{p.name}, c.args...)},
		Support:  template.JS(p.support),
		Loader:   template.JS(pageJS),
	})
	if err != nil {
		return site{}, err
	}
	packed, err := pack(p.wasm)
	return site{seal(html.Bytes()), packed}, err
}

func pack(wasm []byte) ([]byte, error) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Comment = signature
	_, err := w.Write(wasm)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// isPacked reports whether pack wrote all of data.
func isPacked(data []byte) bool {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil || r.Comment != signature {
		return false
	}
	_, err = io.Copy(io.Discard, r)
	return err == nil
}

// seal ends a page with its checksum, so that an edit shows.
func seal(html []byte) []byte {
	html = withUnixLines(html)
	return fmt.Appendf(html, "<!-- %s: %x -->\n", signature, sha256.Sum256(html))
}

// isSealed reports whether html is as seal left it, but for the line ends, which git may change.
func isSealed(html []byte) bool {
	html = withUnixLines(html)
	end := bytes.LastIndex(html, []byte("<!-- "+signature))
	return end >= 0 && bytes.Equal(html, seal(html[:end]))
}

// withUnixLines returns a copy.
func withUnixLines(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")) }
