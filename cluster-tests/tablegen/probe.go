package main

import (
	"reflect"
	"slices"
)

// setting is one circumstance in which a struct is probed: at a site, either alone or with every
// other field around it set. Only what holds in all settings is a fact about the type.
type setting struct {
	*site
	crowded bool
}

// learn fills in the defaults, vanishing zeros and rounding of a struct type's fields.
func learn(server *decoder, shape *Shape, sites []*site) error {
	settings, err := distinctSettings(server, sites)
	if err != nil {
		return err
	}
	for _, field := range sites[0].schema.ContentFields() {
		probe := fieldProbe{server, settings, field}
		if err := probe.learnAbsence(shape.Fields[field]); err != nil {
			return err
		}
		if err := probe.learnRounding(shape.Fields[field].element()); err != nil {
			return err
		}
	}
	return nil
}

// distinctSettings keeps one site for each way in which the server fills in the empty struct.
func distinctSettings(server *decoder, sites []*site) ([]setting, error) {
	var settings []setting
	var seen []any
	for _, site := range sites {
		decoded, err := server.decode(site.embed(map[string]any{}, false))
		if err != nil {
			return nil, err
		}
		if filled := site.extract(decoded); !slices.ContainsFunc(seen, equalTo(filled)) {
			seen = append(seen, filled)
			settings = append(settings, setting{site, false}, setting{site, true})
		}
	}
	return settings, nil
}

type fieldProbe struct {
	server   *decoder
	settings []setting
	field    string
}

// send gives the field a value, or none if it is nil, and returns what it became in each setting.
func (p fieldProbe) send(value any) ([]any, error) {
	var results []any
	for _, setting := range p.settings {
		fields := setting.neighbours(setting.crowded)
		fields[p.field] = value
		decoded, err := p.server.decode(setting.embed(fields, setting.crowded))
		if err != nil {
			return nil, err
		}
		results = append(results, setting.extract(decoded)[p.field])
	}
	return results, nil
}

// learnAbsence finds what an absent field means.
func (p fieldProbe) learnAbsence(shape *Shape) error {
	site := p.settings[0].site
	zero := site.document.Zero(site.schema.Properties[p.field])
	collection := shape.element() != shape
	if zero == nil && !collection {
		return nil
	}
	absent, err := p.send(nil)
	if err != nil {
		return err
	}
	// The server's storage format cannot tell an empty list or map from none.
	shape.OmitEmpty = collection
	if !collection {
		zeroed, err := p.send(zero)
		if err != nil {
			return err
		}
		shape.OmitEmpty = reflect.DeepEqual(zeroed, absent)
	}
	// The defaults of a struct that is always there are those of its own fields.
	implied := shape.OmitEmpty && (shape.Type != "" || equalTo(zero)(absent[0]))
	if !implied && allEqual(absent, absent[0]) {
		shape.Default = absent[0]
	}
	return nil
}

// learnRounding finds whether a quantity is rounded up to thousandths.
func (p fieldProbe) learnRounding(element *Shape) error {
	if element.Equal != "quantity" {
		return nil
	}
	property := p.settings[0].schema.Properties[p.field]
	results, err := p.send(property.Wrap("100u"))
	if err == nil && allEqual(results, property.Wrap("1m")) {
		element.Equal = "rounded-quantity"
	}
	return err
}

func equalTo(want any) func(any) bool {
	return func(value any) bool { return reflect.DeepEqual(value, want) }
}

func allEqual(values []any, want any) bool {
	return !slices.ContainsFunc(values, func(value any) bool { return !equalTo(want)(value) })
}
