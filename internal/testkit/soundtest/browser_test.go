//go:build browser

package soundtest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/orrery-ecs/orrery/internal/testkit/browser"
)

// wiretap measures what reaches the page's speakers: window.peak is the loudest sample so far, and
// hertz() the strongest frequency now.
const wiretap = `<script>
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
	const ear = new AnalyserNode(this.context, {fftSize: 32768, smoothingTimeConstant: 0});
	const data = new Float32Array(ear.fftSize);
	window.context = this.context;
	window.peak = 0;
	window.hertz = () => {
		const bins = new Float32Array(ear.frequencyBinCount);
		ear.getFloatFrequencyData(bins);
		return bins.indexOf(Math.max(...bins)) * context.sampleRate / ear.fftSize;
	};
	setInterval(() => {
		ear.getFloatTimeDomainData(data);
		peak = Math.max(peak, ...data);
	}, 50);
	connect.call(this, ear);
	return connect.call(this, to);
};
</script>`

func TestABrowserStartsTheSoundAtTheFirstClick(t *testing.T) {
	tab := browser.Open(t, "autoplay-policy=document-user-activation-required")
	tab.Visit(browser.Serve(t, browser.Site(t, wiretap, "build", "./player")))
	tab.Await("window.context")
	tab.Until("the game plays", func() bool { return strings.Contains(tab.Console(), "a sound ended after 1 s") })
	assert.Equal(t, "suspended", browser.Eval[string](tab, "context.state"))
	assert.Zero(t, browser.Eval[float64](tab, "peak"))

	tab.Click(100, 100)
	tab.Await("context.currentTime > 1 && Math.abs(hertz() - 440) < 3")

	assert.InDelta(t, 0.25, browser.Eval[float64](tab, "peak"), 0.01, "the loop is heard, and not what ended before the click")
	assert.NotContains(t, tab.Console(), "audio.")
}
