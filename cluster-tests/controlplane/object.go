package controlplane

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
)

// Object is a Kubernetes object as decoded JSON.
type Object map[string]any

// At returns the value under a chain of keys, or nil.
func (o Object) At(keys ...string) any {
	var value any = map[string]any(o)
	for _, key := range keys {
		fields, _ := value.(map[string]any)
		value = fields[key]
	}
	return value
}

// Text returns the string under a chain of keys, or "".
func (o Object) Text(keys ...string) string {
	text, _ := o.At(keys...).(string)
	return text
}

// Name is metadata.name.
func (o Object) Name() string {
	return o.Text("metadata", "name")
}

// KindID is "apiVersion/Kind", as in apps/v1/Deployment.
func (o Object) KindID() string {
	return o.Text("apiVersion") + "/" + o.Text("kind")
}

// Write says who writes, and whether the server should keep the result.
type Write struct {
	Manager string
	DryRun  bool
}

func (w Write) query() url.Values {
	query := url.Values{"fieldManager": {w.Manager}}
	if w.DryRun {
		query.Set("dryRun", "All")
	}
	return query
}

// Read returns the stored object with the same kind, namespace and name.
func (c *Client) Read(object Object) (Object, error) {
	return c.call(object, Request{Method: http.MethodGet, Path: object.Name()})
}

// Create stores a new object.
func (c *Client) Create(object Object, write Write) (Object, error) {
	return c.call(object, Request{Method: http.MethodPost, Query: write.query(), Body: object})
}

// Replace overwrites a stored object.
func (c *Client) Replace(object Object, write Write) (Object, error) {
	request := Request{Method: http.MethodPut, Path: object.Name(), Query: write.query(), Body: object}
	return c.call(object, request)
}

// Apply is a server-side apply that takes over conflicting fields.
func (c *Client) Apply(object Object, write Write) (Object, error) {
	query := write.query()
	query.Set("force", "true")
	return c.call(object, Request{
		Method:      http.MethodPatch,
		Path:        object.Name(),
		Query:       query,
		ContentType: "application/apply-patch+yaml",
		Body:        object,
	})
}

// Delete deletes the stored object with the same kind, namespace and name.
func (c *Client) Delete(object Object) error {
	_, err := c.call(object, Request{Method: http.MethodDelete, Path: object.Name()})
	return err
}

// call sends a request whose path is relative to the object's collection.
func (c *Client) call(object Object, request Request) (Object, error) {
	resource, err := c.ResourceOf(object)
	if err != nil {
		return nil, err
	}
	scope := ""
	if resource.Namespaced {
		scope = "namespaces/" + cmp.Or(object.Text("metadata", "namespace"), "default")
	}
	request.Path = path.Join(VersionPath(resource.APIVersion), scope, resource.Plural, request.Path)
	var result Object
	err = c.Do(request, &result)
	return result, err
}
