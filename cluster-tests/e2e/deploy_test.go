package e2e

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"truedrift/cluster-tests/controlplane"
)

func TestDeployManifests(t *testing.T) {
	t.Parallel()
	// These register a webhook that no pod serves, so they get a server that calls none.
	c := &cluster{controlplane.StartForTest(t, controlplane.Options{}), t.TempDir()}
	c.define(t, "testdata/crds.yaml")
	n := namespace{c, t, "truedrift"}
	manifests := c.command("kubectl", "kustomize", "../../deploy").ok(t)
	// A pod that broke the namespace's restricted security profile would give a warning.
	n.apply(manifests, "--validate=strict", "--warnings-as-errors")
	n.diff(manifests).ok(t)
	wantNoText(t, manifests, "rbac.authorization.k8s.io")

	first := "-o=jsonpath={.spec.template.spec.containers[0]}"
	container := decode[object](t, n.kubectl("get", "deployment/truedrift", first).ok(t))

	// The pod's own arguments and files must start a server that passes the pod's own probe.
	w := &webhook{dir: t.TempDir()}
	w.renew(t)
	must(t, os.Mkdir(w.dir+"/rules", 0o700))
	writeFile(t, w.dir, "rules/rules.yaml", readFile(t, "../../deploy/base/rules.yaml"))
	here := strings.NewReplacer(
		"/etc/truedrift/tls/", "", "/etc/truedrift/", "", "0.0.0.0:8443", "127.0.0.1:0")
	w.launch(t, decode[[]string](t, here.Replace(encode(t, container["args"]))))
	probe, err := w.client().Get(w.url(container.Text("readinessProbe", "httpGet", "path")))
	must(t, err)
	probe.Body.Close()
	want(t, "the probe's status", probe.StatusCode, http.StatusOK)
}
