package save

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"sync"
	"syscall"
	"syscall/js"
)

// keyPrefix and a slot's path are its key, whose value is the file in base64. Players' saves depend on both.
const keyPrefix = "orrery:"

// A page has no files, unless it brings a file system of its own, as Node.js does.
func init() {
	if _, err := os.Stat("/"); !errors.Is(err, syscall.ENOSYS) {
		return
	}
	medium = localStorage{}
	if _, err := os.UserConfigDir(); err != nil {
		_ = os.Setenv("HOME", "/home") // It fails only on a bad name.
	}
}

// localStorage is the browser's storage for a site. It is chosen over IndexedDB since a
// write is over when it returns, so that a save on leaving the page is kept.
type localStorage struct{}

// use runs job on the site's Storage, and returns what the browser throws.
func (localStorage) use(op, name string, job func(items js.Value) error) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case js.Error:
			err = refusal(cause.Get("name").String())
		default:
			panic(cause)
		}
		if err != nil {
			err = &os.PathError{Op: op, Path: name, Err: err}
		}
	}()
	// Merely looking may throw, which only a call passes on to Go.
	items := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage")
	if !items.Truthy() {
		return refusal("no localStorage")
	}
	return job(items)
}

// refusal is the name of what the browser threw.
type refusal string

func (r refusal) full() bool { return r == "QuotaExceededError" }

func (r refusal) Error() string {
	if r.full() {
		return "the browser's storage for this site is full; delete a slot, or save less"
	}
	return fmt.Sprintf("the browser refuses storage to this page (%s); allow the site to store data", string(r))
}

func (r refusal) Unwrap() error {
	if r.full() {
		return syscall.ENOSPC
	}
	return os.ErrPermission
}

func (l localStorage) makeFolder(dir string) (string, error) {
	return absolute(dir), l.use("mkdir", dir, func(js.Value) error {
		if dir == "" {
			return syscall.ENOENT
		}
		return nil
	})
}

// absolute takes the page's folder for the working directory, so that the games of one site keep apart.
func absolute(dir string) string {
	if location := js.Global().Get("location"); location.Truthy() && !path.IsAbs(dir) {
		folder := location.Get("pathname").String() // a host may serve /game/ as /game
		if ext := path.Ext(folder); ext == ".html" || ext == ".htm" {
			folder = path.Dir(folder)
		}
		return path.Join("/", folder, dir)
	}
	return path.Join("/", dir)
}

func (l localStorage) replace(name string, data []byte, folder sync.Locker) error {
	return alter(folder, func() error {
		return l.use("write", name, func(items js.Value) error {
			items.Call("setItem", keyPrefix+name, base64.StdEncoding.EncodeToString(data))
			return nil
		})
	})
}

func (l localStorage) open(name string) (file io.ReadCloser, err error) {
	err = l.use("open", name, func(items js.Value) error {
		text := items.Call("getItem", keyPrefix+name)
		if text.IsNull() {
			return syscall.ENOENT
		}
		file = io.NopCloser(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text.String())))
		return nil
	})
	return file, err
}

func (l localStorage) remove(name string) error {
	return l.use("remove", name, func(items js.Value) error {
		if items.Call("getItem", keyPrefix+name).IsNull() {
			return syscall.ENOENT
		}
		items.Call("removeItem", keyPrefix+name)
		return nil
	})
}

func (l localStorage) list(dir string) (files []os.DirEntry, err error) {
	prefix := keyPrefix + strings.TrimSuffix(dir, "/") + "/"
	err = l.use("readdir", dir, func(items js.Value) error {
		for i := range items.Length() {
			if name, ok := strings.CutPrefix(items.Call("key", i).String(), prefix); ok && !strings.Contains(name, "/") {
				files = append(files, item(name))
			}
		}
		return nil
	})
	return files, err
}

// item is a file of which only the name is known.
type item string

func (i item) Name() string             { return string(i) }
func (item) IsDir() bool                { return false }
func (item) Type() os.FileMode          { return 0 }
func (item) Info() (os.FileInfo, error) { return nil, errors.ErrUnsupported }
