package main

import (
	"context"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/orrery-ecs/orrery/bench/internal/peer"
)

//go:embed three.html
var page []byte

// three is a browser that shows three.html.
type three struct {
	tab   context.Context
	close func()
}

func openThree(ctx context.Context, dir string, models fs.FS) (*three, error) {
	if err := errors.Join(peer.FetchThree(ctx, dir), os.WriteFile(filepath.Join(dir, "index.html"), page, 0o600)); err != nil {
		return nil, err
	}
	site := http.NewServeMux()
	site.Handle("/", http.FileServer(http.Dir(dir)))
	site.Handle("/models/", http.StripPrefix("/models", http.FileServerFS(models)))
	server := httptest.NewServer(site)
	tab, closeTab, err := peer.Open(ctx, server.URL)
	t := &three{tab, func() { closeTab(); server.Close() }}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// draw returns a picture that is clear around the model.
func (t *three) draw(name string, s shot) (image.Image, error) {
	arguments, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	address, err := peer.Eval[string](t.tab, fmt.Sprintf("draw(%q, %s)", (&url.URL{Path: "models/" + name}).String(), arguments))
	if err != nil {
		return nil, err
	}
	_, encoded, _ := strings.Cut(address, ",")
	return png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
}
