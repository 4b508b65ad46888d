package main

import (
	"errors"
	"image"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/orrery-ecs/orrery/adapters/g3n"
)

func TestMain(m *testing.M) {
	serveIfWorker()
	m.Run()
}

var small = scene{Cubes: 100, Width: 320, Height: 240}

func skipWithoutX11(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the drivers that are measured are Mesa's, under X11")
	}
}

func TestEveryCaseRunsAndThePicturesAreAlike(t *testing.T) {
	skipWithoutX11(t)
	var out strings.Builder
	folder := t.TempDir()

	err := run(&out, io.Discard, small, effort{rounds: 1}, folder)

	if errors.Is(err, g3n.ErrUnavailable) && os.Getenv("ORRERY_REQUIRE_DISPLAY") != "1" {
		t.Skip(err)
	}
	require.NoError(t, err)
	for _, c := range cases(small) {
		assert.Contains(t, out.String(), strings.Join([]string{c.work, c.against, string(c.contenders[0].Driver)}, " | "))
	}
	assert.NotRegexp(t, "NaN|Inf", out.String())
	assert.FileExists(t, filepath.Join(folder, "plain-320x240.png"))
}

func TestTheLevelsRunAndACommitThatIsAbsentIsSkipped(t *testing.T) {
	skipWithoutX11(t)
	var out strings.Builder

	err := hold(&out, io.Discard, levelCases(small, "0000000"), effort{rounds: 1})

	if errors.Is(err, g3n.ErrUnavailable) && os.Getenv("ORRERY_REQUIRE_DISPLAY") != "1" {
		t.Skip(err)
	}
	require.NoError(t, err)
	for _, row := range []string{"field of 1,024 spheres | 16 | llvmpipe", "1% move | no parent", "1,000 static cubes | all moving"} {
		assert.Contains(t, out.String(), row)
	}
	assert.Contains(t, out.String(), "against 0000000, llvmpipe: this checkout does not have that commit")
}

func TestTheFoxesRunAndTheTableOwnsUpToAStandIn(t *testing.T) {
	skipWithoutX11(t)
	var out strings.Builder

	err := withFoxCase(small, "", "", func(c contest) error {
		times, err := race(c.contenders, effort{rounds: 1})
		printTable(&out, []result{{c, times}})
		return errors.Join(err, c.check(c.contenders))
	})

	if errors.Is(err, g3n.ErrUnavailable) && os.Getenv("ORRERY_REQUIRE_DISPLAY") != "1" {
		t.Skip(err)
	}
	require.NoError(t, err)
	assert.Contains(t, out.String(), "2 running generated models of the Fox's size")
}

func TestWithoutADisplayItSaysWhatIsMissing(t *testing.T) {
	skipWithoutX11(t)
	t.Setenv("DISPLAY", "")

	err := run(io.Discard, io.Discard, small, effort{rounds: 1}, "")

	require.ErrorIs(t, err, g3n.ErrUnavailable)
	assert.Regexp(t, "no display|cgo", err.Error())
}

func TestOnlyARatioOverItsTargetIsMarked(t *testing.T) {
	c := tenfold("%s cubes", job{Scene: standard, Driver: llvmpipe})
	var out strings.Builder

	printTable(&out, []result{
		{c, [2]time.Duration{12 * time.Millisecond, time.Millisecond}},
		{c, [2]time.Duration{13 * time.Millisecond, time.Millisecond}},
	})

	assert.Contains(t, out.String(), "| 100,000 cubes | 10,000 | llvmpipe | 480x360, MSAA 0 | 12.00 / 1.00 | 12 | 12 |\n")
	assert.Contains(t, out.String(), "| 13 | 12, **missed** |\n")
}

func TestBlankOrShiftedPicturesAreNotAlike(t *testing.T) {
	lit := func(pixels ...int) *image.RGBA {
		picture := image.NewRGBA(image.Rect(0, 0, 4, 1))
		for _, x := range pixels {
			picture.Pix[4*x] = 255
		}
		return picture
	}

	assert.Zero(t, overlap(lit(), lit()))
	assert.InDelta(t, 1.0/3, overlap(lit(0, 1), lit(1, 2)), 1e-9)
	assert.InDelta(t, 1, overlap(lit(0, 1), lit(0, 1)), 1e-9)
}
