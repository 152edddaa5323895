package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"truedrift/cluster-tests/controlplane"
)

const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules: [{level: Request, users: [admin], verbs: [create]}]
`

// decoder shows what the server makes of an object before it validates it.
//
// The audit log records each request after decoding and defaulting, even one that is then refused.
// So a probe can set a single field of any type without being a valid object.
type decoder struct {
	plane    *controlplane.ControlPlane
	dir      string
	log      *os.File
	events   *bufio.Reader
	requests int
}

func startDecoder(binDir string) (*decoder, error) {
	dir, err := os.MkdirTemp("", "tablegen-")
	if err != nil {
		return nil, err
	}
	server := &decoder{dir: dir}
	if err := server.start(binDir); err != nil {
		server.stop()
		return nil, err
	}
	return server, nil
}

func (d *decoder) start(binDir string) (err error) {
	policy, log := filepath.Join(d.dir, "policy.yaml"), filepath.Join(d.dir, "audit.log")
	if err := os.WriteFile(policy, []byte(auditPolicy), 0o600); err != nil {
		return err
	}
	if d.log, err = os.Create(log); err != nil {
		return err
	}
	d.events = bufio.NewReader(d.log)
	d.plane, err = controlplane.Start(controlplane.Options{
		BinDir:      binDir,
		AllAPIs:     true,
		AllFeatures: true,
		ServerFlags: []string{
			"--audit-policy-file=" + policy,
			"--audit-log-path=" + log,
			"--audit-log-maxsize=10000", // Megabytes: the log must not rotate under its reader.
			// This plugin would hold each pod for a second or two, waiting for its account.
			"--disable-admission-plugins=ServiceAccount",
		},
	})
	return err
}

func (d *decoder) stop() {
	if d.plane != nil {
		d.plane.Stop()
	}
	d.log.Close()
	os.RemoveAll(d.dir)
}

// decode sends the object as a dry run, and returns it as the server understood it.
func (d *decoder) decode(object controlplane.Object) (map[string]any, error) {
	d.requests++
	_, outcome := d.plane.Create(object, controlplane.Write{Manager: "probe", DryRun: true})
	if refusal := new(controlplane.StatusError); outcome != nil && !errors.As(outcome, &refusal) {
		return nil, outcome
	}
	line, err := d.nextEvent()
	if err != nil {
		return nil, err
	}
	var event struct{ RequestObject map[string]any }
	if err := controlplane.Decode(line, &event); err != nil {
		return nil, err
	}
	if event.RequestObject == nil {
		return nil, fmt.Errorf("the server could not decode %v: %w", object, outcome)
	}
	return event.RequestObject, nil
}

// nextEvent waits for a whole line, since the reply can arrive before the event is written.
func (d *decoder) nextEvent() ([]byte, error) {
	var line []byte
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		part, err := d.events.ReadBytes('\n')
		line = append(line, part...)
		if err != io.EOF {
			return line, err
		}
		time.Sleep(time.Millisecond)
	}
	return nil, errors.New("the audit log has no event for a request")
}
