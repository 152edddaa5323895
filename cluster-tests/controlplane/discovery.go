package controlplane

import (
	"fmt"
	"slices"
	"strings"
)

// Resource is one kind at one API version, as the server lists it.
type Resource struct {
	APIVersion string
	Kind       string   `json:"kind"`
	Plural     string   `json:"name"`
	Namespaced bool     `json:"namespaced"`
	Verbs      []string `json:"verbs"`
}

// ID is "apiVersion/Kind", as in apps/v1/Deployment.
func (r Resource) ID() string {
	return r.APIVersion + "/" + r.Kind
}

// Writable reports whether objects of the kind can be stored and changed.
func (r Resource) Writable() bool {
	return slices.Contains(r.Verbs, "create") && slices.Contains(r.Verbs, "patch")
}

// Resources lists what the server serves, at every version, without subresources.
func (c *Client) Resources() ([]Resource, error) {
	var index struct {
		Groups []struct {
			Versions []struct{ GroupVersion string }
		}
	}
	if err := c.Get("/apis", &index); err != nil {
		return nil, err
	}
	versions := []string{"v1"}
	for _, group := range index.Groups {
		for _, version := range group.Versions {
			versions = append(versions, version.GroupVersion)
		}
	}
	var all []Resource
	for _, version := range versions {
		resources, err := c.resourcesAt(version)
		if err != nil {
			return nil, err
		}
		all = append(all, resources...)
	}
	return all, nil
}

// ResourceOf finds the resource that serves an object's kind.
func (c *Client) ResourceOf(object Object) (Resource, error) {
	if known, ok := c.resources.Load(object.KindID()); ok {
		return known.(Resource), nil
	}
	resources, err := c.resourcesAt(object.Text("apiVersion"))
	if err != nil {
		return Resource{}, err
	}
	for _, resource := range resources {
		if resource.ID() == object.KindID() {
			c.resources.Store(resource.ID(), resource)
			return resource, nil
		}
	}
	return Resource{}, fmt.Errorf("the server does not serve %s", object.KindID())
}

func (c *Client) resourcesAt(apiVersion string) ([]Resource, error) {
	var list struct{ Resources []Resource }
	if err := c.Get(VersionPath(apiVersion), &list); err != nil {
		return nil, fmt.Errorf("listing %s: %w", apiVersion, err)
	}
	var resources []Resource
	for _, resource := range list.Resources {
		if !strings.Contains(resource.Plural, "/") {
			resource.APIVersion = apiVersion
			resources = append(resources, resource)
		}
	}
	return resources, nil
}

// VersionPath is the path under which an API version is served.
func VersionPath(apiVersion string) string {
	if strings.Contains(apiVersion, "/") {
		return "/apis/" + apiVersion
	}
	return "/api/" + apiVersion
}

// Release returns the server's version, as in 1.34.3.
func (c *Client) Release() (string, error) {
	var version struct{ GitVersion string }
	err := c.Get("/version", &version)
	return strings.TrimPrefix(version.GitVersion, "v"), err
}
