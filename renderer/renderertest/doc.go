// Package renderertest checks that an adapter keeps the contract of
// [renderer.RendererAdapter]. Orrery's own adapters pass it.
//
//	func open(t *testing.T, files fs.FS) renderer.RendererAdapter {
//		r, err := myadapter.Open(myadapter.WithFS(files))
//		require.NoError(t, err)
//		return r
//	}
//
//	func TestContract(t *testing.T) { renderertest.Run(t, open) }
//	func TestPixels(t *testing.T)   { renderertest.RunPixels(t, open) }
package renderertest
