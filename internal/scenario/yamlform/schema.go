package yamlform

import "encoding/json"

// Schema is the part of JSON Schema, draft 7, that scenarios need. That draft
// is the one that editors know best.
type Schema struct {
	Dialect     string   `json:"$schema,omitempty"`
	Title       string   `json:"title,omitempty"`
	Description string   `json:"description,omitempty"`
	Ref         string   `json:"$ref,omitempty"`
	Type        Types    `json:"type,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	Examples    []string `json:"examples,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	Minimum     *float64 `json:"minimum,omitempty"`
	Maximum     *float64 `json:"maximum,omitempty"`
	AnyOf       []Schema `json:"anyOf,omitempty"`

	Items    *Schema `json:"items,omitempty"`
	MinItems int     `json:"minItems,omitempty"`
	MaxItems int     `json:"maxItems,omitempty"`

	Properties           map[string]Schema `json:"properties,omitempty"`
	PatternProperties    map[string]Schema `json:"patternProperties,omitempty"`
	AdditionalProperties *bool             `json:"additionalProperties,omitempty"`
	Required             []string          `json:"required,omitempty"`
}

// Types lists the JSON types that a value may have.
type Types []string

// FlagSchema describes what ReadFlag takes.
var FlagSchema = Schema{AnyOf: []Schema{{Type: Types{"boolean"}}, {Enum: []string{"yes", "no", "on", "off"}}}}

// NumberSchema describes a number, or text that spells one.
func NumberSchema(kind string, least, most float64, spelling string) Schema {
	return Schema{Type: Types{kind, "string"}, Minimum: &least, Maximum: &most, Pattern: spelling}
}

// JSONSchema describes the form for editors.
func (f *Form) JSONSchema(title string) []byte {
	root := f.schema()
	root.Dialect, root.Title = "http://json-schema.org/draft-07/schema#", title
	// Nothing in a schema can fail to encode.
	data, _ := json.MarshalIndent(root, "", "  ")
	return append(data, '\n')
}

func (f *Form) schema() Schema {
	var choices []Schema
	if f.Scalar != nil {
		choices = append(choices, f.Scalar.Schema)
	}
	if f.Keys != nil || f.Entries != nil {
		choices = append(choices, f.mapSchema())
	}
	if f.items != nil {
		choices = append(choices,
			Schema{Type: Types{"array"}, Items: new(f.items.schema()), MinItems: f.least, MaxItems: f.most})
	}
	if len(choices) == 1 {
		return choices[0]
	}
	return Schema{AnyOf: choices}
}

func (f *Form) mapSchema() Schema {
	s := Schema{Type: Types{"object"}, Properties: map[string]Schema{}, AdditionalProperties: new(false)}
	if e := f.Entries; e != nil {
		s.PatternProperties = map[string]Schema{e.Pattern: e.Form.schema()}
	}
	for _, k := range f.Keys {
		property := Schema{Ref: "#/properties/" + k.Name}
		if !k.shared {
			property = k.Form.schema()
		}
		property.Description = k.Doc
		s.Properties[k.Name] = property
		if k.Alias != "" {
			s.Properties[k.Alias] = property
		} else if k.Required {
			s.Required = append(s.Required, k.Name)
		}
	}
	return s
}

// StringSchema describes text. An editor offers the examples.
func StringSchema(examples ...string) Schema {
	return Schema{Type: Types{"string"}, Examples: examples}
}
