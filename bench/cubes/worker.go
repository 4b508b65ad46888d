package main

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"

	"github.com/orrery-ecs/orrery/adapters/g3n"
)

// workerVariable is set in the environment of a contender's process.
const workerVariable = "ORRERY_CUBES_WORKER"

// contender is a scene in an open window.
type contender interface {
	frame() error
	picture() (*image.RGBA, error)
}

// request asks a worker for a turn of at least this length, or for a picture.
type request struct {
	Turn    time.Duration
	Picture bool
}

type reply struct {
	// Each is the turn's mean time for doing the job once.
	Each    time.Duration
	Picture *image.RGBA

	Failure     string
	Unavailable bool
}

// unavailableError is a worker's g3n.ErrUnavailable, with its message.
type unavailableError struct{ error }

func (unavailableError) Unwrap() error { return g3n.ErrUnavailable }

// worker is the process of one contender. It is idle between requests.
type worker struct {
	process  *exec.Cmd
	input    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
}

// withWorkers starts a worker for each job, calls use, and waits for them to end.
func withWorkers(jobs [2]job, use func([2]*worker) error) (err error) {
	var workers [2]*worker
	for i, j := range jobs {
		w, fault := startWorker(j)
		if fault != nil {
			return fault
		}
		defer func() { err = errors.Join(err, w.input.Close(), w.process.Wait()) }()
		if _, err = ask(w, j); err != nil {
			return err
		}
		workers[i] = w
	}
	return use(workers)
}

func startWorker(j job) (*worker, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	process := exec.Command(cmp.Or(j.program, self))
	process.Env = append(append(os.Environ(), workerVariable+"=1"), j.Driver.environment()...)
	process.Stderr = os.Stderr
	input, inputErr := process.StdinPipe()
	output, outputErr := process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, err
	}
	return &worker{process, input, gob.NewEncoder(input), gob.NewDecoder(output)}, process.Start()
}

// ask sends a worker its job, or after that a request.
func ask[M job | request](w *worker, message M) (r reply, err error) {
	if err = w.requests.Encode(message); err == nil {
		err = w.replies.Decode(&r)
	}
	switch {
	case err != nil:
		return r, fmt.Errorf("a contender's process does not answer: %w", err)
	case r.Unavailable:
		return r, unavailableError{errors.New(r.Failure)}
	case r.Failure != "":
		return r, errors.New(r.Failure)
	}
	return r, nil
}

// serveIfWorker returns only in a process that is no worker.
func serveIfWorker() {
	if os.Getenv(workerVariable) == "" {
		return
	}
	replies := gob.NewEncoder(os.Stdout)
	if err := serve(gob.NewDecoder(os.Stdin), replies); !errors.Is(err, io.EOF) {
		// If this fails too, the one who asked has gone.
		_ = replies.Encode(reply{Failure: err.Error(), Unavailable: errors.Is(err, g3n.ErrUnavailable)})
	}
	os.Exit(0)
}

func serve(requests *gob.Decoder, replies *gob.Encoder) error {
	var j job
	if err := requests.Decode(&j); err != nil {
		return err
	}
	c, once, err := j.open()
	if err == nil {
		err = c.frame() // compiles the shaders and uploads the meshes
	}
	runtime.GC()
	for r := (reply{}); err == nil; {
		var next request
		if err = replies.Encode(r); err != nil {
			break
		}
		if err = requests.Decode(&next); err != nil {
			break
		}
		if r = (reply{}); next.Picture {
			r.Picture, err = c.picture()
		} else {
			r.Each, err = takeTurn(once, next.Turn)
		}
	}
	return err
}

// trial does a job once, and returns the time that counts.
type trial func() (time.Duration, error)

func (j job) open() (c contender, once trial, err error) {
	once = func() (time.Duration, error) {
		start := time.Now()
		err := c.frame()
		return time.Since(start), err
	}
	if j.Plain {
		c, err = openPlain(j.Scene, j.Driver)
		return c, once, err
	}
	o, err := openStack(j.Scene)
	if j.Destroy {
		once = o.destroy
	}
	return o, once, err
}
