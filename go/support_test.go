package truedrift

import (
	"os"
	"testing"

	"github.com/tetratelabs/wazero"
)

// cache spares each test the compilation of the component.
var cache = wazero.NewCompilationCache()

func readComponent(t *testing.T) []byte {
	t.Helper()
	component, err := os.ReadFile("../dist/truedrift.wasm")
	if err != nil {
		t.Fatalf("run `cargo xtask dist component` first: %v", err)
	}
	return component
}

func load(t *testing.T, config Config) *Runtime {
	t.Helper()
	config.Cache = cache
	// Closing a runtime would drop its code from the cache.
	runtime, err := Load(t.Context(), readComponent(t), config)
	if err != nil {
		t.Fatal(err)
	}
	return runtime
}

func newEngine(t *testing.T, config Config, rules ...Input) *Engine {
	t.Helper()
	engine, err := load(t, config).NewEngine(t.Context(), rules...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { engine.Close(t.Context()) })
	return engine
}

func mustDiff(t *testing.T, engine *Engine, desired, live Input) *Diff {
	t.Helper()
	diff, err := engine.Diff(t.Context(), desired, live, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return diff
}
