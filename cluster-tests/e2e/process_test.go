package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"truedrift/cluster-tests/controlplane"
)

const (
	patience     = 90 * time.Second
	pollInterval = 50 * time.Millisecond
)

// command is a program to run to its end.
type command struct {
	args  []string
	env   []string
	stdin string
	dir   string
}

type result struct {
	code           int
	stdout, stderr string
}

func (c command) with(args ...string) command {
	c.args = slices.Concat(c.args, args)
	return c
}

func (c command) input(stdin string) command {
	c.stdin = stdin
	return c
}

func (c command) prepare(t testing.TB) *exec.Cmd {
	t.Helper()
	process := exec.Command(controlplane.Require(t, c.args[0]), c.args[1:]...)
	process.Env = append(os.Environ(), c.env...)
	process.Stdin = strings.NewReader(c.stdin)
	process.Dir = c.dir
	return process
}

func (c command) run(t testing.TB) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	process := c.prepare(t)
	process.Stdout, process.Stderr = &stdout, &stderr
	var exit *exec.ExitError
	if err := process.Run(); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	return result{process.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

// exits runs the command, which must end with this code.
func (c command) exits(t testing.TB, code int) result {
	t.Helper()
	r := c.run(t)
	if r.code != code {
		t.Fatalf("%v exited with %d, not %d:\n%s%s", c.args, r.code, code, r.stdout, r.stderr)
	}
	return r
}

// ok runs the command, which must succeed, and returns its output.
func (c command) ok(t testing.TB) string {
	t.Helper()
	return c.exits(t, 0).stdout
}

// daemon is a program that runs in the background.
type daemon struct {
	process *exec.Cmd
	mutex   sync.Mutex
	output  strings.Builder
}

func (c command) start(t testing.TB) *daemon {
	t.Helper()
	d := &daemon{process: c.prepare(t)}
	d.process.Stdout, d.process.Stderr = d, d
	d.process.WaitDelay = time.Second
	if err := d.process.Start(); err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *daemon) Write(text []byte) (int, error) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.output.Write(text)
}

func (d *daemon) log() string {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return d.output.String()
}

// awaitLog returns the first whole line of output that holds every part.
func (d *daemon) awaitLog(t testing.TB, parts ...string) (found string) {
	t.Helper()
	await(t, func() error {
		for found = range strings.Lines(d.log()) {
			if strings.HasSuffix(found, "\n") && lacking(found, parts) == nil {
				return nil
			}
		}
		return fmt.Errorf("no line holds %q:\n%s", parts, d.log())
	})
	return found
}

func (d *daemon) stop() {
	d.process.Process.Kill()
	d.process.Wait()
}

// await returns once the check passes, and fails the test with its last error if it never does.
func await(t testing.TB, check func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("after %v: %v", patience, err)
		}
		time.Sleep(pollInterval)
	}
}

func binary(t testing.TB) string {
	t.Helper()
	path := os.Getenv("TRUEDRIFT")
	if !filepath.IsAbs(path) {
		cannotRun(t, "set TRUEDRIFT to the binary's absolute path")
	}
	return path
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func writeFile(t testing.TB, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// sharedDir is a folder that outlives the test that asks for it.
func sharedDir(t testing.TB) string {
	t.Helper()
	dir, err := os.MkdirTemp("", "e2e-")
	must(t, err)
	atExit(func() { os.RemoveAll(dir) })
	return dir
}

// edit replaces text that must be there.
func edit(t testing.TB, text, old, new string) string {
	t.Helper()
	wantText(t, text, old)
	return strings.ReplaceAll(text, old, new)
}

func lacking(text string, parts []string) (missing []string) {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			missing = append(missing, part)
		}
	}
	return missing
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	if missing := lacking(text, parts); missing != nil {
		t.Fatalf("%q not found in:\n%s", missing, text)
	}
}

func wantNoText(t testing.TB, text string, parts ...string) {
	t.Helper()
	if len(lacking(text, parts)) < len(parts) {
		t.Fatalf("one of %q found in:\n%s", parts, text)
	}
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Fatalf("%s is %v, not %v", what, got, wanted)
	}
}
