// Package e2e tests the truedrift binary named by $TRUEDRIFT against a real API server, Argo CD,
// Flux, Helm and OpenTofu. Only the cloud operators are imitated.
package e2e

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"
)

// shutdown holds what stops the servers that tests share.
var shutdown struct {
	sync.Mutex
	steps []func()
}

// notIsolated says why the suite has no network of its own, or is nil if it has.
var notIsolated error

func TestMain(m *testing.M) {
	notIsolated = isolate()
	code := m.Run()
	for _, step := range slices.Backward(shutdown.steps) {
		step()
	}
	os.Exit(code)
}

func atExit(step func()) {
	shutdown.Lock()
	defer shutdown.Unlock()
	shutdown.steps = append(shutdown.steps, step)
}

// shared is something slow to start, which the first test that needs it starts for all.
type shared[T any] struct {
	once  sync.Once
	value *T
}

func (s *shared[T]) get(t testing.TB, start func(testing.TB) *T) *T {
	t.Helper()
	s.once.Do(func() { s.value = start(t) })
	if s.value == nil {
		t.Fatalf("the shared %T did not start: see the first failure", s.value)
	}
	return s.value
}

// cannotRun skips a test, or fails it when CI is true.
func cannotRun(t testing.TB, format string, args ...any) {
	t.Helper()
	message := t.Name() + " cannot run: " + fmt.Sprintf(format, args...)
	if os.Getenv("CI") == "true" {
		t.Fatal(message)
	}
	t.Skip(message)
}
