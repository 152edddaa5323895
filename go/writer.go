package truedrift

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"strings"
)

var errTooLarge = errors.New("the input does not fit in memory")

// writer lays out a call's arguments by the component model's canonical ABI. Strings and lists are
// copied into memory that the instance allocates, and later frees.
type writer struct {
	ctx      context.Context
	instance *instance
	params   []uint64
	err      error
}

func (w *writer) push(values ...uint64) {
	w.params = append(w.params, values...)
}

// store copies data into the instance, and returns its address.
func (w *writer) store(data []byte, align uint64) uint64 {
	if uint64(len(data)) > math.MaxInt32 {
		w.err = errTooLarge
	}
	if w.err != nil {
		return 0
	}
	stack := []uint64{0, 0, align, uint64(len(data))}
	w.err = w.instance.realloc.CallWithStack(w.ctx, stack)
	address := uint32(stack[0])
	if w.err == nil && !w.instance.module.Memory().Write(address, data) {
		w.err = errTooLarge
	}
	return uint64(address)
}

func (w *writer) bytes(data []byte) (address, length uint64) {
	return w.store(data, 1), uint64(len(data))
}

func (w *writer) string(text string) (address, length uint64) {
	// The instance trusts its host to pass valid UTF-8.
	return w.bytes([]byte(strings.ToValidUTF8(text, "\uFFFD")))
}

func (w *writer) files(files Files) {
	var records []byte
	field := func(address, length uint64) {
		records = binary.LittleEndian.AppendUint32(records, uint32(address))
		records = binary.LittleEndian.AppendUint32(records, uint32(length))
	}
	for _, file := range files {
		field(w.string(file.Name))
		field(w.bytes(file.Content))
	}
	w.push(w.store(records, 4), uint64(len(files)))
}

func (w *writer) options(options Options) {
	if options.Namespace == "" {
		w.push(0, 0, 0)
	} else {
		w.push(1)
		w.push(w.string(options.Namespace))
	}
	w.push(flag(options.ShowSecrets), flag(options.Original), flag(options.Normalized))
	w.push(flag(options.Aligned), flag(options.Brief))
}

func flag(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}
