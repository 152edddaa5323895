package truedrift

// This file mirrors the results in wit/engine.wit: fields and cases are in that file's order.

var (
	verdicts    = []Verdict{InSync, Drift}
	actions     = []Action{ActionNone, ActionCreate, ActionUpdate, ActionRecreate}
	changeKinds = []ChangeKind{Changed, Missing, Removed, Added}
	reasons     = []Reason{
		ReasonDefault, ReasonEmpty, ReasonSpelling, ReasonOrder, ReasonFilled, ReasonBookkeeping,
		ReasonController, ReasonOtherManager, ReasonUnowned, ReasonNotApplied, ReasonPlaceholder,
		ReasonSatisfied, ReasonIgnored, ReasonTransient,
	}
	errorKinds = []ErrorKind{KindSyntax, KindManifest, KindRule, KindLimit}
	arguments  = []Argument{InDesired, InLive, InRules}
)

func (r *reader) diff() *Diff {
	return &Diff{
		Resources: list(r, (*reader).resource),
		Unmanaged: list(r, (*reader).identity),
		Skipped:   list(r, (*reader).string),
	}
}

func (r *reader) identity() Identity {
	return Identity{
		APIVersion: r.string(),
		Kind:       r.string(),
		Namespace:  r.string(),
		Name:       r.string(),
	}
}

func (r *reader) resource() Resource {
	return Resource{
		Identity:   r.identity(),
		Verdict:    enum(r, verdicts),
		Action:     enum(r, actions),
		Changes:    list(r, (*reader).change),
		Ignored:    list(r, (*reader).ignored),
		Hints:      list(r, (*reader).string),
		Patch:      r.json(),
		Original:   option(r, (*reader).sides),
		Normalized: option(r, (*reader).sides),
		Aligned:    option(r, (*reader).json),
	}
}

func (r *reader) change() Change {
	return Change{
		Kind:      enum(r, changeKinds),
		Path:      r.string(),
		Pointer:   r.string(),
		Desired:   option(r, (*reader).json),
		Live:      option(r, (*reader).json),
		Owner:     option(r, (*reader).string),
		Immutable: r.bool(),
		Hint:      option(r, (*reader).string),
	}
}

func (r *reader) ignored() Ignored {
	return Ignored{
		Path:   r.string(),
		Reason: enum(r, reasons),
		Rule:   r.string(),
		Owner:  option(r, (*reader).string),
	}
}

func (r *reader) sides() *Sides {
	return &Sides{Desired: r.json(), Live: r.json()}
}

func (r *reader) error() *Error {
	return &Error{
		Kind:    enum(r, errorKinds),
		Message: r.string(),
		Input:   enum(r, arguments),
		File:    r.string(),
		Line:    option(r, (*reader).int),
		Column:  option(r, (*reader).int),
		Help:    option(r, (*reader).string),
	}
}
