package warm

import (
	"testing"

	"github.com/jakecoffman/cp/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnImpulseThatIsSetIsTheOneThatTheEngineHas(t *testing.T) {
	require.NoError(t, Check())
	a, b := cp.NewBox(cp.NewBody(1, 1), 1, 1, 0), cp.NewBox(cp.NewBody(1, 1), 1, 1, 0)
	b.Body().SetPosition(cp.Vector{X: 0.9, Y: 0.1})
	a.CacheBB()
	b.CacheBB()
	b.SetHashId(256)
	info := cp.Collide(a, b, 0, make([]cp.Contact, 2))
	arb := new(cp.Arbiter)
	arb.Update(&info, cp.NewSpace())

	second := Point{Get(arb, 1).Corners, 3, 4}
	Set(arb, second)

	assert.Equal(t, second, Get(arb, 1))
	assert.InDelta(t, 0, arb.TotalImpulse().Distance(cp.Vector{X: -3, Y: -4}), 1e-9)
}

func TestAFieldThatIsMissingOrOfAnotherTypeIsNamed(t *testing.T) {
	assert.EqualError(t, find[cp.Contact, float32]("jnAcc").err, "cp.Contact has no field jnAcc of type float32")
	assert.Error(t, find[cp.Contact, float64]("none").err)
}
