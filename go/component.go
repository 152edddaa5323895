package truedrift

import (
	"bytes"
	"encoding/binary"
	"errors"
)

var errNotComponent = errors.New("truedrift: not a whole WebAssembly component")

// coreModule returns the first core module of a component, which is the engine. wazero does not
// load components, and the rest of this one only describes the engine's types.
func coreModule(component []byte) ([]byte, error) {
	const (
		preamble          = "\x00asm\x0d\x00\x01\x00"
		coreModuleSection = 1
	)
	sections, ok := bytes.CutPrefix(component, []byte(preamble))
	for ok && len(sections) > 0 {
		id, rest := sections[0], sections[1:]
		size, width := binary.Uvarint(rest)
		if width <= 0 || size > uint64(len(rest)-width) {
			break
		}
		body := rest[width:][:size]
		if id == coreModuleSection {
			return body, nil
		}
		sections = rest[width+len(body):]
	}
	return nil, errNotComponent
}
