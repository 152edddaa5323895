package e2e

import (
	"net/http"
	"testing"

	"truedrift/cluster-tests/controlplane"
)

func TestWebhookLeavesTheListToItsApplier(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.enableWebhook()
	manifest := readFile(t, "testdata/networkacl.yaml")
	n.apply(manifest, "--server-side", "--field-manager=pipeline")
	n.reconcileACL()
	live := n.read(n.acl())
	want(t, "the order", order(live), gitOrder)
	wantText(t, encode(t, live.At("metadata", "finalizers")), "NetworkACL")

	// This would conflict if the operator had come to own the list.
	manifest = edit(t, manifest, "10.2.0.0/16", "10.22.0.0/16")
	n.apply(manifest, "--server-side", "--field-manager=pipeline")
	n.diff(manifest).ok(t)
}

func TestWebhookLetsFinalizersBeRemoved(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.enableWebhook()
	manifest := readFile(t, "testdata/networkacl.yaml")
	n.apply(manifest)
	editAndReplace := func(manager string) {
		live := n.read(n.acl())
		delete(live["metadata"].(map[string]any), "finalizers")
		delete(live["metadata"].(map[string]any), "managedFields")
		_, err := n.Replace(live, controlplane.Write{Manager: manager})
		must(t, err)
	}
	for name, remove := range map[string]func(){
		"the operator": func() {
			n.patch(n.acl(), ack, object{"metadata": object{"finalizers": nil}})
		},
		"a person": func() {
			const patch = `{"metadata": {"finalizers": []}}`
			n.kubectl("patch", "networkacl/edge", "--type=merge", "--patch", patch).ok(t)
		},
		"a person's get and replace":  func() { editAndReplace("kubectl-replace") },
		"a client that gives no name": func() { editAndReplace("") },
	} {
		n.reconcileACL()
		remove()
		want(t, "after "+name+", the finalizers", n.read(n.acl()).At("metadata", "finalizers"), nil)
	}

	n.reconcileACL()
	n.kubectl("replace", "-f", "-").input(manifest).ok(t)
	wantText(t, encode(t, n.read(n.acl()).At("metadata", "finalizers")), "NetworkACL")
	must(t, n.Delete(n.acl()))
	n.kubectl("replace", "-f", "-").input(manifest).ok(t)
	_, err := n.Read(n.acl())
	if refusal, ok := err.(*controlplane.StatusError); !ok || refusal.Code != http.StatusNotFound {
		t.Fatalf("an object being deleted kept its finalizer: %v", err)
	}
}

func TestWebhookLetsGitRemoveItsOwnFinalizer(t *testing.T) {
	t.Parallel()
	n := newNamespace(t)
	n.enableWebhook()
	manifest := readFile(t, "testdata/networkacl.yaml")
	n.apply(edit(t, manifest, "name: edge\n", "name: edge\n  finalizers: [example.com/git]\n"))
	both := []string{"example.com/git", "example.com/operator"}
	n.patch(n.acl(), ack, object{"metadata": object{"finalizers": both}})

	n.apply(manifest)
	finalizers := encode(t, n.read(n.acl()).At("metadata", "finalizers"))
	want(t, "the finalizers", finalizers, `["example.com/operator"]`)
}

func TestWebhookLeavesOtherNamespacesAlone(t *testing.T) {
	t.Parallel()
	newNamespace(t).enableWebhook()
	n := newNamespace(t)
	n.apply(readFile(t, "testdata/networkacl.yaml"))
	n.reconcileACL()
	want(t, "the order", order(n.read(n.acl())), awsOrder)
}
