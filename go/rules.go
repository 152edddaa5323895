package truedrift

import "context"

// Suggestion holds rules that would explain some of the drift.
type Suggestion struct {
	// Rules is a rule file in YAML. It is empty if there is nothing to propose.
	Rules string
	// Before and After count the changes without these rules, and with them.
	Before, After int
}

// Suggest proposes the narrowest rules that explain a reorder or a respelling in these inputs. Of
// the options, only Namespace counts.
func (e *Engine) Suggest(
	ctx context.Context, desired, live Input, options Options,
) (*Suggestion, error) {
	return compare(ctx, e, suggestExport, desired, live, options, func(r *reader) *Suggestion {
		return &Suggestion{Rules: r.string(), Before: r.int(), After: r.int()}
	})
}

// ImportRules writes the ignore rules in Argo CD's and Flux's objects as one rule file, to review
// or edit. [Runtime.NewEngine] also takes those objects as they are.
func (r *Runtime) ImportRules(ctx context.Context, objects ...Input) (string, error) {
	files, err := ruleFiles(objects)
	if err != nil {
		return "", err
	}
	i, err := r.instantiate(ctx, nil)
	if err != nil {
		return "", err
	}
	defer i.close(ctx)
	write := func(w *writer) { w.files(files) }
	return invoke(ctx, i, importExport, write, result((*reader).string))
}
