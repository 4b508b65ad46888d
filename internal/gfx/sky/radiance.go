package sky

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/orrery-ecs/orrery/internal/gfx/texture"
)

var errShort = errors.New("it ends too soon")

// decodeRadiance takes memory row by row, so that a header alone cannot ask for much.
func decodeRadiance(data []byte) (*Panorama, error) {
	size, data, err := radianceHeader(data)
	if err != nil {
		return nil, fmt.Errorf("not a readable Radiance HDR file: %w", err)
	}
	p, row := &Panorama{Size: size}, make([][4]byte, size.X)
	for y := range size.Y {
		if data, err = radianceRow(data, row); err != nil {
			return nil, fmt.Errorf("damaged Radiance HDR file: row %d of %d: %w", y+1, size.Y, err)
		}
		for _, c := range row {
			scale := math.Float32frombits(uint32(max(int(c[3])-9, 0)) << 23)
			p.Pixels = append(p.Pixels, Pack(mgl32.Vec3{float32(c[0]), float32(c[1]), float32(c[2])}.Mul(scale)))
		}
	}
	return p, nil
}

func radianceHeader(data []byte) (size image.Point, rest []byte, err error) {
	nextLine := func() string {
		line, after, _ := bytes.Cut(data, []byte("\n"))
		data = after
		return strings.TrimSpace(string(line))
	}
	for line := nextLine(); line != ""; line = nextLine() {
		if format, ok := strings.CutPrefix(line, "FORMAT="); ok && format != "32-bit_rle_rgbe" {
			return size, nil, fmt.Errorf("its format is %.40q; save it with RGBE pixels", format)
		}
	}
	line := nextLine()
	words := strings.Fields(line)
	if len(words) != 4 || words[0] != "-Y" || words[2] != "+X" {
		return size, nil, fmt.Errorf("its size is given as %.40q, and not as \"-Y rows +X columns\"", line)
	}
	size.Y, _ = strconv.Atoi(words[1])
	size.X, _ = strconv.Atoi(words[3])
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > texture.MaxSide {
		return size, nil, fmt.Errorf("it is %.20s by %.20s pixels; each side must be from 1 to %d", words[3], words[1], texture.MaxSide)
	}
	return size, data, nil
}

// radianceRow reads plain pixels, or runs of each of their four bytes.
func radianceRow(data []byte, row [][4]byte) (rest []byte, err error) {
	if inRuns := len(row) >= 8 && len(data) >= 4 && data[0] == 2 && data[1] == 2 && data[2] < 128; !inRuns {
		if len(data) < 4*len(row) {
			return nil, errShort
		}
		for x := range row {
			row[x] = [4]byte(data[4*x:])
		}
		return data[4*len(row):], nil
	}
	if width := int(data[2])<<8 | int(data[3]); width != len(row) {
		return nil, fmt.Errorf("it has %d pixels, and not %d", width, len(row))
	}
	data = data[4:]
	for part := 0; part < 4 && err == nil; part++ {
		data, err = radianceRuns(data, row, part)
	}
	return data, err
}

func radianceRuns(data []byte, row [][4]byte, part int) (rest []byte, err error) {
	for len(row) > 0 {
		if len(data) < 2 {
			return nil, errShort
		}
		count, size, step := int(data[0]), int(data[0]), 1
		if count > 128 {
			count, size, step = count-128, 1, 0
		}
		if count == 0 || count > len(row) {
			return nil, errors.New("a run does not fit it")
		} else if size >= len(data) {
			return nil, errShort
		}
		for x := range count {
			row[x][part] = data[1+x*step]
		}
		row, data = row[count:], data[1+size:]
	}
	return data, nil
}
