package main

import (
	"errors"
	"math"
	"os"
	"path/filepath"

	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/render"
	"github.com/orrery-ecs/orrery/system/transform"
)

// foxVariable may name the Khronos sample Fox.glb, as the flag -fox does.
const foxVariable = "ORRERY_FOX"

// pack is skinned models that stand in rows, all in view, and run out of step.
type pack struct {
	Count int
	Path  string
	Scale float64
}

// withFoxCase calls use with the row about skins. For the standard number of cubes there are 200
// foxes. Without a path it writes a model of the same size, and the row says so.
func withFoxCase(s scene, path, commit string, use func(contest) error) (err error) {
	s.Pack = pack{Count: max(s.Cubes/50, 1), Path: path, Scale: 0.05}
	what := " running foxes"
	if path == "" {
		var folder string
		if folder, err = os.MkdirTemp("", "orrery-foxes-"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
		s.Pack.Path, s.Pack.Scale, what = filepath.Join(folder, "fox.glb"), 2, " running generated models of the Fox's size"
		if err = os.WriteFile(s.Pack.Path, foxStandIn(), 0o600); err != nil {
			return err
		}
	}
	c := againstCommit("A frame of "+grouped(s.Pack.Count)+what, job{Scene: s, Driver: noop}, commit, 0.2)
	c.check = checkSamePack
	return use(c)
}

func (o *stack) spawnPack() {
	p := o.scene.Pack
	side := int(math.Ceil(math.Sqrt(float64(p.Count))))
	along := func(i int) float64 { return wall * (2*(float64(i)+0.5)/float64(side) - 1) }
	o.world.SpawnMany(p.Count, entity.NewPrefab(render.Model{}, transform.Transform{}), func(i int, e entity.Entity) {
		e.Add(
			render.Model{Path: p.Path, Animation: "Run", Loop: true, Time: float64(i) / float64(p.Count)},
			transform.At(along(i%side), 0, along(i/side)).Scaled(p.Scale),
		)
	})
}

// checkSamePack fails unless two jobs, on a driver that draws, cover the same pixels.
func checkSamePack(jobs [2]job) error {
	jobs[0].Driver, jobs[1].Driver = llvmpipe, llvmpipe
	return withWorkers(jobs, func(workers [2]*worker) error {
		a, aErr := ask(workers[0], request{Picture: true})
		b, bErr := ask(workers[1], request{Picture: true})
		if err := errors.Join(aErr, bErr); err != nil {
			return err
		}
		if overlap(a.Picture, b.Picture) < 0.99 {
			return errors.New("the two packs of foxes do not look the same")
		}
		return nil
	})
}
