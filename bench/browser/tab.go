package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/orrery-ecs/orrery/bench/internal/peer"
)

// tab is a browser that shows race.html for one contender.
type tab struct {
	ctx   context.Context
	close func()
}

func openTab(ctx context.Context, address, contender string) (*tab, error) {
	ctx, closeAll, err := peer.Open(ctx, address)
	t := &tab{ctx, closeAll}
	if err == nil {
		_, err = send[struct{}](t, "Performance.enable")
	}
	if err == nil {
		_, err = peer.Eval[bool](t.ctx, fmt.Sprintf("enter(%q)", contender))
	}
	if err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// play returns the mean CPU time of some frames, in milliseconds.
func (t *tab) play(frames int) (float64, error) {
	before, errBefore := t.threadSeconds()
	sound, err := peer.Eval[bool](t.ctx, fmt.Sprintf("play(%d)", frames))
	after, errAfter := t.threadSeconds()
	if err == nil && !sound {
		err = errors.New("WebGL has reported an error")
	}
	return 1000 * (after - before) / float64(frames), errors.Join(errBefore, err, errAfter)
}

// picture returns the page as a PNG.
func (t *tab) picture() ([]byte, error) { return chromedp.Run(t.ctx, chromedp.CaptureScreenshot()) }

// threadSeconds returns the CPU time that the page's thread has had.
func (t *tab) threadSeconds() (float64, error) {
	type metric struct {
		Name  string  `json:"name"`
		Value float64 `json:"value"`
	}
	reply, err := send[struct {
		Metrics []metric `json:"metrics"`
	}](t, "Performance.getMetrics")
	for _, m := range reply.Metrics {
		if m.Name == "ThreadTime" {
			return m.Value, nil
		}
	}
	return 0, errors.Join(errors.New("the browser did not tell its thread's CPU time"), err)
}

func (t *tab) product() (string, error) {
	reply, err := send[struct {
		Product string `json:"product"`
	}](t, "Browser.getVersion")
	return reply.Product, err
}

// send sends a command of the DevTools protocol that has no parameters.
func send[Reply any](t *tab, method string) (Reply, error) {
	return chromedp.Call(t.ctx, cdp.Command[struct{}, Reply]{Method: method}, struct{}{})
}
