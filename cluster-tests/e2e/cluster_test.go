package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"truedrift/cluster-tests/controlplane"
)

type object = controlplane.Object

// cluster is the control plane that all tests share, each in a namespace of its own.
type cluster struct {
	*controlplane.ControlPlane
	home string
}

var (
	sharedCluster shared[cluster]
	namespaces    atomic.Int32
)

func theCluster(t testing.TB) *cluster {
	t.Helper()
	binary(t)
	for _, program := range []string{"etcd", "kube-apiserver", "kubectl"} {
		controlplane.Require(t, program)
	}
	return sharedCluster.get(t, func(t testing.TB) *cluster {
		plane, err := controlplane.Start(controlplane.Options{Webhooks: true})
		must(t, err)
		atExit(plane.Stop)
		c := &cluster{plane, sharedDir(t)}
		c.define(t, "testdata/crds.yaml")
		c.command("kubectl", "apply", "-f", "testdata/immutable-annotations.yaml").ok(t)
		return c
	})
}

// command runs as the cluster's administrator, with none of the user's own settings.
func (c *cluster) command(args ...string) command {
	env := []string{"KUBECONFIG=" + c.Kubeconfig, "HOME=" + c.home, "NO_PROXY=127.0.0.1"}
	return command{args: args, env: env}
}

// define installs the CRDs in a file, and returns once they are served.
func (c *cluster) define(t testing.TB, file string) {
	t.Helper()
	c.command("kubectl", "apply", "-f", file).ok(t)
	names := c.command("kubectl", "get", "-f", file, "-o=jsonpath={..metadata.name}").ok(t)
	resources := strings.Fields(names)
	await(t, func() error {
		if r := c.command("kubectl", "get", strings.Join(resources, ",")).run(t); r.code != 0 {
			return fmt.Errorf("not served: %s", r.stderr)
		}
		return nil
	})
}

// namespace is one test's part of the cluster.
type namespace struct {
	*cluster
	t    testing.TB
	name string
}

func newNamespace(t testing.TB) namespace {
	t.Helper()
	n := namespace{theCluster(t), t, fmt.Sprintf("test-%d", namespaces.Add(1))}
	n.create(n.ref("v1", "Namespace", n.name))
	return n
}

func (n namespace) kubectl(args ...string) command {
	return n.command("kubectl", "--namespace", n.name).with(args...)
}

func (n namespace) apply(manifests string, flags ...string) {
	n.t.Helper()
	n.kubectl("apply", "-f", "-").with(flags...).input(manifests).ok(n.t)
}

// diff is `truedrift diff -` against this namespace.
func (n namespace) diff(manifests string, flags ...string) command {
	return n.command(binary(n.t), "diff", "-", "-n", n.name).with(flags...).input(manifests)
}

// ref is an object with nothing but its identity.
func (n namespace) ref(apiVersion, kind, name string) object {
	metadata := map[string]any{"name": name, "namespace": n.name}
	return object{"apiVersion": apiVersion, "kind": kind, "metadata": metadata}
}

func (n namespace) create(o object) {
	n.t.Helper()
	_, err := n.Create(o, controlplane.Write{Manager: "kubectl-create"})
	must(n.t, err)
}

func (n namespace) read(ref object) object {
	n.t.Helper()
	live, err := n.Read(ref)
	must(n.t, err)
	return live
}

func (n namespace) version(ref object) string {
	n.t.Helper()
	return n.read(ref).Text("metadata", "resourceVersion")
}

// patch sends a merge patch, and returns the object as the server stored it or would have.
func (n namespace) patch(ref object, write controlplane.Write, patch any) (stored object) {
	n.t.Helper()
	resource, err := n.ResourceOf(ref)
	must(n.t, err)
	query := url.Values{"fieldManager": {write.Manager}}
	if write.DryRun {
		query.Set("dryRun", "All")
	}
	must(n.t, n.Do(controlplane.Request{
		Method: http.MethodPatch,
		Path: fmt.Sprintf("%s/namespaces/%s/%s/%s", controlplane.VersionPath(resource.APIVersion),
			ref.Text("metadata", "namespace"), resource.Plural, ref.Name()),
		Query:       query,
		ContentType: "application/merge-patch+json",
		Body:        patch,
	}, &stored))
	return stored
}

func decode[T any](t testing.TB, text string) (value T) {
	t.Helper()
	if err := controlplane.Decode([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

func encode(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	return string(text)
}
