// Package peer fetches three.js, and opens a page in headless Chromium.
package peer

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/chromedp/chromedp"
)

// ThreeVersion is the version of three.js that Orrery is compared with.
const ThreeVersion = "0.188.0"

// FetchThree puts three.js in dir/node_modules/three.
func FetchThree(ctx context.Context, dir string) error {
	install := exec.CommandContext(ctx, "npm", "install", "--prefix", dir, "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "three@"+ThreeVersion)
	if _, err := Output(install); err != nil {
		return fmt.Errorf("fetching three.js, which needs Node.js and npm: %w", err)
	}
	return nil
}

// Output runs a command. Its error holds what the command complained of.
func Output(cmd *exec.Cmd) (string, error) {
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

// Open starts a browser that shows an address. It must be closed, also after an error.
func Open(ctx context.Context, address string) (tab context.Context, closeAll func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-gpu-watchdog", true))
	if path := os.Getenv("ORRERY_BROWSER"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(ctx, options...)
	tab, closeTab := chromedp.NewContext(ctx)
	if _, err = chromedp.Run(tab, chromedp.Navigate(address)); err != nil {
		err = fmt.Errorf("starting Chromium, which must be on the PATH or in ORRERY_BROWSER: %w", err)
	}
	return tab, func() { closeTab(); closeBrowser() }, err
}

// Eval returns the value of an expression, or of the promise that it gives.
func Eval[T any](tab context.Context, expression string) (T, error) {
	return chromedp.Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}
