// Command likeness draws glTF models with Orrery and with three.js, under the same camera,
// sun, sky and tone mapping, and prints how far the pictures differ.
//
//	cd bench && go run ./likeness -pictures out path/to/models
//
// It takes every .glb and .gltf file in the folder and below. It needs a display, Chromium
// on the PATH or in ORRERY_BROWSER, and npm, which fetches three.js to a temporary folder.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"strings"

	"github.com/orrery-ecs/orrery/adapters/g3n"
	"github.com/orrery-ecs/orrery/bench/internal/peer"
	"github.com/orrery-ecs/orrery/internal/testkit/panorama"
	"github.com/orrery-ecs/orrery/renderer/model"
)

const target = 0.03

func main() {
	pictures := flag.String("pictures", "", "write each model's pictures to this `folder`: Orrery's, three.js's and four times their difference")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: likeness [-pictures folder] folder-of-models")
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, flag.Arg(0), *pictures)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "likeness:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, folder, pictures string) (err error) {
	if pictures != "" {
		if err := os.MkdirAll(pictures, 0o750); err != nil {
			return err
		}
	}
	models := os.DirFS(folder)
	names, err := modelsIn(models)
	if err != nil {
		return fmt.Errorf("%s: %w", folder, err)
	}
	dir, err := os.MkdirTemp("", "orrery-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	if err := os.WriteFile(filepath.Join(dir, skyName), panorama.Radiance(256, studio), 0o600); err != nil {
		return err
	}
	theirs, err := openThree(ctx, dir, models)
	if err != nil {
		return err
	}
	defer theirs.close()
	ours, err := openOrrery(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, ours.Close()) }()

	fmt.Fprintf(out, "The mean difference from three.js %s over the model's pixels, as a share of white.\n\n", peer.ThreeVersion)
	fmt.Fprint(out, "| Model | At rest, from the front | In its last animation, from behind | Target |\n|---|--:|--:|---|\n")
	for _, name := range names {
		pairs, err := drawBoth(ours, theirs, models, name)
		if err == nil && pictures != "" {
			err = writeSheet(filepath.Join(pictures, path.Base(name)+".png"), pairs)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		front, back, verdict := pairs[0].difference(), pairs[1].difference(), ""
		if max(front, back) > target {
			verdict = ", **missed**"
		}
		fmt.Fprintf(out, "| %s | %.2f%% | %.2f%% | %v%%%s |\n", path.Base(name), 100*front, 100*back, 100*target, verdict)
	}
	return nil
}

func modelsIn(files fs.FS) (names []string, err error) {
	err = fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if kind := strings.ToLower(path.Ext(name)); kind == ".glb" || kind == ".gltf" {
			names = append(names, name)
		}
		return err
	})
	if err == nil && len(names) == 0 {
		err = errors.New("it has no .glb or .gltf file")
	}
	return names, err
}

func drawBoth(ours *g3n.Renderer, theirs *three, files fs.FS, name string) (pairs [2]pair, err error) {
	m, err := model.Load(files, name)
	if err != nil {
		return pairs, err
	}
	for i := range pairs {
		var s shot
		if pairs[i].ours, s, err = drawOrrery(ours, m, i == 1); err != nil {
			return pairs, err
		}
		if pairs[i].theirs, err = theirs.draw(name, s); err != nil {
			return pairs, err
		}
	}
	return pairs, nil
}
