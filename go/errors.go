package truedrift

import (
	"cmp"
	"errors"
	"fmt"
)

var (
	// ErrTrap means that the sandbox stopped a call, most likely at [Config.MemoryLimit]. The
	// engine stays usable: the next call gets a fresh instance.
	ErrTrap = errors.New("truedrift: the sandbox stopped the call, perhaps at its memory limit")

	// ErrClosed means that the engine has been closed.
	ErrClosed = errors.New("truedrift: the engine is closed")
)

// Error describes input that the engine refused.
type Error struct {
	Kind    ErrorKind `json:"kind"`
	Message string    `json:"message"`
	Input   Argument  `json:"input"`
	// File is the name of the [File], or else of the argument. It is empty if no one file is at fault.
	File string `json:"file"`
	// Line and Column count from 1, and are 0 where the error has no place.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Help says what to try, if anything.
	Help string `json:"help,omitempty"`
}

func (e *Error) Error() string {
	place := cmp.Or(e.File, string(e.Input))
	for _, number := range []int{e.Line, e.Column} {
		if number > 0 {
			place += fmt.Sprintf(":%d", number)
		}
	}
	if e.Help != "" {
		return fmt.Sprintf("%s: %s (%s)", place, e.Message, e.Help)
	}
	return fmt.Sprintf("%s: %s", place, e.Message)
}

// ErrorKind says what sort of thing is wrong with the input.
type ErrorKind string

// The kinds of [Error].
const (
	KindSyntax   ErrorKind = "syntax"   // The bytes are not text, or the text is not JSON or YAML.
	KindManifest ErrorKind = "manifest" // The documents cannot be compared as they are.
	KindRule     ErrorKind = "rule"     // A rule is wrong.
	KindLimit    ErrorKind = "limit"    // The input is past one of the engine's limits.
)

// Argument names the input that an [Error] is in.
type Argument string

// The inputs.
const (
	InDesired Argument = "desired"
	InLive    Argument = "live"
	InRules   Argument = "rules"
)
