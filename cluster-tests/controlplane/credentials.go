package controlplane

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"time"
)

const (
	certificateFile = "tls.crt"
	keyFile         = "tls.key"
	tokenFile       = "tokens.csv"
)

const kubeconfigTemplate = `apiVersion: v1
kind: Config
current-context: local
clusters: [{name: local, cluster: {server: %q, certificate-authority: %q}}]
users: [{name: admin, user: {token: %q}}]
contexts: [{name: local, context: {cluster: local, user: admin}}]
`

// LoopbackCertificate returns a new self-signed certificate for 127.0.0.1 and its key, in PEM.
func LoopbackCertificate() (certificate, key []byte, err error) {
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, nil, err
	}
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: "loopback"},
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotBefore:   time.Now().Add(-time.Hour),
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	if err != nil {
		return nil, nil, err
	}
	encodedKey, err := x509.MarshalECPrivateKey(private)
	if err != nil {
		return nil, nil, err
	}
	certificate = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	key = pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: encodedKey})
	return certificate, key, nil
}

// writeCredentials writes the files that the servers and kubectl read, and returns the certificate.
func (p *ControlPlane) writeCredentials(server, token string) ([]byte, error) {
	certificate, key, err := LoopbackCertificate()
	if err != nil {
		return nil, err
	}
	kubeconfig := fmt.Appendf(nil, kubeconfigTemplate, server, p.path(certificateFile), token)
	files := map[string][]byte{
		p.path(certificateFile): certificate,
		p.path(keyFile):         key,
		p.path(tokenFile):       []byte(token + ",admin,admin,system:masters\n"),
		p.Kubeconfig:            kubeconfig,
	}
	for path, content := range files {
		if err := os.WriteFile(path, content, 0o600); err != nil {
			return nil, err
		}
	}
	return certificate, nil
}
