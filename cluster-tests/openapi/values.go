package openapi

import "encoding/json"

// sampleKey is the one key of the maps that Wrap builds.
const sampleKey = "x"

// Zero is the empty value of a scalar or struct. It is nil for a collection, a time or any JSON.
func (d *Document) Zero(schema *Schema) any {
	switch {
	case d.Struct(schema) != nil:
		return map[string]any{}
	case schema.Type == "boolean":
		return false
	case schema.Type == "string":
		return ""
	case schema.Type == "integer", schema.Type == "number",
		schema.TypeName() == IntOrString, schema.TypeName() == Quantity:
		return json.Number("0")
	default:
		return nil
	}
}

// Sample is like Zero, but gives a scalar a value that is not empty.
func (d *Document) Sample(schema *Schema) any {
	switch zero := d.Zero(schema); zero.(type) {
	case bool:
		return true
	case string:
		return "test" // Valid as base64 and as the name of an image too.
	case json.Number:
		return json.Number("7")
	default:
		return zero
	}
}

// Element is the schema inside any lists and maps.
func (s *Schema) Element() *Schema {
	switch {
	case s.Items != nil:
		return s.Items.Element()
	case s.AdditionalProperties != nil:
		return s.AdditionalProperties.Element()
	default:
		return s
	}
}

// Wrap puts an element into the lists and maps that the schema has around it.
func (s *Schema) Wrap(element any) any {
	switch {
	case s.Items != nil:
		return []any{s.Items.Wrap(element)}
	case s.AdditionalProperties != nil:
		return map[string]any{sampleKey: s.AdditionalProperties.Wrap(element)}
	default:
		return element
	}
}

// Unwrap undoes Wrap.
func (s *Schema) Unwrap(value any) any {
	if items, _ := value.([]any); s.Items != nil && len(items) > 0 {
		return s.Items.Unwrap(items[0])
	}
	if entries, ok := value.(map[string]any); ok && s.AdditionalProperties != nil {
		return s.AdditionalProperties.Unwrap(entries[sampleKey])
	}
	return value
}
