package controlplane

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"sync"
	"time"
)

// Client is a thin client for the Kubernetes API. It is safe for concurrent use.
type Client struct {
	// URL is the server's address.
	URL string

	token     string
	http      *http.Client
	resources sync.Map // "apiVersion/Kind" to Resource
}

// Request is one call to the API.
type Request struct {
	Method string
	Path   string
	Query  url.Values
	// ContentType is application/json if empty.
	ContentType string
	// Body is sent as JSON.
	Body any
}

// StatusError is the server's refusal of a request.
type StatusError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *StatusError) Error() string {
	return fmt.Sprintf("%s: %s", http.StatusText(e.Code), e.Message)
}

func newClient(server, token string, certificate []byte) *Client {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	transport := &http.Transport{
		TLSClientConfig:     &tls.Config{RootCAs: roots},
		MaxIdleConnsPerHost: 16,
	}
	return &Client{
		URL:   server,
		token: token,
		http:  &http.Client{Transport: transport, Timeout: 2 * time.Minute},
	}
}

// Get decodes the JSON at a path into result, which may be nil.
func (c *Client) Get(path string, result any) error {
	return c.Do(Request{Method: http.MethodGet, Path: path}, result)
}

// Do sends a request and decodes the reply into result, which may be nil.
// A refusal is a *StatusError.
func (c *Client) Do(request Request, result any) error {
	message, err := c.encode(request)
	if err != nil {
		return err
	}
	response, err := c.http.Do(message)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		// Not every refusal is a Status object; the others keep their text as the message.
		refusal := &StatusError{Code: response.StatusCode, Message: string(body)}
		json.Unmarshal(body, refusal)
		return refusal
	}
	if result == nil {
		return nil
	}
	return Decode(body, result)
}

func (c *Client) encode(request Request) (*http.Request, error) {
	var body bytes.Buffer
	if request.Body != nil {
		if err := json.NewEncoder(&body).Encode(request.Body); err != nil {
			return nil, err
		}
	}
	address := c.URL + request.Path
	if len(request.Query) > 0 {
		address += "?" + request.Query.Encode()
	}
	message, err := http.NewRequest(request.Method, address, &body)
	if err != nil {
		return nil, err
	}
	message.Header.Set("Authorization", "Bearer "+c.token)
	message.Header.Set("Content-Type", cmp.Or(request.ContentType, "application/json"))
	return message, nil
}

// Decode reads JSON, keeping numbers as json.Number so that 64-bit integers stay exact.
func Decode(text []byte, result any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	return decoder.Decode(result)
}
