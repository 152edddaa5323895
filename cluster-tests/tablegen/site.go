package main

import (
	"maps"
	"path"
	"slices"

	"truedrift/cluster-tests/controlplane"
	"truedrift/cluster-tests/openapi"
)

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
		for _, field := range here.schema.ContentFields() {
			element := here.schema.Properties[field].Element()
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

func (s *site) within(schema *openapi.Schema) bool {
	return s != nil && (s.schema == schema || s.parent.within(schema))
}

// neighbours gives a value of this struct: empty, or with a sample in every field if crowded.
func (s *site) neighbours(crowded bool) map[string]any {
	value := map[string]any{}
	if !crowded {
		return value
	}
	for _, field := range s.schema.ContentFields() {
		property := s.schema.Properties[field]
		if sample := s.document.Sample(property.Element()); sample != nil {
			value[field] = property.Wrap(sample)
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
	outer[s.field] = s.parent.schema.Properties[s.field].Wrap(value)
	return s.parent.embed(outer, crowded)
}

// extract returns what an object has at this site, or nil.
func (s *site) extract(object map[string]any) map[string]any {
	if s.parent == nil {
		return object
	}
	held := s.parent.extract(object)[s.field]
	value, _ := s.parent.schema.Properties[s.field].Unwrap(held).(map[string]any)
	return value
}
