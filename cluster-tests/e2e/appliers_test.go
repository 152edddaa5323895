package e2e

import (
	"fmt"
	"os"
	"testing"
)

func TestHelmUpgradesOnceTheWebhookHoldsTheOrder(t *testing.T) {
	t.Parallel()
	chart := t.TempDir()
	must(t, os.CopyFS(chart, os.DirFS("testdata/chart")))
	for _, name := range []string{"deployment.yaml", "networkacl.yaml"} {
		writeFile(t, chart, "templates/"+name, readFile(t, "testdata/"+name))
	}
	n := newNamespace(t)
	helm := func(verb string, flags ...string) command {
		return n.command("helm", verb, "edge", chart, "-n", n.name).with(flags...)
	}
	helm("install").ok(t)
	n.reconcileACL()
	n.diff(helm("template").ok(t)).ok(t)
	wantText(t, helm("upgrade").exits(t, 1).stderr, "conflict")

	n.enableWebhook()
	helm("upgrade", "--force-conflicts").ok(t)
	n.reconcileACL()
	helm("upgrade").ok(t)

	n.kubectl("set", "image", "deployment/web", "web=web:2").ok(t)
	wantText(t, n.diff(helm("template").ok(t)).exits(t, 1).stdout, "web:2", "kubectl-set")
}

// Flux's command line is real here. Its controller is played by a server-side apply in its name.
func TestFluxSeesNoDriftOnceTheWebhookHoldsTheOrder(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	path := t.TempDir()
	writeFile(t, path, "acl.yaml", readFile(t, "testdata/networkacl.yaml"))
	n.apply(fmt.Sprintf(`
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: edge}
spec:
  interval: 1m
  prune: false
  targetNamespace: %s
  sourceRef: {kind: GitRepository, name: edge}
`, n.name))
	flux := func(verb string) command {
		return n.command("flux", verb, "kustomization", "edge", "--path", path, "-n", n.name)
	}
	manifests := flux("build").ok(t)
	reconcile := func() {
		n.apply(manifests, "--server-side", "--force-conflicts",
			"--field-manager=kustomize-controller")
		n.reconcileACL()
	}
	reconcile()
	wantText(t, flux("diff").exits(t, 1).stdout, "order changed")
	n.diff(manifests).ok(t)

	n.enableWebhook()
	reconcile()
	flux("diff").ok(t)
}

func TestKustomizeOutputIsReadFromAPipe(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	dir := t.TempDir()
	writeFile(t, dir, "deployment.yaml", readFile(t, "testdata/deployment.yaml"))
	writeFile(t, dir, "kustomization.yaml", "{namePrefix: eu-, resources: [deployment.yaml]}")
	n.kubectl("apply", "-k", dir).ok(t)
	manifests := n.command("kubectl", "kustomize", dir).ok(t)
	want(t, "the actions", actions(t, n.diff(manifests), 0), "map[none:1]")
}
