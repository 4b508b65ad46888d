package serve

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// job is a request on its way to the game's goroutine and back.
type job struct {
	do     Later
	result any
	err    error
	done   chan struct{}
}

// queue holds the jobs that wait for a frame to end. Whoever takes a job out decides its fate, so
// one that its client has given up is never carried out.
type queue struct {
	mu     sync.Mutex
	jobs   []*job
	length atomic.Int32 // all that a frame reads while nobody asks
	closed chan struct{}
}

var errClosed = Errorf(http.StatusServiceUnavailable, "the game is closing")

// submit has the game's goroutine call do, and waits for that.
func (q *queue) submit(ctx context.Context, limits Limits, do Later) (any, error) {
	j := &job{do: do, done: make(chan struct{})}
	if !q.push(j, limits.Queued) {
		return nil, Errorf(http.StatusTooManyRequests, "%d requests are waiting for the game already", limits.Queued)
	}
	ctx, cancel := context.WithTimeout(ctx, limits.Wait)
	defer cancel()
	for expired := ctx.Done(); ; expired = nil {
		select {
		case <-j.done:
			return j.result, j.err
		case <-q.closed:
			return nil, errClosed
		case <-expired:
			if q.withdraw(j) {
				return nil, Errorf(http.StatusGatewayTimeout,
					"the game did not get to this request in %v, so it was dropped; is the game stopped in a debugger, or not calling Update?", limits.Wait)
			}
		}
	}
}

func (q *queue) push(j *job, most int) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) >= most {
		return false
	}
	q.jobs = append(q.jobs, j)
	q.length.Add(1)
	return true
}

// withdraw reports false if the job has begun.
func (q *queue) withdraw(j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	at := slices.Index(q.jobs, j)
	if at >= 0 {
		q.remove(at)
	}
	return at >= 0
}

func (q *queue) pop() *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) == 0 {
		return nil
	}
	first := q.jobs[0]
	q.remove(0)
	return first
}

func (q *queue) remove(at int) {
	q.jobs = slices.Delete(q.jobs, at, at+1)
	q.length.Add(-1)
}

// work does the jobs that are waiting now, oldest first, and begins none after budget has passed.
func (q *queue) work(budget time.Duration) {
	waiting := q.length.Load()
	if waiting == 0 {
		return
	}
	start := time.Now()
	for range waiting {
		j := q.pop()
		if j == nil {
			return
		}
		j.result, j.err = try(j.do)
		close(j.done)
		if time.Since(start) >= budget {
			return
		}
	}
}

// close drops the waiting jobs.
func (q *queue) close() {
	close(q.closed)
	for q.pop() != nil {
	}
}

// try makes a panic the client's error.
func try(do Later) (result any, err error) {
	defer func() {
		if v := recover(); v != nil {
			result, err = nil, Errorf(http.StatusInternalServerError, "the request panicked: %v", v)
		}
	}()
	return do()
}
