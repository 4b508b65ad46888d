package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// buildFolder leaves the folder as it was unless the program compiles.
func buildFolder(ctx context.Context, c config, stdout io.Writer) error {
	if err := checkFolder(c.output); err != nil {
		return err
	}
	s, err := buildSite(ctx, c)
	if err != nil {
		return err
	}
	if err := checkFolder(c.output); err != nil { // a build takes long enough for an edit
		return err
	}
	if err := os.MkdirAll(c.output, 0o755); err != nil {
		return err
	}
	if err := replace(filepath.Join(c.output, wasmName), s.wasm); err != nil {
		return err
	}
	if err := replace(filepath.Join(c.output, pageName), s.page); err != nil {
		return err
	}
	fmt.Fprintf(stdout, "Wrote %s and %s (%.1f MB) to %s\n", pageName, wasmName, float64(len(s.wasm))/1e6, c.output)
	return nil
}

// checkFolder returns an error if writing the site to dir would destroy somebody's work.
func checkFolder(dir string) error {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return fmt.Errorf("-o %s is a file; give the name of a folder", dir)
	}
	if err := checkFile(filepath.Join(dir, pageName), isSealed); err != nil {
		return err
	}
	return checkFile(filepath.Join(dir, wasmName), isPacked)
}

func checkFile(path string, isOurs func([]byte) bool) error {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if info.Mode().IsRegular() {
		if data, err := os.ReadFile(path); err != nil || isOurs(data) {
			return err
		}
	}
	return fmt.Errorf("%s was not written by this command, or has been edited since; move it away, or give -o another folder", path)
}

// replace never leaves half a file, which the next build would take for somebody else's.
func replace(path string, data []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".orrery-web-")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	// A web server often runs as another user.
	if err = errors.Join(err, file.Close(), os.Chmod(file.Name(), 0o644)); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}
