package main

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
)

// header is the least that a three-way diff must read from live before it can start.
type header struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Annotations struct {
			LastApplied string `json:"kubectl.kubernetes.io/last-applied-configuration"`
		} `json:"annotations"`
	} `json:"metadata"`
}

// threeWay decides as `kubectl apply` does: a strategic merge patch for built-in kinds, a JSON
// merge patch for the rest, and drift unless the patch is empty.
func threeWay(desired, live []byte) (bool, error) {
	var object header
	if err := json.Unmarshal(live, &object); err != nil {
		return false, err
	}
	original := []byte(object.Metadata.Annotations.LastApplied)
	typed, err := scheme.Scheme.New(schema.FromAPIVersionAndKind(object.APIVersion, object.Kind))
	if err != nil {
		patch, err := jsonmergepatch.CreateThreeWayJSONMergePatch(original, desired, live)
		return string(patch) != "{}", err
	}
	meta, err := strategicpatch.NewPatchMetaFromStruct(typed)
	if err != nil {
		return false, err
	}
	patch, err := strategicpatch.CreateThreeWayMergePatch(original, desired, live, meta, true)
	return string(patch) != "{}", err
}

// structuredMergeDiff merges desired into live and compares the result with live, with the schemas
// loaded once. It is spared the work on managedFields that a server-side apply also does.
func structuredMergeDiff() check {
	builtIn := applyconfigurations.NewTypeConverter(scheme.Scheme)
	deduced := managedfields.NewDeducedTypeConverter()
	return func(desiredText, liveText []byte) (bool, error) {
		var desiredObject, liveObject unstructured.Unstructured
		if err := json.Unmarshal(desiredText, &desiredObject.Object); err != nil {
			return false, err
		}
		if err := json.Unmarshal(liveText, &liveObject.Object); err != nil {
			return false, err
		}
		liveObject.SetManagedFields(nil)
		converter := deduced
		if scheme.Scheme.Recognizes(liveObject.GroupVersionKind()) {
			converter = builtIn
		}
		desired, err := converter.ObjectToTyped(&desiredObject)
		if err != nil {
			return false, err
		}
		live, err := converter.ObjectToTyped(&liveObject)
		if err != nil {
			return false, err
		}
		merged, err := live.Merge(desired)
		if err != nil {
			return false, err
		}
		comparison, err := live.Compare(merged)
		return err == nil && !comparison.IsSame(), err
	}
}
