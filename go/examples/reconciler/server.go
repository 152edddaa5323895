package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// stored is the manifest as an API server keeps it: with defaults, with its own spelling of the
// CPU request, and scaled by an autoscaler.
const stored = `{
  "apiVersion": "apps/v1",
  "kind": "Deployment",
  "metadata": {
    "name": "web", "namespace": "shop", "resourceVersion": "1",
    "managedFields": [{
      "manager": "kube-controller-manager", "operation": "Update", "subresource": "scale",
      "apiVersion": "apps/v1", "fieldsType": "FieldsV1",
      "fieldsV1": {"f:spec": {"f:replicas": {}}}
    }]
  },
  "spec": {
    "replicas": 4,
    "revisionHistoryLimit": 10,
    "selector": {"matchLabels": {"app": "web"}},
    "template": {
      "metadata": {"labels": {"app": "web"}},
      "spec": {
        "containers": [{
          "name": "web", "image": "web:1", "imagePullPolicy": "IfNotPresent",
          "resources": {"requests": {"cpu": "500m"}}
        }],
        "restartPolicy": "Always"
      }
    }
  }
}`

// server is a mock of an API server that holds one object. With client-go, patch would be
// Patch(ctx, name, types.JSONPatchType, patch, options).
type server struct {
	object map[string]any
	writes int
}

func newServer() (*server, error) {
	s := &server{}
	return s, json.Unmarshal([]byte(stored), &s.object)
}

// patch applies as much of RFC 6902 as this example needs: test and replace, on members of maps.
func (s *server) patch(text []byte) error {
	var operations []struct {
		Op, Path string
		Value    any
	}
	if err := json.Unmarshal(text, &operations); err != nil {
		return err
	}
	for _, operation := range operations {
		parent, key := s.find(operation.Path)
		switch {
		case operation.Op == "test" && reflect.DeepEqual(parent[key], operation.Value):
		case operation.Op == "replace" && parent[key] != nil:
			parent[key] = operation.Value
		default:
			return fmt.Errorf("cannot %s %s", operation.Op, operation.Path)
		}
	}
	s.writes++
	s.object["metadata"].(map[string]any)["resourceVersion"] = strconv.Itoa(1 + s.writes)
	return nil
}

func (s *server) find(pointer string) (parent map[string]any, key string) {
	steps := strings.Split(pointer, "/")
	var value any = s.object
	for _, step := range steps[1 : len(steps)-1] {
		if index, err := strconv.Atoi(step); err == nil {
			value = value.([]any)[index]
		} else {
			value = value.(map[string]any)[step]
		}
	}
	return value.(map[string]any), steps[len(steps)-1]
}
