// Package audio plays WAV, Ogg Vorbis and MP3 files.
//
//	if err := w.Use(audio.Plugin(audio.WithDevice(oto.New()))); err != nil {
//		return err
//	}
//	audio.Play(w, audio.Sound("coin.wav"))
//	w.Spawn(audio.Sound("theme.ogg").Looped().In(audio.Music).FadingIn(2))
//	torch.Add(audio.Sound("fire.wav").Looped().Within(12))
//
// By task:
//   - Play a sound once: [Play], [PlayAt].
//   - Keep one on an entity: [Sound], [Source], [Ended].
//   - Fade: [Source.FadingIn], [Source.FadeTo], [Source.FadeOut].
//   - Hear from somewhere other than the camera: [Listener].
//   - Set the player's volumes: [Mixer.SetVolume].
//   - Ask in a test what was heard: [Mixer.Played], [Mixer.Voices].
//   - Reach the speakers: [WithDevice], and package adapters/oto.
//
// # Rules
//
// A Source is plain data, and moves on by the dt of each frame. The device follows it and
// never has a say, so a game runs the same with any device or none. Nothing is heard of a frame that
// is simulated, repeated or held still.
//
// A source with a bad file or value is reported once, by name, with the code "audio.source", and
// waits in silence until it is mended. A device that is missing or fails is advice, "audio.device".
package audio
