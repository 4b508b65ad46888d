package canvas

import (
	"syscall/js"
	"time"
)

// A page handles no input and shows nothing until every goroutine waits. These are
// the longest that a loop keeps it from that, if the loop has no frame to wait for.
const (
	longestHiddenDraw = 15 * time.Millisecond
	longestPoll       = 100 * time.Millisecond
)

// pace lets the caller's goroutine wait for the browser.
type pace struct {
	wake  js.Func
	woken chan struct{}
	last  time.Time // when the page last had its turn
}

func (c *Canvas) startPace() {
	p := &c.pace
	p.woken, p.last = make(chan struct{}, 1), time.Now()
	p.wake = js.FuncOf(func(js.Value, []js.Value) any { p.woken <- struct{}{}; return nil })
	c.onClose(p.wake.Release)
}

// AwaitFrame waits for the next animation frame, which in a hidden tab is when that shows
// again. The caller goes on inside the browser's callback, so what it draws before it next
// waits is a part of that frame. A hidden canvas waits for no frame.
func (c *Canvas) AwaitFrame() {
	if c.hidden {
		c.breathe(longestHiddenDraw)
	} else {
		c.await("requestAnimationFrame")
	}
}

// breathe gives the page a turn, if it has had none for so long.
func (c *Canvas) breathe(longest time.Duration) {
	if time.Since(c.pace.last) > longest {
		c.await("setTimeout")
	}
}

func (c *Canvas) await(scheduler string) {
	c.window.Call(scheduler, c.pace.wake)
	<-c.pace.woken
	c.pace.last = time.Now()
}
