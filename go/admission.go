package truedrift

import (
	"context"
	"encoding/json"
)

// Admission is the decision on one AdmissionReview.
type Admission struct {
	// Response is the AdmissionReview to send back. Its patch may hold secrets.
	Response json.RawMessage
	// Log is a line for the log, with no value in it. It is nil if the write passes untouched.
	Log json.RawMessage
}

// Admit decides on the body of a request to a mutating webhook, so that a write that means nothing
// becomes no write at all. It always allows the write, even if it cannot read the review.
func (e *Engine) Admit(ctx context.Context, review []byte) (*Admission, error) {
	write := func(w *writer) { w.push(w.bytes(review)) }
	return method(ctx, e, admitExport, write, func(r *reader) (*Admission, error) {
		return &Admission{Response: r.json(), Log: option(r, (*reader).json)}, nil
	})
}
