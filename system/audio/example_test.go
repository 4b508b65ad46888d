package audio_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/orrery-ecs/orrery/adapters/mock"
	"github.com/orrery-ecs/orrery/adapters/oto"
	"github.com/orrery-ecs/orrery/entity"
	"github.com/orrery-ecs/orrery/system/audio"
	"github.com/orrery-ecs/orrery/system/transform"
	"github.com/orrery-ecs/orrery/world"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func Example() {
	w := world.New()
	torch, place := w.Spawn(transform.At(3, 1, 0)), mgl64.Vec3{0, 0, -10}

	check(w.Use(audio.Plugin(audio.WithDevice(oto.New()))))

	audio.Play(w, audio.Sound("coin.wav"))
	audio.PlayAt(w, audio.Sound("bang.wav").Pitched(0.8), place)
	torch.Add(audio.Sound("fire.wav").Looped().Within(12))
	w.Spawn(audio.Sound("theme.ogg").Looped().In(audio.Music).FadingIn(2))

	check(w.Close())
}

func ExampleSource_FadeOut() {
	w := world.New()
	check(w.Use(audio.Plugin()))
	music := w.Spawn(audio.Sound("theme.ogg").Looped())

	if playing := entity.Get[audio.Source](music); playing != nil {
		playing.FadeOut(2)
	}
	music = audio.Play(w, audio.Sound("boss.ogg").Looped().In(audio.Music).FadingIn(2))
	music.Add(world.Persistent{})
}

func ExampleMixer() {
	w := world.New(world.WithRenderer(mock.New(mock.WithFS(files))))
	check(w.Use(audio.Plugin(audio.WithDevice(nil))))

	mixer, err := world.Service[*audio.Mixer](w)
	check(err)
	mixer.SetVolume(audio.Master, 0.8)
	mixer.SetVolume(audio.Effects, 0.5)

	audio.Play(w, audio.Sound("tone.wav"))
	check(w.Update(1.0 / 60))
	fmt.Println(mixer.Played("tone.wav"), mixer.Voices()[0].Left)
	// Output: 1 0.4
}
