package scenario

import "encoding/json"

// schema is the part of JSON Schema, draft 7, that scenarios need. That draft
// is the one that editors know best.
type schema struct {
	Dialect     string   `json:"$schema,omitempty"`
	Title       string   `json:"title,omitempty"`
	Description string   `json:"description,omitempty"`
	Ref         string   `json:"$ref,omitempty"`
	Type        types    `json:"type,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	Examples    []string `json:"examples,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	Minimum     *float64 `json:"minimum,omitempty"`
	Maximum     *float64 `json:"maximum,omitempty"`
	AnyOf       []schema `json:"anyOf,omitempty"`

	Items    *schema `json:"items,omitempty"`
	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`

	Properties           map[string]schema `json:"properties,omitempty"`
	PatternProperties    map[string]schema `json:"patternProperties,omitempty"`
	AdditionalProperties *bool             `json:"additionalProperties,omitempty"`
	Required             []string          `json:"required,omitempty"`
}

type types []string

var flagSchema = schema{AnyOf: []schema{{Type: types{"boolean"}}, {Enum: []string{"yes", "no", "on", "off"}}}}

// numbers describes a number, or text that spells one.
func numbers(kind string, least, most float64, spelling string) schema {
	return schema{Type: types{kind, "string"}, Minimum: &least, Maximum: &most, Pattern: spelling}
}

// Schema returns the JSON Schema of a scenario file. It describes keys and
// words in their usual spelling; the loader also takes any letter case.
func Schema() []byte {
	root := fileForm.schema()
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", "lifecheck scenario"
	// Nothing in a schema can fail to encode.
	data, _ := json.MarshalIndent(root, "", "  ")
	return append(data, '\n')
}

func (f *form) schema() schema {
	var choices []schema
	if f.scalar != nil {
		choices = append(choices, f.scalar.schema)
	}
	if f.keys != nil || f.entries != nil {
		choices = append(choices, f.mapSchema())
	}
	if f.items != nil {
		choices = append(choices, schema{Type: types{"array"}, Items: new(f.items.schema()), MinItems: f.least, MaxItems: f.most})
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return schema{AnyOf: choices}
}

func (f *form) mapSchema() schema {
	s := schema{Type: types{"object"}, Properties: map[string]schema{}, AdditionalProperties: new(false)}
	if e := f.entries; e != nil {
		s.PatternProperties = map[string]schema{e.pattern: e.form.schema()}
	}
	for _, k := range f.keys {
		property := schema{Ref: "#/properties/" + k.name}
		if !k.shared {
			property = k.form.schema()
		}
		property.Description = k.doc
		s.Properties[k.name] = property
		if k.alias != "" {
			s.Properties[k.alias] = property
		} else if k.required {
			s.Required = append(s.Required, k.name)
		}
	}
	return s
}
