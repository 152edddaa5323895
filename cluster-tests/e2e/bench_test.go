package e2e

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"truedrift/cluster-tests/controlplane"
)

// BenchmarkClusterDiff times both tools on 5,000 objects that are in sync: 1,000 Deployments,
// 1,000 Services, 2,000 ConfigMaps and 1,000 custom resources.
func BenchmarkClusterDiff(b *testing.B) {
	n := newNamespace(b)
	group := strings.Join([]string{
		edit(b, readFile(b, "testdata/deployment.yaml"), "\n  name: web", "\n  name: web-NUMBER"),
		edit(b, readFile(b, "testdata/networkacl.yaml"), "name: edge", "name: edge-NUMBER"),
		"{apiVersion: v1, kind: Service, metadata: {name: s-NUMBER}, spec: {ports: [{port: 80}]}}",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: env-NUMBER}, data: {mode: live}}",
		"{apiVersion: v1, kind: ConfigMap, metadata: {name: flags-NUMBER}, data: {cart: new}}",
	}, "\n---\n")
	var manifests strings.Builder
	for i := range 1000 {
		manifests.WriteString("\n---\n" + strings.ReplaceAll(group, "NUMBER", fmt.Sprint(i)))
	}
	// This stores what a client-side apply would, in far less time.
	n.kubectl("create", "-f", "-", "--save-config", "--validate=false",
		"--field-manager=kubectl-client-side-apply").input(manifests.String()).ok(b)

	timed := func(diff command) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				diff.ok(b)
			}
		}
	}
	b.Run("truedrift", timed(n.diff(manifests.String())))
	b.Run("kubectl", timed(n.kubectl("diff", "-f", "-").input(manifests.String())))
}

// BenchmarkWebhook sends reviews of real objects over HTTPS to a server with one thread.
func BenchmarkWebhook(b *testing.B) {
	n := newNamespace(b)
	for _, name := range []string{"deployment", "networkacl", "sqluser"} {
		manifest := readFile(b, "testdata/"+name+".yaml")
		n.apply(manifest, "--server-side", "--field-manager=argocd-controller")
	}
	n.reconcileSQLUser()
	measure := func(name string, ref object, manager string, patch object, patched bool) {
		stored := n.read(ref)
		review := encode(b, object{"request": object{
			"uid": "1", "operation": "UPDATE", "options": object{"fieldManager": manager},
			"oldObject": stored,
			"object":    n.patch(ref, controlplane.Write{Manager: manager, DryRun: true}, patch),
		}})
		b.Run(name, func(b *testing.B) { measureReviews(b, review, patched) })
	}

	reordered := sortedBy(n.read(n.acl()).At("spec", "entries"), "ruleNumber")
	measure("reorder held back", n.acl(), ack.Manager,
		object{"spec": object{"entries": reordered}}, true)
	measure("finalizers carried over", n.sqlUser(), "argocd-controller",
		object{"metadata": object{"finalizers": nil}}, true)
	measure("real change", n.ref("apps/v1", "Deployment", "web"), "kube-controller-manager",
		object{"spec": object{"replicas": 3}}, false)
}

func measureReviews(b *testing.B, review string, patched bool) {
	const connectionsPerCore = 4
	b.Setenv("TOKIO_WORKER_THREADS", "1")
	w := startWebhook(b, b.TempDir())
	want(b, "whether the write is changed", w.review(b, review)["patch"] != nil, patched)

	body := []byte(review)
	b.SetParallelism(connectionsPerCore)
	b.ResetTimer()
	b.RunParallel(func(reviews *testing.PB) {
		client := w.client()
		defer client.CloseIdleConnections()
		for reviews.Next() {
			reply, err := client.Post(w.url("/mutate"), "application/json", bytes.NewReader(body))
			if err != nil || reply.StatusCode != http.StatusOK {
				b.Errorf("the review failed: %v, %v", reply, err)
				return
			}
			io.Copy(io.Discard, reply.Body)
			reply.Body.Close()
		}
	})
	b.StopTimer()

	must(b, w.process.Process.Signal(syscall.SIGTERM))
	must(b, w.process.Wait())
	cpu := w.process.ProcessState.UserTime() + w.process.ProcessState.SystemTime()
	perSecond := func(took time.Duration) float64 { return float64(b.N) / took.Seconds() }
	b.ReportMetric(perSecond(b.Elapsed()), "reviews/s")
	b.ReportMetric(perSecond(cpu), "reviews/cpu-s")
	b.ReportMetric(float64(len(body)), "bytes/review")
}
