package truedrift

import (
	"context"
	"encoding/json"
	"fmt"
)

// PlanDiff says what a Terraform or OpenTofu plan would really change.
type PlanDiff struct {
	// Resources has one entry for each kubernetes_manifest in the configuration.
	Resources []PlannedResource `json:"resources"`
	// Deleted lists the addresses of those whose object the plan deletes.
	Deleted []string `json:"deleted"`
	// Unread lists the resources of other types that the plan changes. They are not judged.
	Unread []string `json:"unread"`
}

// PlannedResource is the result for one kubernetes_manifest.
type PlannedResource struct {
	// Resource compares the manifest with the live object. It has no patch.
	Resource
	Address string `json:"address"`
	// Planned holds Terraform's own actions, such as no-op or update.
	Planned []string `json:"planned"`
	// Hidden lists the paths of real changes that the plan does not show.
	Hidden []string `json:"hidden"`
	// Phantom lists changes that the plan shows, and that mean nothing.
	Phantom []Phantom `json:"phantom"`
}

// Phantom is a planned change that means nothing.
type Phantom struct {
	Path string `json:"path"`
	// Reason and Rule are empty where the manifest and the live object agree.
	Reason Reason `json:"reason,omitempty"`
	Rule   string `json:"rule,omitempty"`
}

// Terraform sorts a plan's kubernetes_manifest changes into real and phantom. The plan is the
// output of `terraform show -json`. One that cannot be used gives an [*Error].
func (e *Engine) Terraform(ctx context.Context, plan Text, options Options) (*PlanDiff, error) {
	text, err := method(ctx, e, terraformExport, func(w *writer) {
		w.push(w.string("plan"))
		w.push(w.bytes(plan))
		w.options(options)
	}, result((*reader).json))
	if err != nil {
		return nil, err
	}
	var diff PlanDiff
	if err := json.Unmarshal(text, &diff); err != nil {
		return nil, fmt.Errorf("truedrift: reading the result: %w", err)
	}
	return &diff, nil
}
