package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"truedrift/cluster-tests/controlplane"
)

// webhook is a running `truedrift webhook`.
type webhook struct {
	*daemon
	dir, address string
	certificate  []byte
}

var (
	sharedWebhook shared[webhook]
	webhookArgs   = []string{"webhook", "--tls-cert=tls.crt", "--tls-key=tls.key"}
)

func startWebhook(t testing.TB, dir string, flags ...string) *webhook {
	t.Helper()
	w := &webhook{dir: dir}
	w.renew(t)
	w.launch(t, slices.Concat(webhookArgs, flags, []string{"--listen=127.0.0.1:0"}))
	return w
}

func (w *webhook) launch(t testing.TB, args []string) {
	t.Helper()
	w.daemon = command{dir: w.dir}.with(binary(t)).with(args...).start(t)
	atExit(w.stop)
	w.address = decode[object](t, w.awaitLog(t, `"listening"`)).Text("address")
}

// renew writes a new certificate and key.
func (w *webhook) renew(t testing.TB) {
	t.Helper()
	certificate, key, err := controlplane.LoopbackCertificate()
	must(t, err)
	writeFile(t, w.dir, "tls.crt", string(certificate))
	writeFile(t, w.dir, "tls.key", string(key))
	w.certificate = certificate
}

func (w *webhook) url(path string) string {
	return "https://" + w.address + path
}

// trust accepts the latest certificate and no other.
func (w *webhook) trust() *tls.Config {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(w.certificate)
	return &tls.Config{RootCAs: roots}
}

func (w *webhook) client() *http.Client {
	return &http.Client{Transport: &http.Transport{TLSClientConfig: w.trust()}, Timeout: patience}
}

// webhook registers a webhook with the configuration in deploy/, changed only in its address and
// in its timeout, since the tests share a busy machine.
func (c *cluster) webhook(t testing.TB) *webhook {
	t.Helper()
	return sharedWebhook.get(t, func(t testing.TB) *webhook {
		w := startWebhook(t, sharedDir(t))
		address := object{"url": w.url("/mutate"), "caBundle": w.certificate}
		patch := encode(t, []object{
			{"op": "replace", "path": "/webhooks/0/clientConfig", "value": address},
			{"op": "replace", "path": "/webhooks/0/timeoutSeconds", "value": 30},
		})
		configuration := c.command("kubectl", "patch", "--local", "--type=json", "-o=json",
			"-f", "../../deploy/base/webhook.yaml", "--patch", patch).ok(t)
		c.command("kubectl", "create", "-f", "-").input(configuration).ok(t)
		return w
	})
}

// enableWebhook opts the namespace in, and returns once the server calls the webhook for it.
func (n namespace) enableWebhook() *webhook {
	n.t.Helper()
	w := n.webhook(n.t)
	n.kubectl("label", "namespace", n.name, "truedrift/webhook=enabled").ok(n.t)

	probe := n.ref("ec2.services.k8s.aws/v1alpha1", "NetworkACL", "probe")
	first, second := object{"ruleNumber": 1}, object{"ruleNumber": 2}
	probe["spec"] = object{"entries": []object{first, second}}
	n.create(probe)
	reorder := object{"spec": object{"entries": []object{second, first}}}
	await(n.t, func() error {
		stored := n.patch(probe, controlplane.Write{Manager: ack.Manager, DryRun: true}, reorder)
		if order(stored) != "1 2" {
			return fmt.Errorf("the webhook lets a reorder through:\n%s", w.log())
		}
		return nil
	})
	return w
}
