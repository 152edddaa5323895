package main

import (
	"encoding/json"
	"maps"
	"path"
	"slices"

	"truedrift/cluster-tests/controlplane"
	"truedrift/cluster-tests/openapi"
)

// sampleKey is the one key of every map in a probe.
const sampleKey = "x"

// site is a place in a kind where a struct type is used.
type site struct {
	document *openapi.Document
	kind     string
	schema   *openapi.Schema
	// parent holds this struct in its field. It is nil for the object itself.
	parent *site
	field  string
}

// sitesOf lists every use of every struct type, by type name.
func sitesOf(document *openapi.Document) map[string][]*site {
	sites := map[string][]*site{}
	var visit func(name string, here *site)
	visit = func(name string, here *site) {
		sites[name] = append(sites[name], here)
		for _, field := range here.fields() {
			element := elementOf(here.schema.Properties[field])
			if inner := document.Struct(element); inner != nil && !here.within(inner) {
				visit(element.TypeName(), &site{document, here.kind, inner, here, field})
			}
		}
	}
	for _, kind := range slices.Sorted(maps.Keys(document.Kinds)) {
		name := document.Kinds[kind]
		visit(name, &site{document: document, kind: kind, schema: document.Types[name]})
	}
	return sites
}

func (s *site) fields() []string {
	return slices.DeleteFunc(s.schema.FieldNames(), func(field string) bool {
		return !s.schema.IsContent(field)
	})
}

func (s *site) within(schema *openapi.Schema) bool {
	return s != nil && (s.schema == schema || s.parent.within(schema))
}

// neighbours gives a value of this struct: empty, or with a sample in every field if crowded.
func (s *site) neighbours(crowded bool) map[string]any {
	value := map[string]any{}
	if !crowded {
		return value
	}
	for _, field := range s.fields() {
		property := s.schema.Properties[field]
		if sample := s.sample(elementOf(property)); sample != nil {
			value[field] = wrap(property, sample)
		}
	}
	return value
}

// embed builds an object that has the value at this site.
func (s *site) embed(value map[string]any, crowded bool) controlplane.Object {
	if s.parent == nil {
		value["apiVersion"], value["kind"] = path.Dir(s.kind), path.Base(s.kind)
		return value
	}
	outer := s.parent.neighbours(crowded)
	outer[s.field] = wrap(s.parent.schema.Properties[s.field], value)
	return s.parent.embed(outer, crowded)
}

// extract returns what an object has at this site, or nil.
func (s *site) extract(object map[string]any) map[string]any {
	if s.parent == nil {
		return object
	}
	held := s.parent.extract(object)[s.field]
	value, _ := unwrap(s.parent.schema.Properties[s.field], held).(map[string]any)
	return value
}

// zero is the empty value of a scalar or struct, or nil for a time or arbitrary JSON.
func (s *site) zero(schema *openapi.Schema) any {
	switch {
	case s.document.Struct(schema) != nil:
		return map[string]any{}
	case schema.Type == "boolean":
		return false
	case schema.Type == "string":
		return ""
	case schema.Type == "integer", schema.Type == "number",
		schema.TypeName() == openapi.IntOrString, schema.TypeName() == openapi.Quantity:
		return json.Number("0")
	default:
		return nil
	}
}

// sample is a value that no default has.
func (s *site) sample(schema *openapi.Schema) any {
	switch zero := s.zero(schema); zero.(type) {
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

// elementOf is the schema inside any lists and maps.
func elementOf(schema *openapi.Schema) *openapi.Schema {
	switch {
	case schema.Items != nil:
		return elementOf(schema.Items)
	case schema.AdditionalProperties != nil:
		return elementOf(schema.AdditionalProperties)
	default:
		return schema
	}
}

// wrap puts an element into the lists and maps that a schema has around it.
func wrap(schema *openapi.Schema, element any) any {
	switch {
	case schema.Items != nil:
		return []any{wrap(schema.Items, element)}
	case schema.AdditionalProperties != nil:
		return map[string]any{sampleKey: wrap(schema.AdditionalProperties, element)}
	default:
		return element
	}
}

func unwrap(schema *openapi.Schema, value any) any {
	if items, _ := value.([]any); schema.Items != nil && len(items) > 0 {
		return unwrap(schema.Items, items[0])
	}
	if entries, ok := value.(map[string]any); ok && schema.AdditionalProperties != nil {
		return unwrap(schema.AdditionalProperties, entries[sampleKey])
	}
	return value
}
