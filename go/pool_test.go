package truedrift

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestConcurrentCallsGetTheirOwnResults(t *testing.T) {
	engine := newEngine(t, Config{PoolSize: 3})
	var callers sync.WaitGroup
	for caller := range 16 {
		callers.Go(func() {
			for call := range 50 {
				id := caller*100 + call
				diff, err := engine.Diff(t.Context(), Object{"id": id}, Object{"id": -1}, Options{})
				if err != nil || string(diff.Resources[0].Changes[0].Desired) != strconv.Itoa(id) {
					t.Errorf("call %d got %+v, %v", id, diff, err)
				}
			}
		})
	}
	callers.Wait()
	if started := len(engine.pool.idle); started > 3 {
		t.Errorf("%d instances were started", started)
	}
}

func TestATrapGivesAFreshInstanceWithTheSameRules(t *testing.T) {
	rules := Text("{version: 1, rules: [{path: noise, ignore: true}]}")
	engine := newEngine(t, Config{PoolSize: 1, MemoryLimit: 16 << 20}, rules)
	clear(rules)
	// The first does not fit in memory; the second does, but not once it is parsed.
	for _, items := range []int{16 << 20, 2 << 20} {
		if _, err := engine.Diff(t.Context(), longList(items), nil, Options{}); !errors.Is(err, ErrTrap) {
			t.Fatalf("%d items gave %v", items, err)
		}
		if mustDiff(t, engine, Object{"noise": 1}, Object{"noise": 2}).HasDrift() {
			t.Error("the rules were lost")
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	engine := newEngine(t, Config{PoolSize: 1})
	sizeAfter := func(calls int) uint32 {
		for range calls {
			mustDiff(t, engine, Text(`{"a": [1, 2]}`), Text("a: [3]"))
			if _, err := engine.Diff(t.Context(), Text("["), nil, Options{Namespace: "a"}); err == nil {
				t.Fatal("bad input was accepted")
			}
		}
		return engine.pool.idle[0].module.Memory().Size()
	}
	if before, after := sizeAfter(100), sizeAfter(10_000); after != before {
		t.Errorf("memory grew from %d to %d bytes", before, after)
	}
}

func TestAContextEndsTheWaitForAnInstance(t *testing.T) {
	engine := newEngine(t, Config{PoolSize: 1})
	busy, err := engine.pool.get(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer engine.pool.put(busy)
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if _, err := engine.Diff(ctx, nil, nil, Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestAContextStopsAnInterruptibleCall(t *testing.T) {
	engine := newEngine(t, Config{PoolSize: 1, Interruptible: true, MemoryLimit: 1 << 30})
	slow := longList(2 << 20)
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Millisecond)
	defer cancel()
	if _, err := engine.Diff(ctx, slow, slow, Options{}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	mustDiff(t, engine, Text(configMap), nil)
}

func TestCloseLetsRunningCallsFinish(t *testing.T) {
	engine := newEngine(t, Config{PoolSize: 2})
	var running, callers sync.WaitGroup
	for range 4 {
		running.Add(1)
		callers.Go(func() {
			_, err := engine.Diff(t.Context(), Text(configMap), nil, Options{})
			running.Done()
			for err == nil {
				_, err = engine.Diff(t.Context(), Text(configMap), nil, Options{})
			}
			if !errors.Is(err, ErrClosed) {
				t.Errorf("got %v", err)
			}
		})
	}
	running.Wait()
	engine.Close(t.Context())
	callers.Wait()
}

func longList(items int) Text {
	return Text(`{"a": [` + strings.Repeat("0,", items) + `0]}`)
}
