package truedrift

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
)

func TestTerraformSortsRealChangesFromPhantoms(t *testing.T) {
	plan, err := os.ReadFile("../tests/plans/ingress-real-amid-noise.json")
	if err != nil {
		t.Fatal(err)
	}
	engine := newEngine(t, Config{})
	diff, err := engine.Terraform(t.Context(), plan, Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := diff.Resources[0]
	if got.Address != "kubernetes_manifest.ingress" || got.Kind != "Ingress" ||
		len(got.Changes) == 0 || len(got.Phantom) == 0 {
		t.Errorf("got %+v", got)
	}
	var refusal *Error
	if _, err := engine.Terraform(t.Context(), Text("{}"), Options{}); !errors.As(err, &refusal) {
		t.Errorf("got %v for what is not a plan", err)
	}
}

func TestAdmitKeepsTheStoredOrder(t *testing.T) {
	engine := newEngine(t, Config{}, Text(`{version: 1, rules: [
		{path: spec.zones, unordered: true}, {managers: [operator], role: controller}]}`))
	widget := func(zones ...string) Object {
		return Object{
			"apiVersion": "example.com/v1", "kind": "Widget",
			"metadata": Object{"name": "one"}, "spec": Object{"zones": zones},
		}
	}
	review, _ := json.Marshal(Object{"request": Object{
		"uid": "7", "operation": "UPDATE", "options": Object{"fieldManager": "operator"},
		"object": widget("b", "a"), "oldObject": widget("a", "b"),
	}})
	admission, err := engine.Admit(t.Context(), review)
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(string(admission.Response), `"patchType":"JSONPatch"`) ||
		!strings.Contains(string(admission.Log), `"kept":["/spec/zones"]`) {
		t.Errorf("got %s and %s", admission.Response, admission.Log)
	}
}

func TestASuggestedRuleEndsTheDrift(t *testing.T) {
	widget := func(zones string) Text {
		return Text("{apiVersion: example.com/v1, kind: Widget, metadata: {name: one}, " +
			"spec: {zones: " + zones + "}}")
	}
	desired, live := widget("[a, b]"), widget("[b, a]")
	suggestion, err := newEngine(t, Config{}).Suggest(t.Context(), desired, live, Options{})
	if err != nil || suggestion.Before == 0 || suggestion.After != 0 {
		t.Fatalf("got %+v, %v", suggestion, err)
	}
	if mustDiff(t, newEngine(t, Config{}, Text(suggestion.Rules)), desired, live).HasDrift() {
		t.Errorf("still drift under %s", suggestion.Rules)
	}
}

func TestImportRulesReadsArgoCDs(t *testing.T) {
	list := Text("ignoreDifferences: [{kind: ConfigMap, jsonPointers: [/data/stamp]}]")
	rules, err := load(t, Config{}).ImportRules(t.Context(), list)
	if err != nil || !strings.Contains(rules, "data.stamp") {
		t.Errorf("got %q, %v", rules, err)
	}
}
