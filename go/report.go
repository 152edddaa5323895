package truedrift

import (
	"encoding/json"
	"slices"
)

// Diff is the result of comparing two inputs. As JSON, it is what the command line prints.
type Diff struct {
	// Resources has one entry for each desired object, in the order given.
	Resources []Resource `json:"resources"`
	// Unmanaged lists live objects that desired lacks. They are not drift.
	Unmanaged []Identity `json:"unmanaged"`
	// Skipped names the files from a folder that hold no manifest.
	Skipped []string `json:"skipped"`
}

// HasDrift reports whether any object has drifted.
func (d *Diff) HasDrift() bool {
	return slices.ContainsFunc(d.Resources, func(r Resource) bool { return r.Verdict == Drift })
}

// Identity names an object. All four fields are empty for a plain document.
type Identity struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Namespace  string `json:"namespace"`
	Name       string `json:"name"`
}

// Resource is the result for one desired object.
type Resource struct {
	Identity
	// Verdict is [Drift] exactly when there is a change.
	Verdict Verdict `json:"verdict"`
	Action  Action  `json:"action"`
	// Changes are the real differences.
	Changes []Change `json:"changes"`
	// Ignored are the other differences, each with its reason.
	Ignored []Ignored `json:"ignored"`
	// Hints say what limits this result, and what would settle it.
	Hints []string `json:"hints,omitempty"`
	// Patch is an RFC 6902 patch from live to desired: [] when there is nothing to send.
	Patch json.RawMessage `json:"patch"`
	// Original is both sides as they were given, but for secrets, if [Options.Original] asks.
	Original *Sides `json:"original,omitempty"`
	// Normalized is both sides without their noise, if [Options.Normalized] asks. A text diff of
	// the two shows real drift only.
	Normalized *Sides `json:"normalized,omitempty"`
	// Aligned is desired in live's order and spelling, if [Options.Aligned] asks.
	Aligned json.RawMessage `json:"aligned,omitempty"`
}

// Sides is one view of both objects.
type Sides struct {
	Desired json.RawMessage `json:"desired"`
	// Live is null if the object is missing.
	Live json.RawMessage `json:"live"`
}

// Change is one real difference.
type Change struct {
	Kind ChangeKind `json:"kind"`
	// Path says where, with list items named by key. It is empty for the whole object.
	Path string `json:"path"`
	// Pointer is an RFC 6901 pointer into live. For a missing item it ends in "-".
	Pointer string `json:"pointer"`
	// Desired and Live are nil where that side has no value.
	Desired json.RawMessage `json:"desired,omitempty"`
	Live    json.RawMessage `json:"live,omitempty"`
	// Owner is the field manager that owns live's value.
	Owner string `json:"owner,omitempty"`
	// Immutable reports whether the server refuses this change in place.
	Immutable bool `json:"immutable,omitempty"`
	// Hint is advice, or what would settle a doubt.
	Hint string `json:"hint,omitempty"`
}

// Ignored is one difference that is not drift.
type Ignored struct {
	Path   string `json:"path"`
	Reason Reason `json:"reason"`
	// Rule is the id of the rule or table that decided. Ids under ownership/ name the evidence.
	Rule string `json:"rule"`
	// Owner is the field manager that owns live's value, where ownership decided.
	Owner string `json:"owner,omitempty"`
}

// Verdict says whether live is what desired asks for.
type Verdict string

// The verdicts.
const (
	InSync Verdict = "in-sync"
	Drift  Verdict = "drift"
)

// Action says what would bring live in line with desired.
type Action string

// The actions.
const (
	ActionNone     Action = "none"
	ActionCreate   Action = "create"   // Live lacks the object.
	ActionUpdate   Action = "update"   // The object can be changed in place.
	ActionRecreate Action = "recreate" // An immutable field differs.
)

// ChangeKind says how desired and live differ at one place.
type ChangeKind string

// The kinds of [Change].
const (
	Changed ChangeKind = "changed" // Both have a value, and the values differ.
	Missing ChangeKind = "missing" // Desired sets a value that live lacks.
	Removed ChangeKind = "removed" // The applier set it, and desired has dropped it.
	Added   ChangeKind = "added"   // Only live has it, and a person put it there or may have.
)

// Reason says why a difference is not drift.
type Reason string

// The reasons.
const (
	ReasonDefault      Reason = "default"       // It equals its default.
	ReasonEmpty        Reason = "empty"         // Empty is the same as absent.
	ReasonSpelling     Reason = "spelling"      // Two spellings of one value.
	ReasonOrder        Reason = "order"         // Order means nothing in this list.
	ReasonFilled       Reason = "filled"        // A rule says that live may fill this in.
	ReasonBookkeeping  Reason = "bookkeeping"   // Status or bookkeeping.
	ReasonController   Reason = "controller"    // A controller owns it.
	ReasonOtherManager Reason = "other-manager" // An unknown manager's label or annotation.
	ReasonUnowned      Reason = "unowned"       // No manager set it: a default or a webhook's.
	ReasonNotApplied   Reason = "not-applied"   // It is not in last-applied, the only evidence.
	ReasonPlaceholder  Reason = "placeholder"   // Desired holds a placeholder.
	ReasonSatisfied    Reason = "satisfied"     // Live's value satisfies desired's.
	ReasonIgnored      Reason = "ignored"       // An ignore rule covers it.
	ReasonTransient    Reason = "transient"     // The object need not exist.
)
